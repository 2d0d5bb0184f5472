//! The time, and the speed of this machine.

use std::hint::black_box;
use std::sync::LazyLock;
use std::time::Duration;

pub(crate) use web_time::Instant;

/// How long work goes on before it reports. A browser has one thread, so every message and frame waits for that.
pub(crate) const SLICE: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 8 } else { 20 });

/// The time of one multiplication that must wait for the one before. Guesses at the cost of work are counted in these,
/// so that they hold on a slow machine as on a quick one. It is measured once, in a few microseconds.
pub(crate) fn seconds_per_operation() -> f64 {
    static SECONDS: LazyLock<f64> = LazyLock::new(|| {
        let time = |operations: u32| {
            let start = Instant::now();
            black_box((0..operations).fold(black_box(3u64), |number, _| number.wrapping_mul(number)));
            start.elapsed().as_secs_f64() / f64::from(operations)
        };
        // The least of several leaves out interruptions. A browser's clock is coarse, and needs a longer run.
        let least_time = |operations| (0..4).map(|_| time(operations)).fold(f64::MAX, f64::min);
        (10..24).map(|power| least_time(1 << power)).find(|&seconds| seconds > 0.0).unwrap_or(1e-9)
    });
    *SECONDS
}
