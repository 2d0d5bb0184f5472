# Builds the page that needs no program, and runs the formatter, the linter and the type checker for JavaScript.
npm ci --no-audit --no-fund
npm run build
npm run lint
