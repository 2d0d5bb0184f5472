# Checks the Python code, and tests the wheel that 05-packages.sh built, in a new environment.
source .ci/lib.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
enter_new_environment "$scratch"

wheels=(target/packages/gliderlab-*-abi3-*.whl)
pip install --quiet --no-compile "${wheels[0]}[dev]" maturin

cargo fmt --check --package gliderlab-python
cargo clippy --locked --package gliderlab-python -- --deny warnings
ruff format --check python bench packaging
ruff check python bench packaging
mypy python/gliderlab bench packaging
python -m mypy.stubtest --mypy-config-file pyproject.toml gliderlab._core
pytest --quiet
