//! `run --watch`: plays a run in the terminal, with two rows of cells on each line.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use gliderlab::render::{Raster, Window};
use gliderlab::{BigInt, Rect, Universe};
use terminal::Term;

use super::driver::Driver;
use super::summary::board;
use crate::console::interrupt;
use crate::failure::{Failure, Outcome};

const DEFAULT_FPS: f64 = 10.0;
/// The longest wait between two looks for Ctrl-C.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// One line is for the counts, and one for the cursor.
const SPARE_LINES: u16 = 2;

pub fn parse_fps(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|fps| (0.01..=1000.0).contains(fps)).ok_or("write a number from 0.01 to 1000".into())
}

pub fn check_terminal() -> Outcome {
    match Term::stdout().is_term() {
        true => Ok(()),
        false => {
            Err(Failure::usage("--watch needs a terminal; for boards as text in a pipe or a file, use --frames -"))
        }
    }
}

/// Advances to the driver's target, and shows every `every`th generation and the last.
pub fn play(driver: &mut Driver, universe: &mut Universe, every: &BigInt, fps: Option<f64>) -> Outcome {
    let period = Duration::from_secs_f64(1.0 / fps.unwrap_or(DEFAULT_FPS));
    let mut screen = Screen { terminal: Term::buffered_stdout(), lines: 0, area: None };
    driver.hide_progress();
    loop {
        let due = Instant::now() + period;
        screen.show(universe)?;
        if *universe.generation() == driver.target {
            return Ok(());
        }
        while !interrupt::requested() && Instant::now() < due {
            std::thread::sleep(due.saturating_duration_since(Instant::now()).min(LONGEST_SLEEP));
        }
        driver.advance_to(universe, &driver.target.clone().min(universe.generation() + every), |_| false)?;
    }
}

struct Screen {
    terminal: Term,
    /// How many lines the last frame took.
    lines: usize,
    /// The cells that it showed.
    area: Option<Rect>,
}

impl Screen {
    /// Draws over the last frame.
    fn show(&mut self, universe: &Universe) -> io::Result<()> {
        let (lines, columns) = self.terminal.size();
        let rows = lines.saturating_sub(SPARE_LINES).saturating_mul(2);
        let area = self.area.insert(area_to_show(universe, self.area.clone(), columns, rows));
        let window = Window::covering(area, columns, rows);
        let raster = Raster::new(&universe.pattern(), universe.rule(), &window);
        let scale =
            if window.level() > 0 { format!(", zoomed out {}x", BigInt::from(1) << window.level()) } else { "".into() };
        let counts = format!("generation {}, population {}{scale}", universe.generation(), universe.population());

        self.terminal.move_cursor_up(self.lines)?;
        self.terminal.clear_to_end_of_screen()?;
        let width = window.columns() as usize;
        for pair in raster.shades().chunks(2 * width) {
            let is_lit = |at: usize| usize::from(pair.get(at).is_some_and(|&shade| shade != 0));
            let line = String::from_iter((0..width).map(|x| [' ', '▀', '▄', '█'][is_lit(x) + 2 * is_lit(width + x)]));
            writeln!(self.terminal, "{}", line.trim_end())?;
        }
        writeln!(self.terminal, "{counts:.0$}", usize::from(columns))?;
        self.lines = window.rows().div_ceil(2) as usize + 1;
        self.terminal.flush()
    }
}

/// A bounded board whole. Elsewhere the view holds still until cells leave it, and is then centred on them again.
fn area_to_show(universe: &Universe, last: Option<Rect>, columns: u16, rows: u16) -> Rect {
    if let Some(board) = board(universe) {
        return board;
    }
    let Some(cells) = universe.bounds() else { return last.unwrap_or_else(|| Rect::new(0, 0, columns, rows)) };
    last.filter(|area| area.contains(&cells)).unwrap_or_else(|| {
        let level = Window::covering(&cells, columns, rows).level();
        // A coarse window keeps a sample to spare on each side, and may need one more to line up.
        let spare = if level > 0 { 3 } else { 0 };
        let side =
            |samples: u16, least: &BigInt| (BigInt::from(samples.saturating_sub(spare)) << level).max(least.clone());
        let width = side(columns, cells.width());
        let height = side(rows, cells.height());
        Rect::new(cells.x() - (&width - cells.width()) / 2, cells.y() - (&height - cells.height()) / 2, width, height)
    })
}
