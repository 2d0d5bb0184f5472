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
        }
    }
}
