//! The report on what the board holds, with the place of each object.

use super::board::Board;
use super::budget::Budget;
use super::job::{Job, Output};
use super::piece::Piece;
use super::reply::{Answer, Body, PeriodRow, PlacedObject, Report, TallyRow};
use super::request::TaskKind;
use super::wire::Area;
use super::words::{grouped, sentence, with_digits_grouped};
use crate::identify::identify_in_slices;
use crate::render::{Color, Film, Style};
use crate::work::Progress;
use crate::{Edges, Growth, Identification, IdentifyOptions, Kind, Object, Pattern, Rect, Tally};

/// More than any screen can label.
const MOST_OBJECTS: usize = 20_000;
const MAP_PIXELS: u32 = 540;

/// Identifies the selected piece, or else the whole board.
pub fn job(board: &Board, selected: Option<Piece>, budget: &Budget) -> Job {
    let mut board = board.clone();
    let options = budget.for_analysis();
    Job::new(TaskKind::Identify, "Identifying", async move |listener| {
        if let Some(piece) = &selected {
            board.pattern = board.on_grid(&piece.wrapped(board.topology));
        }
        let mut universe = board.universe()?;
        universe.set_options(options)?;
        let tell = |&run: &u64| listener.report(format!("Identifying: {} generations", grouped(&run.into())), None);
        let found = identify_in_slices(&universe, &IdentifyOptions::default(), &mut Progress::new(tell)).await?;
        let (bytes, periods) = period_map(&found, universe.options().memory).unwrap_or_default();
        let report = report(&found, periods, &board, selected.as_ref().map(|piece| &piece.area));
        Ok(Output::Answer(Answer { bytes, ..Answer::new(Body::Identified(Box::new(report))) }))
    })
}

/// The period map as a PNG file, and its legend. A map that is too large to draw is left out.
fn period_map(found: &Identification, memory: u64) -> Option<(Vec<u8>, Vec<PeriodRow>)> {
    let film = Film::period_map(found).ok().filter(|_| found.kind() == Kind::Oscillator)?;
    let png = film.png(&Style { pixels: MAP_PIXELS, memory, ..Style::default() }).ok()?;
    let row = |(&(period, color), (_, cells)): (&(u64, Color), &(u64, Pattern))| PeriodRow {
        period,
        colour: color.to_string(),
        cells: cells.population().to_string(),
    };
    Some((png, film.legend().iter().zip(found.statistics()?.period_map().iter().rev()).map(row).collect()))
}

fn report(found: &Identification, periods: Vec<PeriodRow>, board: &Board, selection: Option<&Rect>) -> Report {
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
        title: match (found.name(), found.kind()) {
            (Some(name), _) => sentence(name),
            (None, kind @ Kind::Growth) => match found.growth() {
                Some(class @ (Growth::Puffer | Growth::Rake | Growth::Wickstretcher)) => sentence(class),
                _ => sentence(kind),
            },
            (None, Kind::Settles) if settled => "Settled".into(),
            (None, kind) => sentence(kind),
        },
        summary: with_digits_grouped(&found.to_string()),
        apgcode: found.apgcode().map(str::to_owned),
        figures: found.statistics().map(|statistics| statistics.in_words()).unwrap_or_default(),
        periods,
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
