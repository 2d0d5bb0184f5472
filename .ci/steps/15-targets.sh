# The library builds for a browser, and the whole package for Windows and macOS. Nothing here is run.
rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu aarch64-apple-darwin

export RUSTFLAGS="--deny warnings" CARGO_TARGET_DIR=target/other-targets
cargo check --locked --lib --no-default-features --features lab --target wasm32-unknown-unknown
cargo check --locked --target x86_64-pc-windows-gnu
cargo check --locked --target aarch64-apple-darwin
