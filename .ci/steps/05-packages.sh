# Builds the wheel and the program as the GitHub workflow does, and runs the manual's examples with no Rust on the PATH.
source .ci/lib.sh
enter_new_environment "$PWD/target/packages-environment"

python packaging/build.py
python packaging/check.py

# The later steps test this program, so one optimised build serves them all.
install -D "target/$(rustc --print host-tuple)/release/gliderlab" target/release/gliderlab
