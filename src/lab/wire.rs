//! The form of messages, and the values that travel both ways. web/protocol.js is the page's half.
//!
//! Every message is four bytes of length, a JSON header of that length, and then any bytes. The protocol is private,
//! and may change in any release.

use serde::{Deserialize, Serialize, Serializer};

use crate::render::{Theme, Window};
use crate::{BigInt, Rect};

/// The most bytes that the page may send at once.
pub const LARGEST_MESSAGE: usize = 64 << 20;
const LARGEST_HEADER: usize = 1 << 20;
/// Enough for any place in a world that is 2^1024 on a side.
const MOST_DIGITS: usize = 312;

/// A request with an id gets exactly one reply. One without gets a reply only if there is an error or a note to show.
pub type RequestId = Option<u64>;

pub fn encode(header: &impl Serialize, parts: &[&[u8]]) -> Vec<u8> {
    let header = serde_json::to_vec(header).expect("every header can be written as JSON");
    [&[&(header.len() as u32).to_le_bytes(), header.as_slice()], parts].concat().concat()
}

/// The header and the bytes after it, unless the length is wrong.
pub fn split(message: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = message.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize).filter(|(header, _)| header.len() <= LARGEST_HEADER)
}

/// A number of any size, sent as a string of digits.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Decimal(pub BigInt);

impl TryFrom<String> for Decimal {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let number = (digits.len() <= MOST_DIGITS).then(|| digits.parse().ok()).flatten();
        number.map(Self).ok_or("a place must be a whole number within the world")
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Clone, Deserialize)]
pub struct Cell {
    pub x: Decimal,
    pub y: Decimal,
}

#[derive(Deserialize, Serialize)]
pub struct Area {
    x: Decimal,
    y: Decimal,
    width: Decimal,
    height: Decimal,
}

impl Area {
    pub fn of(rect: &Rect) -> Self {
        let [x, y, width, height] = [rect.x(), rect.y(), rect.width(), rect.height()].map(|n| Decimal(n.clone()));
        Self { x, y, width, height }
    }

    pub fn into_rect(self) -> Rect {
        Rect::new(self.x.0, self.y.0, self.width.0, self.height.0)
    }
}

#[derive(Deserialize, Serialize)]
pub struct WireWindow {
    x: Decimal,
    y: Decimal,
    level: u32,
    columns: u32,
    rows: u32,
}

impl WireWindow {
    pub fn of(window: &Window) -> Self {
        let [x, y] = [window.x(), window.y()].map(|n| Decimal(n.clone()));
        Self { x, y, level: window.level(), columns: window.columns(), rows: window.rows() }
    }

    pub fn into_window(self) -> crate::Result<Window> {
        Window::new(self.x.0, self.y.0, self.level, self.columns, self.rows)
    }
}

#[derive(Deserialize, Serialize)]
pub struct WireTheme {
    live: String,
    dead: String,
    grid: String,
    accent: String,
    age: bool,
    trails: bool,
}

impl WireTheme {
    pub fn of(theme: &Theme) -> Self {
        let [live, dead, grid, accent] = [theme.live, theme.dead, theme.grid, theme.accent].map(|c| c.to_string());
        Self { live, dead, grid, accent, age: theme.age, trails: theme.trails }
    }

    pub fn into_theme(self) -> crate::Result<Theme> {
        let [live, dead, grid, accent] = [self.live, self.dead, self.grid, self.accent].map(|text| text.parse());
        Ok(Theme { live: live?, dead: dead?, grid: grid?, accent: accent?, age: self.age, trails: self.trails })
    }
}
