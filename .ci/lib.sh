# Shared by the CI scripts.

# Installs the Debian packages that are missing. APT_OPTION is one more option for apt-get.
install_packages() {
    if ! dpkg -s "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${APT_OPTION:+"$APT_OPTION"} "$@" >/dev/null
    fi
}

# Makes a Python environment in a new folder, and uses it from here on.
enter_new_environment() {
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    python3 -m venv --clear "$1"
    PATH=$1/bin:$PATH
}
