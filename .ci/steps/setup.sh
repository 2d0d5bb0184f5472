# Installs what the other steps need. They add only Python and npm packages, inside the checkout.

# Takes an option for apt-get, and Debian packages.
install_packages() {
    if ! dpkg -s "${@:2}" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
    fi
}

packages=(golly chromium firefox-esr qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
command -v npm >/dev/null || packages+=(nodejs npm)
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)
install_packages --install-recommends "${packages[@]}"
install_packages --no-install-recommends wine wine64 gcc-mingw-w64-x86-64-win32

rustup target add wasm32-unknown-unknown wasm32-wasip1 aarch64-unknown-linux-gnu x86_64-pc-windows-gnu \
    aarch64-pc-windows-msvc aarch64-apple-darwin
rustup component add --toolchain nightly miri rust-src ||
    rustup toolchain install nightly --profile minimal --component miri,rust-src
cargo fetch --quiet --locked

if [ ! -x target/workflow-tools/bin/actionlint ]; then
    micromamba create --quiet --yes --prefix "$PWD/target/workflow-tools" --override-channels --channel conda-forge \
        actionlint=1.7 shellcheck=0.11
fi
