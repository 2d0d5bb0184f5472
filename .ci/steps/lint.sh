# Rust's formatter and linter, on every crate and with every set of features.
cargo fmt --all --check
cargo clippy --locked --all-targets --package gliderlab --package gliderlab-python -- --deny warnings
cargo clippy --locked --no-default-features -- --deny warnings
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128" \
    cargo clippy --locked --package gliderlab --package gliderlab-wasm --lib --no-default-features \
    --target wasm32-unknown-unknown -- --deny warnings
RUSTDOCFLAGS="--deny warnings" cargo doc --locked --no-deps --no-default-features
