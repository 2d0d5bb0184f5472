//! What the user has hold of: a selection or a floating piece, and the drag that is under way.

use serde::Serialize;

use super::board::Board;
use super::edge_crossing::parts;
use super::history::Change;
use super::keyframe::Keyframe;
use super::piece::Piece;
use super::request::PasteMode;
use super::wire::{Area, Cell};
use crate::{Pattern, Rect, Topology};

#[derive(Default)]
pub struct Editor {
    pub selection: Selection,
    pub gesture: Option<Gesture>,
    /// The layers of the selection as it was last turned or moved, and the serial of the keyframe that they made.
    /// While that is the present, the selection keeps its own cells apart from the neighbours that it has come to cover.
    pub placed: Option<(u64, Layers)>,
    pub paste_mode: PasteMode,
    /// The cells of the piece before and after each of its latest advances, so that cells which do not repeat can be rewound.
    pub advances: Vec<[Pattern; 2]>,
    /// What Find last looked for.
    pub wanted: Option<Piece>,
}

#[derive(Default)]
pub enum Selection {
    #[default]
    None,
    Area(Rect),
    /// A paste that has not been put down.
    Pasted(Piece),
    /// Selected cells that are being moved.
    Lifted(Box<Lifted>),
}

pub struct Lifted {
    pub piece: Piece,
    /// The piece as it was picked up.
    pub home: Piece,
    /// The board without the piece. The history is left alone until the piece is put down, so that a move that comes to
    /// nothing leaves no trace. If time moves on first, the board becomes this, and this becomes `None`.
    pub below: Option<Pattern>,
}

/// A board as a piece, and the cells that lie under and around it.
#[derive(Clone)]
pub struct Layers {
    pub piece: Piece,
    pub below: Pattern,
}

/// What a press has started.
pub enum Gesture {
    /// `is_recorded` once the line has its entry in the history.
    Painting {
        state: u8,
        is_recorded: bool,
    },
    Selecting {
        anchor: Cell,
    },
    Moving {
        last: Cell,
    },
    /// A mouse puts a paste down when it is released. A finger drags it about first, and puts it down with a tap.
    Placing {
        by_touch: bool,
        drops: bool,
    },
}

#[derive(Serialize)]
pub struct SelectionStatus {
    area: Area,
    outlines: Vec<Area>,
    floating: Option<&'static str>,
    paste_mode: PasteMode,
}

impl Layers {
    /// The layers that a paste makes in a mode.
    pub fn pasted(self, mode: PasteMode, grid: Topology) -> Self {
        let Self { piece, below } = self;
        let covered = Piece::cut(&below, &piece.area, grid);
        match mode {
            PasteMode::Or => Self { piece, below },
            PasteMode::Copy => Self { piece, below: below - covered.wrapped(grid) },
            PasteMode::Xor => Self {
                below: below - piece.wrapped(grid),
                piece: Piece { cells: piece.cells - covered.cells, ..covered },
            },
        }
    }

    /// The cells together, less any states that the rule has lost while the piece was floating.
    pub fn flattened(&self, board: &Board) -> Pattern {
        let cells = self.piece.wrapped(board.topology);
        let lost_states = board.rule.states()..=cells.max_state().into();
        self.below.union(&lost_states.fold(cells, |cells, state| cells.difference(&cells.in_state(state as u8))))
    }
}

impl Lifted {
    pub fn layers(&self, board: &Board) -> Layers {
        Layers { piece: self.piece.clone(), below: self.below.as_ref().unwrap_or(&board.pattern).clone() }
    }
}

impl Editor {
    /// Forgets all that belongs to one board. The paste mode is the user's choice, and stays.
    pub fn reset(&mut self) {
        *self = Self { paste_mode: self.paste_mode, ..Self::default() };
    }

    pub fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.placed = None;
    }

    pub fn floating(&self) -> Option<&Piece> {
        match &self.selection {
            Selection::Pasted(piece) => Some(piece),
            Selection::Lifted(lifted) => Some(&lifted.piece),
            Selection::None | Selection::Area(_) => None,
        }
    }

    pub fn floating_mut(&mut self) -> Option<&mut Piece> {
        match &mut self.selection {
            Selection::Pasted(piece) => Some(piece),
            Selection::Lifted(lifted) => Some(&mut lifted.piece),
            Selection::None | Selection::Area(_) => None,
        }
    }

    /// What Undo takes back while a piece floats.
    pub fn floating_change(&self) -> Option<Change> {
        self.floating().map(|_| if matches!(self.selection, Selection::Pasted(_)) { "the paste" } else { "the move" })
    }

    pub fn area(&self) -> Option<&Rect> {
        match &self.selection {
            Selection::Area(area) => Some(area),
            _ => self.floating().map(|piece| &piece.area),
        }
    }

    pub fn covers(&self, Cell { x, y }: &Cell, grid: Topology) -> bool {
        let cell = Rect::new(x.0.clone(), y.0.clone(), 1, 1);
        self.area().is_some_and(|area| parts(area, grid).iter().any(|part| part.area.contains(&cell)))
    }

    /// The floating piece, or else the selected cells, or else all of them; and what is left on the board.
    pub fn layers(&self, present: &Keyframe) -> Option<Layers> {
        let Board { pattern, topology, .. } = &present.board;
        let area = match (&self.selection, &self.placed) {
            (Selection::Pasted(piece), _) => return Some(Layers { piece: piece.clone(), below: pattern.clone() }),
            (Selection::Lifted(lifted), _) => return Some(lifted.layers(&present.board)),
            (_, Some((serial, layers))) if *serial == present.serial => return Some(layers.clone()),
            (Selection::Area(area), _) => area,
            (Selection::None, _) => present.bounds.as_ref()?,
        };
        let piece = Piece::cut(pattern, area, *topology);
        Some(Layers { below: pattern.difference(&piece.wrapped(*topology)), piece })
    }

    /// The board as it is to be saved: with any lifted cells put down where they are seen.
    pub fn whole(&self, board: &Board) -> Board {
        match &self.selection {
            Selection::Lifted(lifted) => board.edited(&lifted.layers(board).flattened(board)),
            _ => board.clone(),
        }
    }

    /// The cells of the floating piece, and those of the board that it has been lifted from.
    pub fn floating_cells(&self, grid: Topology) -> Option<[Pattern; 2]> {
        let vacated = match &self.selection {
            Selection::Lifted(lifted) => lifted.below.as_ref().map(|below| lifted.home.wrapped(grid).difference(below)),
            _ => None,
        };
        Some([self.floating()?.wrapped(grid), vacated.unwrap_or_default()])
    }

    pub fn status(&self, grid: Topology) -> Option<SelectionStatus> {
        let area = self.area()?;
        let floating = match self.selection {
            Selection::Pasted(_) => Some("pasted"),
            Selection::Lifted(_) => Some("lifted"),
            Selection::None | Selection::Area(_) => None,
        };
        let outlines = parts(area, grid).iter().map(|part| Area::of(&part.area)).collect();
        Some(SelectionStatus { area: Area::of(area), outlines, floating, paste_mode: self.paste_mode })
    }
}
