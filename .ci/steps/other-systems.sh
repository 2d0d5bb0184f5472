# The package compiles for macOS and Windows on Arm. Nothing here is run.
RUSTFLAGS="--deny warnings" cargo check --locked --target aarch64-pc-windows-msvc --target aarch64-apple-darwin
