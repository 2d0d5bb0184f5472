//! The graphs of a timeline, for drawing and as CSV.

use num_traits::ToPrimitive;
use serde::Serialize;

use super::keyframe::GraphPoint;
use super::timeline::Timeline;

const MOST_PLOTTED: usize = 400;

/// What was not measured is `None`.
type Column = Vec<Option<f64>>;

#[derive(Serialize)]
pub struct Graph {
    generation: Column,
    population: Column,
    births: Column,
    deaths: Column,
    density: Column,
    complexity: Column,
}

/// The graph up to the present, rounded and thinned for drawing.
pub fn plot(timeline: &Timeline) -> Graph {
    let last = timeline.points().count() - 1;
    // An odd spacing shows both phases of the commonest oscillators.
    let spacing = (last / MOST_PLOTTED + 1).next_power_of_two() | 1;
    let plotted = timeline.points().enumerate().filter(|(place, _)| place % spacing == 0 || *place == last);
    let points: Vec<&GraphPoint> = plotted.map(|(_, point)| point).collect();
    let column = |value: fn(&GraphPoint) -> Option<f64>| Vec::from_iter(points.iter().map(|point| value(point)));
    Graph {
        generation: column(|point| point.generation.to_f64()),
        population: column(|point| point.population.to_f64()),
        births: column(|point| point.turnover.as_ref()?.births.to_f64()),
        deaths: column(|point| point.turnover.as_ref()?.deaths.to_f64()),
        density: column(|point| Some(point.measures?.density)),
        complexity: column(|point| Some(point.measures?.complexity)),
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
    std::iter::once(header).chain(timeline.points().map(row)).collect()
}
