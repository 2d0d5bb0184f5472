//! The report on what the board holds, with the place of each object.

use super::board::Board;
use super::budget::Budget;
use super::job::{Job, Output};
use super::reply::{Answer, Body, PlacedObject, Report, TallyRow};
use super::request::TaskKind;
use super::wire::Area;
use super::words::{grouped, sentence};
use crate::identify::identify_in_slices;
use crate::work::Progress;
use crate::{Edges, Identification, IdentifyOptions, Kind, Object, Rect, Tally};

/// More than any screen can label.
const MOST_OBJECTS: usize = 20_000;

pub fn job(board: &Board, area: Option<Rect>, budget: &Budget) -> Job {
    let mut board = board.clone();
    let options = budget.for_analysis();
    Job::new(TaskKind::Identify, "Identifying", async move |listener| {
        if let Some(area) = &area {
            board.pattern = board.pattern.crop(area);
        }
        let mut universe = board.universe()?;
        universe.set_options(options)?;
        let tell = |&run: &u64| listener.report(format!("Identifying: {} generations", grouped(&run.into())), None);
        let found = identify_in_slices(&universe, &IdentifyOptions::default(), &mut Progress::new(tell)).await?;
        Ok(Output::Answer(Answer::new(Body::Identified(report(&found, &board, area.is_none())))))
    })
}

fn report(found: &Identification, board: &Board, is_whole_board: bool) -> Report {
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
            (None, Kind::Settles) if settled => "Settled".into(),
            (None, kind) => sentence(kind),
        },
        summary: found.to_string(),
        apgcode: found.apgcode().map(str::to_owned),
        edition: board.origin.serial,
        generation: board.generation.to_string(),
        lasting: settled && is_whole_board && board.topology.edges() != Edges::Twisted,
        settles_at: settles_at.map(|lifespan| (&board.generation + lifespan).to_string()),
        tally: Vec::from_iter(tally.iter().map(row)),
        objects: Vec::from_iter(objects.iter().take(MOST_OBJECTS).map(object)),
    }
}

fn detail(object: &Object) -> String {
    match (object.speed(), object.period()) {
        (Some(speed), period) => format!("period {period}, {speed}"),
        (None, 1) => "still".into(),
        (None, period) => format!("period {period}"),
    }
}
