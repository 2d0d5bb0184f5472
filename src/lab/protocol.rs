//! What the page and a lab say to each other; web/protocol.js is the other half. It may change in any release.
//!
//! Every message is four bytes of length, a JSON header of that length, and then any bytes. A request with an `id`
//! gets exactly one reply. One without gets a reply only if there is an error or a note to show.

use std::str::FromStr;

use crate::render::Window;
use crate::{BigInt, ErrorKind, Rect};
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::{Stroke, Turn};
use super::export::Export;
use super::load::Soup;
use super::pace::Pace;
use super::screen::Look;
use super::task::Kind;

pub const LARGEST_MESSAGE: usize = 64 << 20;
const LARGEST_HEADER: usize = 1 << 20;
/// Enough for any place in a world that is 2^1024 on a side.
const MOST_DIGITS: usize = 312;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    Seen,
    Look(Box<Look>),
    Cancel { kind: Kind },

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

    Export(Export),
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
    /// False for the frequent requests that leave the board as it is.
    pub fn changes_frame(&self) -> bool {
        !matches!(self, Self::Seen | Self::Snapshot { .. } | Self::Thumbnails { .. } | Self::Explain(_))
    }

    /// Whether it starts a job, which will give the answer.
    pub fn is_answered_later(&self) -> bool {
        use Request::*;
        matches!(self, Step { .. } | Back | GoTo { .. } | Open { .. } | Soup(_) | Float { .. })
            || matches!(self, Export(_) | Snapshot { .. } | Command | Identify { .. } | Sweep { .. })
    }
}

/// A number of any size, sent as a string.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Big(pub BigInt);

impl TryFrom<String> for Big {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let number = (digits.len() <= MOST_DIGITS).then(|| BigInt::from_str(&digits).ok()).flatten();
        number.map(Self).ok_or("a place must be a whole number within the world")
    }
}

#[derive(Clone, Deserialize)]
pub struct Cell {
    pub x: Big,
    pub y: Big,
}

#[derive(Deserialize)]
#[serde(from = "Sides")]
pub struct Area(pub Rect);

#[derive(Deserialize)]
struct Sides {
    x: Big,
    y: Big,
    width: Big,
    height: Big,
}

impl From<Sides> for Area {
    fn from(Sides { x, y, width, height }: Sides) -> Self {
        Self(Rect::new(x.0, y.0, width.0, height.0))
    }
}

pub fn area_json(area: &Rect) -> Value {
    let [x, y, width, height] = [area.x(), area.y(), area.width(), area.height()].map(BigInt::to_string);
    json!({"x": x, "y": y, "width": width, "height": height})
}

pub fn window_json(window: &Window) -> Value {
    let x = window.x().to_string();
    let y = window.y().to_string();
    json!({"x": x, "y": y, "level": window.level(), "columns": window.columns(), "rows": window.rows()})
}

/// The `id` of a request, if it has one.
pub type Asker = Option<u64>;

#[derive(Default)]
pub struct Answer {
    pub value: Value,
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
}

impl Answer {
    pub fn new(value: Value, bytes: Vec<u8>) -> Self {
        Self { value, bytes, notes: Vec::new() }
    }

    pub fn noting(notes: impl Into<Vec<String>>) -> Self {
        Self { notes: notes.into(), ..Self::default() }
    }
}

/// Why a request was not met.
#[derive(Debug)]
pub enum Refusal {
    Because(String),
    Cancelled,
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        if error.kind() == ErrorKind::Cancelled { Self::Cancelled } else { Self::Because(error.to_string()) }
    }
}

impl From<&str> for Refusal {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
    }
}

pub fn encode(header: &Value, parts: &[&[u8]]) -> Vec<u8> {
    let header = header.to_string();
    [&[&(header.len() as u32).to_le_bytes(), header.as_bytes()], parts].concat().concat()
}

pub fn decode(message: &[u8]) -> (Asker, Result<(Request, &[u8]), Refusal>) {
    let malformed = |cause: &dyn std::fmt::Display| Refusal::Because(format!("the request is malformed: {cause}"));
    let parts = message.split_first_chunk().and_then(|(length, rest)| {
        rest.split_at_checked(u32::from_le_bytes(*length) as usize).filter(|(header, _)| header.len() <= LARGEST_HEADER)
    });
    let Some((header, bytes)) = parts else { return (None, Err(malformed(&"its length is wrong"))) };
    let header = serde_json::from_slice::<Value>(header);
    let asker = header.as_ref().ok().and_then(|header| header["id"].as_u64());
    (asker, header.and_then(serde_json::from_value).map(|request| (request, bytes)).map_err(|error| malformed(&error)))
}

pub fn reply(asker: Asker, outcome: Result<Answer, Refusal>) -> Option<Vec<u8>> {
    let cancelled = matches!(outcome, Err(Refusal::Cancelled));
    let (Answer { value, bytes, notes }, error) = match outcome {
        Ok(answer) => (answer, None),
        Err(Refusal::Because(reason)) => (Answer::default(), Some(reason)),
        Err(Refusal::Cancelled) => (Answer::default(), Some("Cancelled.".into())),
    };
    let wanted = asker.is_some() || !notes.is_empty() || (error.is_some() && !cancelled);
    wanted.then(|| {
        let header =
            json!({"type": "reply", "id": asker, "value": value, "notes": notes, "error": error, "cancelled": cancelled});
        encode(&header, &[&bytes])
    })
}
