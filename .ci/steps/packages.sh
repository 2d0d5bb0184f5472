# Builds the wheel and the program as the GitHub workflow does, and runs the manual's examples with no Rust on the PATH.
python3 -m venv --clear target/packages-environment
PATH=$PWD/target/packages-environment/bin:$PATH

python packaging/build.py
python packaging/check.py

# The later steps test this program, so one optimised build serves them all.
install -D "target/$(rustc --print host-tuple)/release/gliderlab" target/release/gliderlab
