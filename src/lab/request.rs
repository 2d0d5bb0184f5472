//! What the page may ask of a lab.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::pace::Pace;
use super::wire::{Area, Cell, Decimal, RequestId, WireTheme, WireWindow, split};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Seen,
    Look(Box<Look>),
    Cancel { kind: TaskKind },

    Pace(Pace),
    Run,
    Pause,
    ToggleRunning,
    // For a panel that needs the board to run, or to hold still, until it closes.
    OverrideRun { running: bool },
    EndOverride,
    Step { big: bool },
    Back,
    GoTo { generation: String },
    ToStart,
    Scrub { position: usize },
    Undo,
    Redo,

    Open(Source),
    Restore { lengths: Vec<usize>, handmade: Option<bool> },
    Soup { width: u64, height: u64, density: f64, seed: u64, run: Option<bool> },
    Blank,
    Tour { on: bool },
    KeepTourBoard,
    Rule { text: String },
    // The bytes are a rule file.
    DefineRule { file_name: String },
    Toggle { birth: bool, count: u8 },
    Edges { edges: String, width: u64, height: u64 },
    RandomUpdate { synchrony: f64, noise: f64, update_seed: String },

    Press { at: Cell, tool: Tool, touch: bool, state: Option<NonZero<u8>> },
    Drag { to: Cell, trail: Vec<(i32, i32)> },
    Release,
    SelectAll,
    Deselect,
    Turn { turn: Turn },
    Clear { outside: bool },
    Fill { density: f64, seed: u64 },
    Copy { cut: bool },
    Paste { source: Source, centre: Cell },
    PasteCopied { centre: Cell },
    Aim(Cell),
    Nudge { dx: Decimal, dy: Decimal, lift: bool },
    // Puts the floating piece down. Without one, it runs or pauses.
    PlaceOrRun,
    Place,
    AdvancePiece { back: bool },
    PasteMode { mode: PasteMode },
    Find,
    ReplaceFound,

    Export { format: ExportFormat, area: Option<Area>, frames: Option<u32> },
    Snapshot { automatic: bool },
    Command,
    GraphCsv,
    Library,

    Explain(Cell),
    Identify,
    Explore { density: f64, seed: u64 },
    Thumbnails { generations: u8 },
    Sweep { rules: Vec<String>, density: f64 },
}

impl Request {
    /// The id of a message, which even a malformed one may have; and its request and bytes, or what is wrong with it.
    pub fn decode(message: &[u8]) -> (RequestId, Result<(Self, &[u8]), String>) {
        #[derive(Deserialize)]
        struct Envelope {
            id: RequestId,
        }
        let Some((header, bytes)) = split(message) else { return (None, Err("its length is wrong".into())) };
        let id = serde_json::from_slice(header).ok().and_then(|Envelope { id }| id);
        (id, serde_json::from_slice(header).map(|request| (request, bytes)).map_err(|error| error.to_string()))
    }

    /// False for the frequent requests that leave the board as it is.
    pub fn changes_frame(&self) -> bool {
        !matches!(self, Self::Seen | Self::Snapshot { .. } | Self::Thumbnails { .. } | Self::Explain(_))
    }
}

/// A new task takes the place of any other of its kind, except that exports run side by side.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskKind {
    Advance,
    Load,
    Export,
    Autosave,
    Identify,
    Sweep,
}

/// What each frame is to show.
#[derive(Deserialize)]
pub struct Look {
    pub window: WireWindow,
    pub theme: WireTheme,
    pub grid_lines: bool,
    pub follow: bool,
    /// The cell whose fate is to be explained.
    pub probe: Option<Cell>,
    pub tint: bool,
    pub graph: bool,
    pub spacetime: Option<WireViewpoint>,
}

#[derive(Deserialize)]
pub struct WireViewpoint {
    pub turn: f64,
    pub tilt: f64,
    pub zoom: f64,
    pub depth: u32,
    pub width: u32,
    pub height: u32,
}

/// A pattern of the library, or else the request's bytes: the contents of a file, or text that may also be a name.
#[derive(Deserialize)]
pub struct Source {
    pub library: Option<String>,
    #[serde(default)]
    pub file: bool,
    /// Which pattern of a zip.
    pub member: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Draw,
    Erase,
    Select,
    Pan,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Left,
    Right,
    FlipX,
    FlipY,
}

/// What a paste does to the cells under it.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PasteMode {
    /// They stay.
    #[default]
    Or,
    /// Those in its box go.
    Copy,
    /// Where both have a cell, neither is left.
    Xor,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Rle,
    Mc,
    Png,
    Svg,
    Gif,
}
