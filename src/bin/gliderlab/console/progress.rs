//! The progress bar and Ctrl-C, for work that may take long.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::process;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gliderlab::BigInt;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use num_traits::ToPrimitive;

/// Quicker work shows no bar.
const QUIET_START: Duration = Duration::from_millis(500);
/// Some programs, `timeout` among them, send one interrupt twice, so a second one counts only after this long.
const ECHO: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 1_000_000;

static INTERRUPTED_AT: OnceLock<Instant> = OnceLock::new();

/// Shows a bar on a terminal's standard error until it is dropped, and turns Ctrl-C into a request to stop.
pub struct Progress {
    unit: &'static str,
    total: BigInt,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Starts work on `total` of `unit`, such as "generations". Before this, Ctrl-C ends the program at once.
    pub fn start(total: impl Into<BigInt>, unit: &'static str) -> Self {
        // This fails only if the handler is there already or cannot be had, and the work can go on either way.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED_AT.get_or_init(Instant::now).elapsed() > ECHO {
                process::exit(130);
            }
        });
        Self { unit, total: total.into(), started: Instant::now(), bar: None }
    }

    /// Shows how much is done, and says whether to go on. It suits the library's progress callbacks.
    pub fn report(&mut self, done: impl Into<BigInt>) -> ControlFlow<()> {
        if self.started.elapsed() > QUIET_START {
            self.draw(&done.into());
        }
        if INTERRUPTED_AT.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn draw(&mut self, done: &BigInt) {
        let position = (done * BAR_STEPS).checked_div(&self.total).and_then(|steps| steps.to_u64()).unwrap_or(0);
        let bar = self.bar.get_or_insert_with(|| new_bar(position));
        if !bar.is_hidden() {
            bar.set_message(format!("{} of {} {}", brief(done), brief(&self.total), self.unit));
            bar.set_position(position);
        }
    }
}

fn new_bar(position: u64) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed}").expect("the template is well formed");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.with_position(position).with_elapsed(QUIET_START)
}

/// The exact number if it fits on the bar's line, or else its order of size.
fn brief(number: &BigInt) -> String {
    match number.to_string() {
        digits if digits.len() <= 20 => digits,
        digits => format!("about 10^{}", digits.len() - 1),
    }
}
