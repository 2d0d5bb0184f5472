# The page's end-to-end tests, on the program, the site and the single file.
export GLIDERLAB=target/release/gliderlab
PAGE_BROWSER=chromium npm test
PAGE_BROWSER=chromium npm run test:file
PAGE_BROWSER=firefox npm run test:site
PAGE_BROWSER=firefox npm run test:only -- tests/page/sharing.test.js tests/page/program/*.test.js
PAGE_BROWSER=firefox PAGE_HOST=file npm run test:only -- tests/page/sharing.test.js
