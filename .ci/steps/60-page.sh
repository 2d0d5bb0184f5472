# The page: formatter, linter and type checker, then the end-to-end tests in each browser.
source .ci/lib.sh
install_packages chromium firefox-esr
command -v npm >/dev/null || install_packages nodejs npm

npm ci --no-audit --no-fund
npm run lint
for browser in chromium firefox; do
    PAGE_BROWSER=$browser GLIDERLAB=target/release/gliderlab npm test
done
