# Builds the Python wheel as pip does for a user, and checks it in a new environment.
source .ci/lib.sh
python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/environment"
source "$scratch/environment/bin/activate"

pip wheel --quiet --no-deps --wheel-dir "$scratch" .
wheels=("$scratch"/gliderlab-*-abi3-*.whl)
pip install --quiet "${wheels[0]}[dev]"

cargo fmt --check --package gliderlab-python
cargo clippy --locked --package gliderlab-python -- --deny warnings
ruff format --check python bench
ruff check python bench
mypy python/gliderlab bench
python -m mypy.stubtest --mypy-config-file pyproject.toml gliderlab._core
pytest --quiet
