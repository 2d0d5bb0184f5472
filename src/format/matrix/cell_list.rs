//! Lists of live cells, with the coordinates of one in each row.

use super::errors::not_a_state;
use super::values::{self, integer, named};
use crate::error::quoted;
use crate::format::canvas::{Canvas, checked_coordinate};
use crate::format::draft::Draft;
use crate::{Error, Format, Pattern, Result};

/// What a value in a row says of its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    X,
    Y,
    State,
    Generation,
    Other,
}

impl Column {
    pub fn named(name: &str) -> Self {
        let name = name.trim_matches(['#', '\'', ' ']).to_ascii_lowercase().replace(['_', ' ', '-'], "");
        let name = ["cell", "pos", "is"].iter().find_map(|start| name.strip_prefix(start)).unwrap_or(&name);
        let ends = ["pos", "position", "coord", "coordinate", "index"];
        match ends.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name) {
            "x" | "column" | "col" | "c" | "j" => Self::X,
            "y" | "row" | "r" | "i" | "line" => Self::Y,
            "state" | "alive" | "live" | "value" | "status" | "v" => Self::State,
            "living" | "active" | "filled" | "occupied" | "on" => Self::State,
            "generation" | "gen" | "step" | "frame" | "t" | "time" => Self::Generation,
            _ => Self::Other,
        }
    }

    /// The columns that have these names, if they are those of a list of cells.
    pub fn all_named<'a>(names: impl Iterator<Item = &'a str>) -> Option<Vec<Self>> {
        const MOST: usize = 8;
        let names: Vec<&str> = names.take(MOST + 1).collect();
        let columns: Vec<Self> = names.iter().map(|name| Self::named(name)).collect();
        // The columns of a spreadsheet are called a, b, c.
        let is_lettered = names.iter().any(|name| name.eq_ignore_ascii_case("b"));
        let is_once = |wanted| columns.iter().filter(|&&column| column == wanted).count() == 1;
        (columns.len() <= MOST && !is_lettered && is_once(Self::X) && is_once(Self::Y)).then_some(columns)
    }

    /// The same for values that have their names beside them, as in `x=3`.
    pub fn named_beside<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<Self>> {
        Self::all_named(words.map(|word| named(word).map_or("", |(name, _)| name)))
    }
}

#[derive(Default)]
pub(super) struct CellList {
    canvas: Canvas,
    states: u16,
    columns: Vec<Column>,
    field: usize,
    x: Option<i64>,
    y: Option<i64>,
    state: Option<u8>,
    /// The generation of the first row, and whether this row has another.
    generation: Option<String>,
    is_later: bool,
    skipped_later: bool,
    skipped_other: bool,
    /// How many cells have a negative coordinate, and the last cell.
    negative_cells: u64,
    last: (i64, i64),
}

impl CellList {
    pub fn new(columns: Vec<Column>, states: u16, memory: u64) -> Self {
        Self { canvas: Canvas::new(memory), states, columns, ..Self::default() }
    }

    pub fn push(&mut self, word: &str) -> Result<()> {
        let by_place = self.columns.get(self.field).map(|&column| (column, word));
        self.field += 1;
        let Some((column, value)) = named(word).map(|(name, value)| (Column::named(name), value)).or(by_place) else {
            let error = Error::invalid(format!("{} is one value too many for a cell", quoted(word)));
            return if word.is_empty() { Ok(()) } else { Err(error) };
        };
        let coordinate = || {
            let not_whole =
                || Error::invalid(format!("{} is not a whole number, so it is no coordinate", quoted(value)));
            checked_coordinate(integer(value).ok_or_else(not_whole)?)
        };
        match column {
            Column::X => self.x = Some(coordinate()?),
            Column::Y => self.y = Some(coordinate()?),
            Column::State => {
                let state = values::cell(value, self.states);
                self.state = Some(state.ok_or_else(|| not_a_state("the state", quoted(value), self.states))?);
            }
            Column::Generation => self.is_later = self.generation.get_or_insert_with(|| value.into()) != value,
            Column::Other if value.eq_ignore_ascii_case("false") && !self.columns.contains(&Column::State) => {
                return Err(Error::invalid(
                    "\"false\" may mean that this cell is dead; if so, call that field \"alive\", and if not, remove it",
                ));
            }
            Column::Other => self.skipped_other |= !value.is_empty(),
        }
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<()> {
        let both = self.x.take().zip(self.y.take());
        let (x, y) = both.ok_or_else(|| Error::invalid("two coordinates expected, as in -3 12"))?;
        let state = self.state.take().unwrap_or(1);
        self.field = 0;
        self.negative_cells += u64::from(x < 0 || y < 0);
        self.last = (x, y);
        self.skipped_later |= self.is_later;
        if self.is_later { Ok(()) } else { self.canvas.set(x, y, state) }
    }

    pub fn finish(self, draft: &mut Draft) -> Result<Pattern> {
        if self.skipped_later {
            draft.note("read only the cells of the first generation that is listed");
        }
        if self.skipped_other {
            draft.note("skipped the values that are no coordinate or state");
        }
        if self.last == (-1, -1) && self.negative_cells == 1 {
            draft.note("read the last pair, -1 -1, as a cell; if it only ends the list, remove it");
        }
        draft.placement.frame = draft.hints.size();
        draft.placement.has_position = draft.placement.frame.is_none();
        draft.metadata.format = Some(Format::Life106);
        draft.is_cell_list = true;
        self.canvas.finish()
    }
}
