//! What is measured of each generation, for the graphs and their CSV.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{BigInt, Measures, Meter, Topology, Turnover};
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use super::moment::Scene;
use super::timeline::Timeline;

/// Larger boards are measured for complexity only while the graphs are open.
const ALWAYS_MEASURED: u64 = 1 << 17;
const MOST_PLOTTED: usize = 400;

#[derive(Clone)]
pub struct Point {
    pub generation: BigInt,
    pub population: BigInt,
    /// The births and deaths that led here from the generation before, if that was seen.
    pub turnover: Option<Turnover>,
    pub measures: Option<Measures>,
}

impl Point {
    pub fn of(scene: &Scene, watched: bool) -> Self {
        let cells = scene.topology.width().zip(scene.topology.height()).map(|(width, height)| width * height);
        let meter = cells.filter(|&cells| watched || cells <= ALWAYS_MEASURED).and_then(|_| meter(scene.topology));
        Self {
            generation: scene.generation.clone(),
            population: scene.pattern.population(),
            turnover: None,
            measures: meter.map(|meter| meter.measure(&scene.pattern)),
        }
    }
}

/// A meter takes milliseconds to make, so the latest few are kept.
fn meter(grid: Topology) -> Option<Arc<Meter>> {
    static KEPT: Mutex<Vec<(Topology, Arc<Meter>)>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.iter().all(|(known, _)| *known != grid) {
        kept.insert(0, (grid, Arc::new(Meter::new(grid).ok()?)));
        kept.truncate(4);
    }
    kept.iter().find(|(known, _)| *known == grid).map(|(_, meter)| meter.clone())
}

/// The graph up to the present, rounded and thinned for drawing.
pub fn plot(timeline: &Timeline) -> Value {
    let last = timeline.points().count() - 1;
    // An odd spacing shows both phases of the commonest oscillators.
    let spacing = (last / MOST_PLOTTED + 1).next_power_of_two() | 1;
    let plotted = timeline.points().enumerate().filter(|(place, _)| place % spacing == 0 || *place == last);
    let points: Vec<&Point> = plotted.map(|(_, point)| point).collect();
    let column = |value: fn(&Point) -> Option<f64>| Value::from_iter(points.iter().map(|point| value(point)));
    json!({
        "generation": column(|point| point.generation.to_f64()),
        "population": column(|point| point.population.to_f64()),
        "births": column(|point| point.turnover.as_ref()?.births.to_f64()),
        "deaths": column(|point| point.turnover.as_ref()?.deaths.to_f64()),
        "density": column(|point| Some(point.measures?.density)),
        "complexity": column(|point| Some(point.measures?.complexity)),
    })
}

/// The graph up to the present, exactly. What was not measured is left blank.
pub fn csv(timeline: &Timeline) -> String {
    let row = |Point { generation, population, turnover, measures }: &Point| {
        let turnover = turnover.as_ref().map_or(",".into(), |seen| format!("{},{}", seen.births, seen.deaths));
        let measures = measures.map_or(",".into(), |seen| format!("{},{}", seen.density, seen.complexity));
        format!("{generation},{population},{turnover},{measures}\n")
    };
    let header = "generation,population,births,deaths,density,complexity\n".to_owned();
    std::iter::once(header).chain(timeline.points().map(row)).collect()
}
