//! The report on what the board holds, with the place of each object.

use crate::{BigInt, Edges, Identification, IdentifyOptions, Kind as Sort, Object, Rect, Tally, identify_with};
use serde_json::{Value, json};

use super::Lab;
use super::moment::Scene;
use super::protocol::{Answer, Asker, area_json};
use super::task::Kind;
use super::words::{grouped, sentence};

/// More than any screen can label.
const MOST_OBJECTS: usize = 20_000;

impl Lab {
    pub(super) fn identify(&mut self, area: Option<Rect>, asker: Asker) {
        let mut scene = self.scene().clone();
        let options = self.allowance.side_job();
        self.start(Kind::Identify, "Identifying", asker, move |ticket| {
            if let Some(area) = &area {
                scene.pattern = scene.pattern.crop(area);
            }
            let mut universe = scene.universe()?;
            universe.set_options(options)?;
            let progress = |run: u64| ticket.report(format!("Identifying: {} generations", grouped(&run.into())), None);
            let found = identify_with(&universe, &IdentifyOptions::default(), progress)?;
            Ok(Answer::new(report(&found, &scene, area.is_none()), Vec::new()))
        });
    }
}

fn report(found: &Identification, scene: &Scene, whole: bool) -> Value {
    let objects = found.objects_at_start();
    let tally = Tally::of(found.objects_at_start());
    let is_in = |row: &Tally, object: &Object| row.apgcode() == object.apgcode() && row.label() == object.label();
    let row = |row: &Tally| {
        let detail = objects.iter().find(|object| is_in(row, object)).map(detail);
        json!({"name": row.label(), "count": row.count(), "detail": detail})
    };
    let object = |object: &Object| {
        let (dx, dy) = object.displacement();
        let period = (object.name().is_some() && object.period() > 1).then(|| format!("p{}", object.period()));
        let label: Vec<String> = [Some(object.label()), period, object.speed()].into_iter().flatten().collect();
        json!({
            "row": tally.iter().position(|row| is_in(row, object)),
            "area": area_json(object.bounds()),
            "period": object.period(),
            "dx": dx,
            "dy": dy,
            "label": label.join(" · "),
        })
    };
    let settled = found.lifespan() == Some(0) && found.objects() == tally;
    let settles_at = found.lifespan().filter(|&lifespan| found.kind() == Sort::Settles && lifespan > 0);
    json!({
        "title": match (found.name(), found.kind()) {
            (Some(name), _) => sentence(name),
            (None, Sort::Settles) if settled => "Settled".into(),
            (None, kind) => sentence(kind),
        },
        "summary": found.to_string(),
        "apgcode": found.apgcode(),
        "edition": scene.origin.serial,
        "generation": scene.generation.to_string(),
        "lasting": settled && whole && scene.topology.edges() != Edges::Twisted,
        "settles_at": settles_at.filter(|_| whole).map(|lifespan| (&scene.generation + BigInt::from(lifespan)).to_string()),
        "tally": Value::from_iter(tally.iter().map(row)),
        "objects": Value::from_iter(objects.iter().take(MOST_OBJECTS).map(object)),
    })
}

fn detail(object: &Object) -> String {
    match (object.speed(), object.period()) {
        (Some(speed), period) => format!("period {period}, {speed}"),
        (None, 1) => "still".into(),
        (None, period) => format!("period {period}"),
    }
}
