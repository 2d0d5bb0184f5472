# The page: formatter, linter and type checker, then the end-to-end tests in Chromium.
source .ci/lib.sh
install_packages chromium
command -v npm >/dev/null || install_packages nodejs npm

npm ci --no-audit --no-fund
npm run lint
GLIDERLAB=target/release/gliderlab npm test
