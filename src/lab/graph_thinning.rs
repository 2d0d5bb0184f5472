//! Thinning a graph without hiding its peaks and troughs.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::keyframe::GraphPoint;

/// Population, births, deaths, density and complexity. What was not measured is `None`.
pub const SERIES: [fn(&GraphPoint) -> Option<f64>; 5] = [
    |point| point.population.to_f64(),
    |point| point.turnover.as_ref()?.births.to_f64(),
    |point| point.turnover.as_ref()?.deaths.to_f64(),
    |point| Some(point.measures?.density),
    |point| Some(point.measures?.complexity),
];

/// Cuts the generations into equal stretches, up to about `most_stretches`, and keeps the first point of each, and
/// those at which some series is least or greatest.
pub fn extremes(points: &[Arc<GraphPoint>], most_stretches: u32) -> Vec<Arc<GraphPoint>> {
    let Some((first, last)) = points.first().zip(points.last()) else { return Vec::new() };
    // Stretches that start on multiples of a power of two stay where they are as the graph grows.
    let level = ((&last.generation - &first.generation) / most_stretches).bits();
    let mut kept = Vec::new();
    let mut rest = points;
    while let Some(first) = rest.first() {
        let end = ((&first.generation >> level) + 1u8) << level;
        let (stretch, later) = rest.split_at(rest.partition_point(|point| point.generation < end));
        let mut places = vec![0];
        for series in SERIES {
            let values = stretch.iter().enumerate().filter_map(|(place, point)| Some((place, series(point)?)));
            let by_value = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
            let ends = [values.clone().min_by(by_value), values.max_by(by_value)];
            places.extend(ends.into_iter().flatten().map(|(place, _)| place));
        }
        places.sort_unstable();
        places.dedup();
        kept.extend(places.into_iter().map(|place| stretch[place].clone()));
        rest = later;
    }
    kept
}
