//! The graphs of a timeline, for drawing and as CSV.

use num_traits::ToPrimitive;
use serde::Serialize;

use super::graph_thinning::{SERIES, extremes};
use super::keyframe::GraphPoint;
use super::timeline::Timeline;

/// Up to this many points are all plotted. More are thinned to the extremes of so many stretches.
const MOST_PLOTTED: usize = 800;
const STRETCHES: u32 = 256;

/// What was not measured is `None`.
type Column = Vec<Option<f64>>;

#[derive(Serialize)]
pub struct Graph {
    first_generation: String,
    last_generation: String,
    /// Counted from the first, as floating point could not tell far generations apart.
    generation: Column,
    population: Column,
    births: Column,
    deaths: Column,
    density: Column,
    complexity: Column,
}

/// The graph up to the present, rounded and thinned for drawing.
pub fn plot(timeline: &Timeline) -> Graph {
    let past = timeline.past_points();
    let mut points = if past.len() <= MOST_PLOTTED { past.to_vec() } else { extremes(past, STRETCHES) };
    points.push(timeline.present().point.clone());
    let column = |value: fn(&GraphPoint) -> Option<f64>| Vec::from_iter(points.iter().map(|point| value(point)));
    let [population, births, deaths, density, complexity] = SERIES.map(column);
    let first = &points[0].generation;
    Graph {
        first_generation: first.to_string(),
        last_generation: timeline.present().generation().to_string(),
        generation: points.iter().map(|point| (&point.generation - first).to_f64()).collect(),
        population,
        births,
        deaths,
        density,
        complexity,
    }
}

/// The graph up to the present, exactly. What was not measured is left blank.
pub fn csv(timeline: &Timeline) -> String {
    let row = |GraphPoint { generation, population, turnover, measures }: &GraphPoint| {
        let turnover = turnover.as_ref().map_or(",".into(), |seen| format!("{},{}", seen.births, seen.deaths));
        let measures = measures.map_or(",".into(), |seen| format!("{},{}", seen.density, seen.complexity));
        format!("{generation},{population},{turnover},{measures}\n")
    };
    let header = "generation,population,births,deaths,density,complexity\n".to_owned();
    let points = timeline.past_points().iter().chain([&timeline.present().point]);
    std::iter::once(header).chain(points.map(|point| row(point))).collect()
}
