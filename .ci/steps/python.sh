# Checks the Python code, and tests the wheel that packages.sh built, in a new environment.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch"
PATH=$scratch/bin:$PATH

wheels=(target/packages/gliderlab-*-abi3-*.whl)
pip install --quiet --no-compile "${wheels[0]}[dev]" maturin

ruff format --check python bench packaging
ruff check python bench packaging
mypy python/gliderlab bench packaging
python -m mypy.stubtest --mypy-config-file pyproject.toml gliderlab._core
pytest --quiet
