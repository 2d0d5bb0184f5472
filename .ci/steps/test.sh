# The README's test command, and then the tests that need Golly or rustdoc's JSON.
cargo test --locked
cargo test --locked --tests -- --ignored
