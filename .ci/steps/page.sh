# The page's end-to-end tests, in both browsers, on the program, the site and the single file.
GLIDERLAB=target/release/gliderlab npm run test:ci
