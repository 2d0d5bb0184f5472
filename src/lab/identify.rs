//! The report on what the board holds, with the place of each object.

use std::cell::LazyCell;

use super::board::Board;
use super::budget::Budget;
use super::job::{Job, Output};
use super::piece::Piece;
use super::reply::{Answer, Body, PlacedObject, Report, TallyRow};
use super::request::TaskKind;
use super::wire::Area;
use super::words::{grouped, sentence, with_digits_grouped};
use crate::identify::identify_in_slices;
use crate::work::Progress;
use crate::{
    Edges, Identification, IdentifyOptions, Kind, Object, Pattern, PatternFile, ReadOptions, Rect, Tally, Transform,
    library,
};

/// More than any screen can label.
const MOST_OBJECTS: usize = 20_000;

/// Identifies the selected piece, or else the whole board.
pub fn job(board: &Board, selected: Option<Piece>, budget: &Budget) -> Job {
    let mut board = board.clone();
    let reading = budget.for_reading();
    let options = budget.for_analysis();
    Job::new(TaskKind::Identify, "Identifying", async move |listener| {
        if let Some(piece) = &selected {
            board.pattern = board.on_grid(&piece.wrapped(board.topology));
        }
        let mut universe = board.universe()?;
        universe.set_options(options)?;
        let tell = |&run: &u64| listener.report(format!("Identifying: {} generations", grouped(&run.into())), None);
        let found = identify_in_slices(&universe, &IdentifyOptions::default(), &mut Progress::new(tell)).await?;
        let name = found.name().or_else(|| name_in_library(&board, &reading));
        let report = report(&found, name, &board, selected.as_ref().map(|piece| &piece.area));
        Ok(Output::Answer(Answer::new(Body::Identified(report))))
    })
}

/// The name of the library's pattern that has these cells, in any place and any way round. Only a pattern that
/// repeats has a code by which to look its name up, and guns and methuselahs do not.
fn name_in_library(board: &Board, options: &ReadOptions) -> Option<&'static str> {
    use Transform::*;
    let at_origin = |cells: Pattern| cells.bounds().map(|bounds| cells.moved(&-bounds.x(), &-bounds.y()));
    let all = [
        Identity,
        TurnHalf,
        FlipDiagonal,
        FlipAntidiagonal,
        TurnClockwise,
        TurnCounterclockwise,
        FlipLeftRight,
        FlipTopBottom,
    ];
    // Of the square's symmetries, hexagons have only the first four.
    let symmetries = &all[..if board.is_hexagonal() { 4 } else { 8 }];
    // Moving a large board is slow, so it waits until the population matches.
    let own = LazyCell::new(|| at_origin(board.pattern.clone()));
    let is_same = |file: PatternFile| {
        (file.rule(), file.pattern().population()) == (&board.rule, board.pattern.population())
            && symmetries.iter().any(|&symmetry| at_origin(file.pattern().transform(symmetry)) == *own)
    };
    let entry = library::all().iter().find(|entry| PatternFile::parse(entry.id(), options).is_ok_and(is_same))?;
    Some(entry.name())
}

fn report(found: &Identification, name: Option<&str>, board: &Board, selection: Option<&Rect>) -> Report {
    let is_whole_board = selection.is_none();
    let objects = found.objects_at_start();
    let tally = Tally::of(objects);
    let is_in = |row: &Tally, object: &Object| row.apgcode() == object.apgcode() && row.label() == object.label();
    let row = |row: &Tally| {
        let detail = objects.iter().find(|object| is_in(row, object)).map(detail);
        TallyRow { name: row.label().into(), count: row.count(), detail }
    };
    let object = |object: &Object| {
        let (dx, dy) = object.displacement();
        let period = (object.name().is_some() && object.period() > 1).then(|| format!("p{}", object.period()));
        let label: Vec<String> = [Some(object.label()), period, object.speed()].into_iter().flatten().collect();
        let row = tally.iter().position(|row| is_in(row, object));
        let area = Area::of(object.bounds());
        PlacedObject { row, area, period: object.period(), dx, dy, label: label.join(" · ") }
    };
    let settled = found.lifespan() == Some(0) && found.objects() == tally;
    let settles_at =
        found.lifespan().filter(|&lifespan| is_whole_board && found.kind() == Kind::Settles && lifespan > 0);
    Report {
        title: match (name, found.kind()) {
            (Some(name), _) => sentence(name),
            (None, Kind::Settles) if settled => "Settled".into(),
            (None, kind) => sentence(kind),
        },
        summary: with_digits_grouped(&found.to_string()),
        apgcode: found.apgcode().map(str::to_owned),
        edition: board.origin.serial,
        selection: selection.map(Area::of),
        generation: board.generation.to_string(),
        lasting: settled && is_whole_board && board.topology.edges() != Edges::Twisted,
        settles_at: settles_at.map(|lifespan| (&board.generation + lifespan).to_string()),
        tally: Vec::from_iter(tally.iter().map(row)),
        objects: Vec::from_iter(objects.iter().take(MOST_OBJECTS).map(object)),
    }
}

fn detail(object: &Object) -> String {
    match (object.speed(), object.period()) {
        (Some(speed), period) => with_digits_grouped(&format!("period {period}, {speed}")),
        (None, 1) => "still".into(),
        (None, period) => with_digits_grouped(&format!("period {period}")),
    }
}
