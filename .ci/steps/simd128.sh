# The kernel and the engines in WebAssembly, so that the simd128 shell and the code that it compiles are tested too.
export CARGO_TARGET_WASM32_WASIP1_RUSTFLAGS="-C target-feature=+simd128 -C link-args=--export-table -C link-args=--growable-table"
export CARGO_TARGET_WASM32_WASIP1_RUNNER="node --no-warnings wasm/run-tests.js"
cargo test --locked --target wasm32-wasip1 --no-default-features --features lab --lib -- \
    kernel:: engine:: board:: instruction_set --skip threads --nocapture
