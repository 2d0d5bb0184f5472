//! What the page may ask of a lab.

use serde::{Deserialize, Serialize};

use super::board::Soup;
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
    Step { big: bool },
    Back,
    GoTo { generation: String },
    ToStart,
    Scrub { position: usize },
    Undo,
    Redo,

    Open { library: Option<String> },
    Soup(Soup),
    Blank,
    Tour { on: bool },
    Rule { text: String },
    Toggle { birth: bool, count: u8 },
    Edges { edges: String, width: u64, height: u64 },

    Paint(Stroke),
    Clear { area: Area, outside: bool },
    Fill { area: Area, density: f64, seed: u64 },
    Turn { area: Option<Area>, turn: Turn },
    Float { library: Option<String> },
    Lift { area: Area },
    TurnFloating { turn: Turn },
    Drop(Cell),

    Export { format: ExportFormat, area: Option<Area>, frames: Option<u32> },
    Snapshot { automatic: bool },
    Command,
    GraphCsv,
    Library,

    Explain(Cell),
    Identify { area: Option<Area> },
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

/// A part of a line drawn with the pencil or the eraser.
#[derive(Deserialize)]
pub struct Stroke {
    pub x: Decimal,
    pub y: Decimal,
    pub offsets: Vec<(i32, i32)>,
    pub erase: bool,
    pub first: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Left,
    Right,
    FlipX,
    FlipY,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Rle,
    Mc,
    Png,
    Svg,
    Gif,
    Spacetime,
}
