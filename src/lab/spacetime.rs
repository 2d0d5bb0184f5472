//! Which generations and which area the space-time view shows.

use super::state::Lab;
use crate::render::{Film, Style, Viewpoint, Window, bounds_with_margin};
use crate::{BigInt, Rect};

/// In three dimensions, more cells than this across are a blur.
const WIDEST: u32 = 128;

pub struct Spacetime {
    pub film: Film,
    /// Its area is the part that can be made out.
    pub style: Style,
    /// Why some or all of the picture is missing.
    pub note: Option<String>,
}

impl Lab {
    pub(super) fn spacetime(&self, viewpoint: &Viewpoint) -> Spacetime {
        // The layers are one generation apart, except during a run that skips some.
        let stride = if self.player.running { self.stride() } else { 1.into() };
        let layers = self.history.timeline().evenly_spaced(viewpoint.depth as usize, &stride);
        let board = self.board();
        let is_narrow = |area: &Rect| *area.width().max(area.height()) <= WIDEST.into();
        let (area, note) = match bounds_with_margin(&layers) {
            None => (None, Some("Nothing is alive, so there is nothing to stack.".into())),
            Some(all) if is_narrow(&Rect::of_grid(board.topology, &all)) => (None, None),
            Some(all) if is_narrow(&all) => (Some(all), None),
            Some(all) => {
                let middle = middle_of(&self.screen.window);
                if layers.iter().all(|layer| layer.crop(&middle).is_empty()) {
                    let note = "Nothing lives in the middle of the view, so this is the whole pattern. It is too wide \
                        to show in detail. For that, close this panel and bring some cells to the middle.";
                    (Some(all), Some(note.into()))
                } else {
                    let size = format!("{} × {}", middle.width(), middle.height());
                    let note =
                        format!("The pattern is wide, so this is only the {size} cells in the middle of the view.");
                    (Some(middle), Some(note))
                }
            }
        };
        let has_no_past = layers.len() == 1 && !self.player.running;
        let note = note.or_else(|| has_no_past.then(|| "There is no past to stack yet. Press Run or Step.".into()));
        let film = Film::new(layers, board.rule.clone(), board.topology);
        Spacetime { film, style: Style { area, ..self.screen.style.clone() }, note }
    }
}

fn middle_of(window: &Window) -> Rect {
    let axis = |start: &BigInt, length: u32| {
        let cells = (BigInt::from(length) << window.level()).min(WIDEST.into());
        (((start + length / 2) << window.level()) - &cells / 2u32, cells)
    };
    let (x, width) = axis(window.x(), window.columns());
    let (y, height) = axis(window.y(), window.rows());
    Rect::new(x, y, width, height)
}
