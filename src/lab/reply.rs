//! What a lab answers to a request.

use serde::Serialize;

use super::wire::{Area, RequestId, WireWindow, encode};
use super::words::with_digits_grouped;
use crate::ErrorKind;

pub type Outcome<T = Answer> = Result<T, Refusal>;

#[derive(Default)]
pub struct Answer {
    pub body: Option<Body>,
    pub bytes: Vec<u8>,
    /// Messages for the user.
    pub notes: Vec<String>,
}

impl Answer {
    pub fn new(body: Body) -> Self {
        Self { body: Some(body), ..Self::default() }
    }

    pub fn of_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), ..Self::default() }
    }

    pub fn of_notes(notes: Vec<String>) -> Self {
        Self { notes, ..Self::default() }
    }
}

/// The page knows what it asked for, so the name of the variant is not sent.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Body {
    /// The rule that a paste was made for, if not the board's.
    Pasted {
        other_rule: Option<String>,
    },
    /// Whether there was a floating piece to move.
    Nudged(bool),
    Opened {
        lineage: u64,
        edition: u64,
    },
    Edition(u64),
    /// The patterns of a zip, of which one must be chosen.
    Members {
        members: Vec<String>,
    },
    Snapshot {
        too_large: bool,
        lineage: u64,
        #[serde(flatten)]
        snapshot: Option<Snapshot>,
    },
    /// The bytes are the `file` that the line reads, if it needs one.
    Command {
        line: String,
        file: Option<String>,
    },
    /// The bytes are the samples of the previews, end to end.
    Library(Vec<LibraryEntry>),
    Why(Why),
    Identified(Box<Report>),
    /// How many copies of the selection there are, and where the first of them lie.
    Found {
        count: usize,
        areas: Vec<Area>,
        edition: u64,
        generation: String,
    },
    NearbyRules {
        side: u32,
        neighbours: Vec<NearbyRule>,
    },
    Swept {
        outcomes: Vec<SweptRule>,
        method: String,
    },
}

/// The bytes are the gzipped files, the present first and then the past from its start; and last the thumbnail.
#[derive(Serialize)]
pub struct Snapshot {
    pub revision: u64,
    pub handmade: bool,
    pub name: Option<String>,
    pub rule: String,
    pub generation: String,
    pub population: String,
    pub lengths: Vec<usize>,
    /// False if there was no room for the start.
    pub start_kept: bool,
    pub thumbnail: Thumbnail,
}

#[derive(Serialize)]
pub struct Thumbnail {
    pub window: WireWindow,
    pub hexagonal: bool,
}

#[derive(Serialize)]
pub struct LibraryEntry {
    pub key: &'static str,
    pub name: &'static str,
    pub category: String,
    pub about: &'static str,
    pub facts: String,
    pub hexagonal: bool,
    pub window: WireWindow,
}

/// Why a cell lives or dies.
#[derive(Serialize)]
pub struct Why {
    pub x: String,
    pub y: String,
    pub fate: String,
    pub colour: String,
    pub reason: String,
    pub live_neighbours: usize,
    /// There are none if they are too many to draw.
    pub neighbours: Vec<Neighbor>,
}

#[derive(Serialize)]
pub struct Neighbor {
    pub x: String,
    pub y: String,
    pub alive: bool,
}

/// What Identify has found.
#[derive(Serialize)]
pub struct Report {
    pub title: String,
    pub summary: String,
    pub apgcode: Option<String>,
    /// Each label with its value.
    pub figures: Vec<(&'static str, String)>,
    /// The legend of the period map, which is the answer's bytes.
    pub periods: Vec<PeriodRow>,
    pub edition: u64,
    /// The selection that was identified, if it was not the whole board.
    pub selection: Option<Area>,
    /// When the objects lie where `objects` says.
    pub generation: String,
    /// Whether they go on as they are from then on.
    pub lasting: bool,
    pub settles_at: Option<String>,
    pub tally: Vec<TallyRow>,
    pub objects: Vec<PlacedObject>,
}

#[derive(Serialize)]
pub struct PeriodRow {
    pub period: u64,
    pub colour: String,
    pub cells: String,
}

#[derive(Serialize)]
pub struct TallyRow {
    pub name: String,
    pub count: u64,
    pub detail: Option<String>,
}

#[derive(Serialize)]
pub struct PlacedObject {
    pub row: Option<usize>,
    pub area: Area,
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
    pub label: String,
}

#[derive(Serialize)]
pub struct NearbyRule {
    pub change: String,
    pub rule: String,
    pub name: Option<&'static str>,
}

#[derive(Serialize)]
pub struct SweptRule {
    pub rule: String,
    pub name: Option<&'static str>,
    pub density: f64,
    pub complexity: f64,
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

#[derive(Serialize)]
#[serde(tag = "type", rename = "reply")]
struct Reply {
    id: RequestId,
    value: Option<Body>,
    notes: Vec<String>,
    error: Option<String>,
    cancelled: bool,
}

/// The message for an outcome, if the page has any use for one.
pub fn encode_reply(id: RequestId, outcome: Outcome) -> Option<Vec<u8>> {
    let cancelled = matches!(outcome, Err(Refusal::Cancelled));
    let (Answer { body, bytes, notes }, error) = match outcome {
        Ok(answer) => (answer, None),
        Err(Refusal::Because(reason)) => (Answer::default(), Some(reason)),
        Err(Refusal::Cancelled) => (Answer::default(), Some("Cancelled.".into())),
    };
    // Errors stay as they are, since they show how things are to be typed.
    let notes = Vec::from_iter(notes.iter().map(|note| with_digits_grouped(note)));
    let is_wanted = id.is_some() || !notes.is_empty() || (error.is_some() && !cancelled);
    is_wanted.then(|| encode(&Reply { id, value: body, notes, error, cancelled }, &[&bytes]))
}
