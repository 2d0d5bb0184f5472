# The library builds for a browser, and the whole package for macOS, and for Windows on Arm. Nothing here is run.
rustup target add wasm32-unknown-unknown aarch64-pc-windows-msvc aarch64-apple-darwin x86_64-apple-darwin

export RUSTFLAGS="--deny warnings" CARGO_TARGET_DIR=target/other-targets
cargo check --locked --lib --no-default-features --features lab --target wasm32-unknown-unknown
cargo check --locked --target aarch64-pc-windows-msvc
cargo check --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
