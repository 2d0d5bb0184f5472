//! The choices that a picture is drawn with.

use super::Theme;
use crate::Rect;
use crate::platform::default_memory;

/// How a picture looks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Style {
    /// The colours.
    pub theme: Theme,
    /// The cells to show. By default, the whole of a bounded board, or else all that lives, with a margin.
    pub area: Option<Rect>,
    /// The most pixels on a side; 1024 by default. Where there are more cells than that, a pixel shows several.
    pub pixels: u32,
    /// Pixels across one cell, in place of `pixels`.
    pub cell_size: Option<u32>,
    /// Whether to draw lines between cells that are large enough. True by default.
    pub grid_lines: bool,
    /// Frames each second in an animation; 10 by default. A GIF shows at most 50.
    pub fps: f64,
    /// The most bytes that drawing may take. By default it is half of the machine's memory.
    pub memory: u64,
    /// How many of those bytes are taken already.
    pub(crate) memory_in_use: u64,
}

impl Style {
    /// In hundredths of a second. Browsers slow a delay of less than two down to ten.
    pub(super) fn gif_delay(&self) -> u16 {
        (100.0 / self.fps).round().max(2.0) as u16
    }

    /// What to tell the user, if a GIF cannot have this rate. It is no part of the API.
    #[doc(hidden)]
    pub fn note_on_gif(&self) -> Option<String> {
        let rate = 100.0 / f64::from(self.gif_delay());
        let shown = if rate < 1.0 { rate.to_string() } else { ((rate * 10.0).round() / 10.0).to_string() };
        let note = || format!("a GIF cannot show {} frames a second, so this one shows {shown}", self.fps);
        ((rate / self.fps - 1.0).abs() > 0.02).then(note)
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            theme: Theme::default(),
            area: None,
            pixels: 1024,
            cell_size: None,
            grid_lines: true,
            fps: 10.0,
            memory: default_memory(),
            memory_in_use: 0,
        }
    }
}
