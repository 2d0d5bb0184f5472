# The page: its build, the formatters, linters and type checker, and then the end-to-end tests.
source .ci/lib.sh
install_packages chromium firefox-esr
command -v npm >/dev/null || install_packages nodejs npm

npm ci --no-audit --no-fund
npm run build
npm run lint
cargo fmt --check --package gliderlab-wasm
RUSTFLAGS="-C target-feature=+simd128" cargo clippy --locked --package gliderlab --package gliderlab-wasm --lib \
    --no-default-features --target wasm32-unknown-unknown --target-dir target/other-targets -- --deny warnings

# Each browser and each host runs every test once. The other pairings run those that depend on both.
export GLIDERLAB=target/release/gliderlab
PAGE_BROWSER=chromium npm test
PAGE_BROWSER=chromium npm run test:file
PAGE_BROWSER=firefox npm run test:site
PAGE_BROWSER=firefox npm run test:only -- tests/page/sharing.test.js tests/page/program/*.test.js
PAGE_BROWSER=firefox PAGE_HOST=file npm run test:only -- tests/page/sharing.test.js
