# The kernel and the engines on 64-bit Arm, under emulation, so that the NEON shell is tested too.
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
# Emulation is slow. So only the tests of the kernels and against the reference run, on fewer cases.
PROPTEST_CASES=20 cargo test --locked --target aarch64-unknown-linux-gnu --no-default-features --lib -- \
    kernel:: board:: instruction_set the_reference
