# HashLife's table and the portable kernel under Miri, which finds undefined behaviour and data races.
export MIRIFLAGS=-Zmiri-disable-isolation
cargo +nightly miri test --locked --no-default-features --lib -- real_threads_agree a_small_soup_runs
