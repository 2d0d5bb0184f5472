//! A pattern with its rule, grid and generation.

use std::path::PathBuf;

use gliderlab::render::{Film, Style};
use gliderlab::{
    BigInt, Edges, IdentifyOptions, Names, Options, PatternFile, RandomUpdate, ReadOptions, Rect, Transform, Universe,
    WriteOptions, identify_with,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::call::{Budget, LimitedBytes, Outcome, Report, invalid, long_call};
use crate::frames::Recording;

type Legend = Vec<(u64, String)>;
type Area = (BigInt, BigInt, BigInt, BigInt);

fn area_of(rect: &Rect) -> Area {
    (rect.x().clone(), rect.y().clone(), rect.width().clone(), rect.height().clone())
}

/// The `ReadOptions` of `_sources.py`.
#[derive(FromPyObject)]
pub struct ReadArgs {
    rule: Option<String>,
    edges: Option<String>,
    size: Option<(u64, u64)>,
    memory: Option<u64>,
    pixels_per_cell: Option<u32>,
    rules_dir: Option<PathBuf>,
    keep_marks: bool,
    member: Option<String>,
    symmetry: Option<String>,
}

impl ReadArgs {
    pub fn parse(self) -> Outcome<ReadOptions> {
        let mut options = ReadOptions::default();
        options.rule = self.rule;
        options.edges = self.edges.as_deref().map(str::parse).transpose()?;
        options.size = self.size;
        options.memory = self.memory.unwrap_or(options.memory);
        options.pixels_per_cell = self.pixels_per_cell;
        options.rules_dirs.extend(self.rules_dir);
        options.keep_marks = self.keep_marks;
        options.member = self.member;
        options.symmetry = self.symmetry;
        Ok(options)
    }
}

/// The pixels, theme and area of a [`Style`].
#[derive(FromPyObject)]
pub struct StyleArgs(u32, Option<String>, Option<Area>);

impl StyleArgs {
    fn style(self) -> Outcome<Style> {
        let mut style = Style::default();
        style.pixels = self.0;
        style.area = self.2.map(rect);
        style.theme = self.1.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(style)
    }
}

/// The synchrony, the noise and the seed of a [`RandomUpdate`].
#[derive(Clone, Copy, FromPyObject)]
pub struct Update(f64, f64, u64);

impl Update {
    const NONE: Self = Self(1.0, 0.0, 0);
}

fn rect((x, y, width, height): Area) -> Rect {
    Rect::new(x, y, width, height)
}

fn encoded(film: &Film, as_svg: bool, style: &Style) -> gliderlab::Result<Vec<u8>> {
    if as_svg { film.svg(style).map(String::into_bytes) } else { film.png(style) }
}

fn write_options(format: Option<&str>) -> Outcome<WriteOptions> {
    let mut options = WriteOptions::default();
    options.format = format.map(str::parse).transpose()?;
    Ok(options)
}

#[pyclass(frozen, module = "gliderlab._core")]
pub struct Pattern(PatternFile);

impl Pattern {
    fn read_with(
        py: Python,
        options: ReadArgs,
        make: impl FnOnce(&ReadOptions) -> gliderlab::Result<PatternFile> + Send,
    ) -> Outcome<Self> {
        let options = options.parse()?;
        Ok(Self(py.detach(|| make(&options))?))
    }

    fn universe(&self, Update(synchrony, noise, seed): Update, options: Options) -> Outcome<Universe> {
        let mut universe = self.0.clone().into_universe()?;
        universe.set_random_update(RandomUpdate::new(synchrony, noise, seed)?)?;
        universe.set_options(options)?;
        Ok(universe)
    }

    /// Other cells in the same world. The library refuses those that do not fit it.
    fn with_cells(&self, cells: gliderlab::Pattern) -> Outcome<Self> {
        let file = PatternFile::new(cells, self.0.rule().clone(), self.0.topology());
        let file = file.with_generation(self.0.generation().clone()).with_metadata(self.0.metadata().clone());
        file.clone().into_universe()?;
        Ok(Self(file))
    }

    fn cells_of<'a>(&self, other: &'a Self) -> Outcome<&'a gliderlab::Pattern> {
        if (self.0.rule(), self.0.topology()) != (other.0.rule(), other.0.topology()) {
            let both = format!("{} and {}", self.rule(), other.rule());
            return Err(invalid(format!("the patterns have different rules or grids: {both}")));
        }
        Ok(other.0.pattern())
    }
}

#[pymethods]
impl Pattern {
    #[staticmethod]
    fn load(py: Python, source: PathBuf, options: ReadArgs) -> Outcome<Self> {
        let options = options.parse()?;
        long_call(py, None, |progress| Ok(Self(PatternFile::load_with(source, &options, |done| progress.flow(done))?)))
    }

    #[staticmethod]
    fn read(py: Python, bytes: &[u8], options: ReadArgs) -> Outcome<Self> {
        Self::read_with(py, options, |options| PatternFile::read(bytes, options))
    }

    #[staticmethod]
    fn soup(py: Python, size: (u64, u64), density: f64, seed: u64, options: ReadArgs) -> Outcome<Self> {
        Self::read_with(py, options, |options| PatternFile::soup(size.0, size.1, density, seed, options))
    }

    #[staticmethod]
    fn from_matrix(py: Python, board: PyReadonlyArray2<u8>, options: ReadArgs) -> Outcome<Self> {
        let states = board.as_slice().map_err(PyErr::from)?;
        let width = board.shape()[1];
        Self::read_with(py, options, |options| PatternFile::from_matrix(states, width, options))
    }

    fn apply(&self, py: Python, options: ReadArgs) -> Outcome<Self> {
        let without_notes = self.with_cells(self.0.pattern().clone())?;
        Self::read_with(py, options, |options| without_notes.0.apply(options))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    /// The name, the author and the comments.
    fn metadata(&self) -> (Option<String>, Option<String>, Vec<String>) {
        let metadata = self.0.metadata().clone();
        (metadata.name, metadata.author, metadata.comments)
    }

    fn rule(&self) -> String {
        format!("{}{}", self.0.rule(), self.0.topology())
    }

    /// The rule without its grid, in a form that needs no file.
    fn portable_rule(&self) -> String {
        self.rule_definition().map_or_else(|| self.0.rule().to_string(), str::to_owned)
    }

    fn states(&self) -> u16 {
        self.0.rule().states()
    }

    fn rule_definition(&self) -> Option<&str> {
        self.0.rule().definition()
    }

    fn generation(&self) -> BigInt {
        self.0.generation().clone()
    }

    fn population(&self) -> BigInt {
        self.0.pattern().population()
    }

    fn bounds(&self) -> Option<Area> {
        self.0.pattern().bounds().as_ref().map(area_of)
    }

    fn background_alive(&self) -> Outcome<bool> {
        Ok(self.0.clone().into_universe()?.background_alive())
    }

    fn same_cells(&self, other: &Self) -> bool {
        self.0.pattern() == other.0.pattern()
    }

    fn get(&self, x: BigInt, y: BigInt) -> u8 {
        self.0.pattern().get(x, y)
    }

    fn cells(&self) -> Vec<(BigInt, BigInt, u8)> {
        self.0.pattern().cells().collect()
    }

    fn with_cell(&self, x: BigInt, y: BigInt, state: u8) -> Outcome<Self> {
        self.with_cells(self.0.pattern().with_cell(x, y, state)?)
    }

    fn shift(&self, dx: BigInt, dy: BigInt) -> Outcome<Self> {
        self.with_cells(self.0.pattern().shift(dx, dy)?)
    }

    fn turn(&self, quarter_turns: usize) -> Outcome<Self> {
        use Transform::*;
        let turn = [Identity, TurnClockwise, TurnHalf, TurnCounterclockwise][quarter_turns % 4];
        self.with_cells(self.0.pattern().transform(turn))
    }

    fn flip(&self, way: &str) -> Outcome<Self> {
        self.with_cells(self.0.pattern().transform(match way {
            "left-right" => Transform::FlipLeftRight,
            "top-bottom" => Transform::FlipTopBottom,
            "diagonal" => Transform::FlipDiagonal,
            "antidiagonal" => Transform::FlipAntidiagonal,
            _ => Err(invalid(format!("a flip is left-right, top-bottom, diagonal or antidiagonal, not {way:?}")))?,
        }))
    }

    fn crop(&self, area: Area) -> Outcome<Self> {
        self.with_cells(self.0.pattern().crop(&rect(area)))
    }

    fn union(&self, other: &Self) -> Outcome<Self> {
        self.with_cells(self.0.pattern().union(self.cells_of(other)?))
    }

    fn difference(&self, other: &Self) -> Outcome<Self> {
        self.with_cells(self.0.pattern().difference(self.cells_of(other)?))
    }

    fn intersection(&self, other: &Self) -> Outcome<Self> {
        self.with_cells(self.0.pattern().intersection(self.cells_of(other)?))
    }

    fn symmetric_difference(&self, other: &Self) -> Outcome<Self> {
        self.with_cells(self.0.pattern() ^ self.cells_of(other)?)
    }

    fn find(&self, py: Python, wanted: &Self) -> Outcome<Vec<Self>> {
        let found = py.detach(|| self.0.pattern().find(wanted.0.pattern(), self.0.rule()))?;
        found.into_iter().map(|cells| self.with_cells(cells)).collect()
    }

    fn replace(&self, py: Python, wanted: &Self, replacement: &Self) -> Outcome<Self> {
        self.with_cells(
            py.detach(|| self.0.pattern().replace(wanted.0.pattern(), replacement.0.pattern(), self.0.rule()))?,
        )
    }

    fn rewind(&self, py: Python, generations: u32) -> Outcome<Self> {
        self.with_cells(py.detach(|| self.0.pattern().rewind(generations, self.0.rule()))?)
    }

    fn advance(
        &self,
        py: Python,
        generations: BigInt,
        engine: &str,
        update: Update,
        budget: Budget,
        report: Report,
    ) -> Outcome<Self> {
        let mut options = budget.options();
        options.engine = engine.parse()?;
        long_call(py, report, |progress| {
            let mut universe = self.universe(update, options)?;
            universe.advance_with(generations, |reached| progress.flow(reached - self.0.generation()))?;
            Ok(Self(PatternFile::from_universe(&universe).with_metadata(self.0.metadata().clone())))
        })
    }

    /// `span` is the generations in all, and those from one frame to the next.
    fn record(
        &self,
        py: Python,
        span: (BigInt, BigInt),
        area: Option<Area>,
        is_lazy: bool,
        update: Update,
        budget: Budget,
    ) -> Outcome<Recording> {
        long_call(py, None, |progress| {
            let universe = self.universe(update, budget.options())?;
            Recording::new(universe, (&span.0, &span.1), area.map(rect), is_lazy, |done| progress.flow(done))
        })
    }

    /// The cells that an array of this pattern shows.
    fn array_area(&self) -> Area {
        area_of(&Rect::of_grid(self.0.topology(), &self.0.pattern().bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0))))
    }

    /// The cells of a matrix in this pattern's world, from the corner of its own array.
    fn with_matrix(&self, board: PyReadonlyArray2<u8>) -> Outcome<Self> {
        let [rows, columns] = [0, 1].map(|axis| board.shape()[axis]);
        let (x, y, width, height) = self.array_area();
        if self.0.topology().is_bounded() && (&height, &width) != (&rows.into(), &columns.into()) {
            return Err(invalid(format!(
                "the array has the shape ({rows}, {columns}), but the board has ({height}, {width})"
            )));
        } else if board.is_empty() {
            return self.with_cells(gliderlab::Pattern::default());
        }
        let mut options = ReadOptions::default();
        options.rule = Some(self.portable_rule());
        options.edges = Some(Edges::None);
        let matrix = PatternFile::from_matrix(board.as_slice().map_err(PyErr::from)?, columns, &options)?;
        self.with_cells(matrix.pattern().shift(x, y)?)
    }

    /// Another pattern's cells in this one's world.
    fn with_cells_of(&self, other: &Self) -> Outcome<Self> {
        self.with_cells(other.0.pattern().clone())
    }

    /// The answer as JSON and in words, and the notes on the folder of names.
    fn identify(
        &self,
        py: Python,
        limit: Option<u64>,
        names: Option<PathBuf>,
        budget: Budget,
        report: Report,
    ) -> Outcome<(String, String, Vec<String>)> {
        let mut options = IdentifyOptions::default();
        options.max_generations = limit;
        long_call(py, report, |progress| {
            options.names = names
                .map(|folder| Names::from_folder(folder, &ReadOptions::default()))
                .transpose()?
                .unwrap_or_default();
            let found =
                identify_with(&self.universe(Update::NONE, budget.options())?, &options, |done| progress.flow(done))?;
            Ok((found.to_json(), found.to_string(), options.names.notes().to_vec()))
        })
    }

    /// The picture, and each period with its colour.
    fn period_map(&self, py: Python, as_svg: bool, style: StyleArgs) -> Outcome<(Vec<u8>, Legend)> {
        let style = style.style()?;
        long_call(py, None, |progress| {
            let universe = self.universe(Update::NONE, Options::default())?;
            let film =
                Film::period_map(&identify_with(&universe, &IdentifyOptions::default(), |done| progress.flow(done))?)?;
            let legend = film.legend().iter().map(|(period, color)| (*period, color.to_string())).collect();
            Ok((encoded(&film, as_svg, &style)?, legend))
        })
    }

    /// The states row by row, and the width.
    fn to_matrix<'py>(
        &self,
        py: Python<'py>,
        area: Option<Area>,
        budget: Budget,
    ) -> Outcome<(Bound<'py, PyArray1<u8>>, usize)> {
        let (states, width) = py.detach(|| self.0.to_matrix(area.map(rect).as_ref(), budget.options().memory))?;
        Ok((states.into_pyarray(py), width))
    }

    /// The bytes and the notes.
    fn write(&self, py: Python, format: &str) -> Outcome<(Vec<u8>, Vec<String>)> {
        let options = write_options(Some(format))?;
        long_call(py, None, |progress| {
            LimitedBytes::gather(|out| self.0.write_with(out, &options, |done| progress.flow(done)))
        })
    }

    fn save(&self, py: Python, path: PathBuf, format: Option<&str>) -> Outcome<Vec<String>> {
        let options = write_options(format)?;
        long_call(py, None, |progress| Ok(self.0.save_with(path, &options, |done| progress.flow(done))?))
    }

    fn draw(&self, py: Python, as_svg: bool, style: StyleArgs) -> Outcome<Vec<u8>> {
        let film = Film::new(vec![self.0.pattern().clone()], self.0.rule().clone(), self.0.topology());
        let style = style.style()?;
        Ok(py.detach(|| encoded(&film, as_svg, &style))?)
    }

    /// Running the frames is the first half of the progress, and drawing them the second.
    #[allow(clippy::too_many_arguments, reason = "they are those of the call in Python")]
    fn animate(
        &self,
        py: Python,
        frames: u32,
        every: BigInt,
        fps: f64,
        style: StyleArgs,
        update: Update,
        report: Report,
    ) -> Outcome<(Vec<u8>, Vec<String>)> {
        let mut style = style.style()?;
        style.fps = fps;
        long_call(py, report, |progress| {
            let mut universe = self.universe(update, Options::default())?;
            let memory = universe.options().memory;
            let film = Film::record(&mut universe, frames, every, memory, |done| progress.flow(done / 2))?;
            let style = film.sharing_budget(style);
            let gif = film.gif(&style, |done| progress.flow(frames.midpoint(done)))?;
            Ok((gif, style.note_on_gif().into_iter().collect()))
        })
    }
}
