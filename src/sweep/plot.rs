//! A sweep as an SVG picture: each measure over time, and complexity against density.

use std::collections::HashSet;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::{Statistic, Sweep, SweepRow};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Measure = fn(&SweepRow) -> Statistic;

const FONT: &str = "sans-serif";
const WIDTH: u32 = 1000;
const TITLE_HEIGHT: u32 = 44;
const TIMELINES_HEIGHT: u32 = 520;
const SCATTER_HEIGHT: u32 = 420;
const LEGEND_WIDTH: u32 = 330;
/// The most points that a line needs at this size.
const LINE_POINTS: usize = 500;

const OTHERS: RGBColor = RGBColor(190, 190, 190);
const COLORS: [u32; 12] = [
    0x111111, 0x1f77b4, 0xff7f0e, 0x2ca02c, 0xd62728, 0x9467bd, 0x8c564b, 0xe377c2, 0x17becf, 0xbcbd22, 0x393b79,
    0x6f8f88,
];

const ACTIVITY: &str = "activity";
const TIMELINES: [(&str, Measure); 4] = [
    ("density", |row| row.density),
    (ACTIVITY, |row| row.activity),
    ("mean information gain (bits)", |row| row.gain),
    ("complexity (bits)", |row| row.complexity),
];

/// One rule from one density, which gets a colour and a line in the legend.
struct Series {
    label: String,
    color: RGBColor,
    /// No more than a line needs, from the last generation back.
    rows: Vec<SweepRow>,
}

impl Sweep {
    /// An SVG picture of the results: complexity against density at the last generation, and above it, if there are
    /// several generations, each measure over time.
    ///
    /// Twelve series get a colour. If there are more, those are the most complex, and the rest are grey points.
    pub fn plot(&self) -> String {
        let mut svg = String::new();
        self.draw(&mut svg).expect("drawing into a string cannot fail");
        svg
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let last_point = |group| self.group_rows(group).next_back().as_ref().map(position).unwrap_or_default();
        let ends: Vec<_> = self.groups.keys().map(|&group| (group, last_point(group))).collect();
        let series = self.featured(&ends);
        let timelines_height = if self.plan.generations.len() > 1 { TIMELINES_HEIGHT } else { 0 };
        let size = (WIDTH, TITLE_HEIGHT + timelines_height + SCATTER_HEIGHT);
        let page = SVGBackend::with_string(svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        page.draw(&Text::new(self.title(), (20, 16), (FONT, 22)))?;
        let (upper, lower) = page.margin(TITLE_HEIGHT, 0, 0, 0).split_vertically(timelines_height);
        if timelines_height > 0 {
            for (area, (name, measure)) in upper.split_evenly((2, 2)).iter().zip(TIMELINES) {
                draw_timeline(area, name, measure, &series)?;
            }
        }
        let (scatter, legend) = lower.split_horizontally(WIDTH - LEGEND_WIDTH);
        let points: Vec<_> = ends.into_iter().map(|(_, point)| point).collect();
        draw_scatter(&scatter, self.plan.generations[self.plan.generations.len() - 1], &points, &series)?;
        draw_legend(&legend, &series, points.len() - series.len())?;
        page.present()
    }

    fn title(&self) -> String {
        let soups = match self.plan.densities.as_slice() {
            [density] => format!(", from density {density}"),
            _ => String::new(),
        };
        let unfinished = if self.done() < self.total() { " (unfinished)" } else { "" };
        let runs = if self.plan.runs == 1 { "One run".into() } else { format!("Mean of {} runs", self.plan.runs) };
        format!("{runs} on {}{soups}{unfinished}", self.plan.topology.describe())
    }

    fn featured(&self, ends: &[(u64, (f64, f64))]) -> Vec<Series> {
        let mut chosen = ends.to_vec();
        if chosen.len() > COLORS.len() {
            chosen.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        }
        let series = |((group, _), color): ((u64, _), u32)| {
            let (rule, density) = self.plan.group(group);
            let rule = self.plan.rules.rule(rule);
            let mut label = format!("{:.20}", rule.to_string());
            label += if label.len() < rule.to_string().len() { "…" } else { "" };
            match rule.name() {
                _ if self.plan.densities.len() > 1 => label += &format!(" from {density}"),
                Some(name) => label += &format!(" ({name})"),
                None => {}
            }
            let [_, red, green, blue] = color.to_be_bytes();
            let rows = self.group_rows(group).rev().step_by(self.plan.generations.len().div_ceil(LINE_POINTS));
            Series { label, color: RGBColor(red, green, blue), rows: rows.collect() }
        };
        chosen.into_iter().zip(COLORS).map(series).collect()
    }
}

fn position(row: &SweepRow) -> (f64, f64) {
    (row.density.mean, row.complexity.mean)
}

/// A range that holds 0 and all the values, with a little room above.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let (low, high) = values.fold((0.0f64, 0.001f64), |(low, high), value| (low.min(value), high.max(value)));
    // A value that is below 0 only by noise should not move the axis.
    (if -low > 0.02 * high { 1.1 * low } else { 0.0 })..1.08 * high
}

fn axes<'a, 'b>(area: &'a Area<'b>, x: (&str, Range<f64>), y: (&str, Range<f64>)) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(10).margin_right(28).x_label_area_size(42).y_label_area_size(64);
    let mut chart = builder.build_cartesian_2d(x.1, y.1)?;
    let tidy = |value: &f64| ((value * 1e6).round() / 1e6 + 0.0).to_string();
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x.0).y_desc(y.0).x_labels(7).y_labels(7).x_label_formatter(&tidy).y_label_formatter(&tidy);
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.08)).label_style((FONT, 15)).axis_desc_style((FONT, 17));
    mesh.draw()?;
    Ok(chart)
}

fn draw_timeline(area: &Area, name: &str, measure: Measure, series: &[Series]) -> Drawn {
    let rows = || series.iter().flat_map(|series| &series.rows);
    let end = rows().map(|row| row.generation).max().unwrap_or(1) as f64;
    let mut chart = axes(area, ("generation", 0.0..end), (name, span(rows().map(|row| measure(row).mean))))?;
    for Series { color, rows, .. } in series {
        // Generation 0 has no step behind it, and so no activity.
        let measured = rows.iter().filter(|row| row.generation > 0 || name != ACTIVITY);
        let line: Vec<_> = measured.map(|row| (row.generation as f64, measure(row).mean)).collect();
        chart.draw_series([PathElement::new(line, color.stroke_width(2))])?;
    }
    Ok(())
}

fn draw_scatter(area: &Area, generation: u64, points: &[(f64, f64)], series: &[Series]) -> Drawn {
    let x = (&*format!("density at generation {generation}"), span(points.iter().map(|point| point.0)));
    let mut chart = axes(area, x, ("complexity (bits)", span(points.iter().map(|point| point.1))))?;
    if points.len() > series.len() {
        // Points that fall on one another are drawn once, which bounds the size of the file.
        let mut taken = HashSet::new();
        let spot = |point| chart.backend_coord(point);
        let apart: Vec<_> =
            points.iter().filter(|point| taken.insert((spot(point).0 / 3, spot(point).1 / 3))).collect();
        chart.draw_series(apart.into_iter().map(|&point| Circle::new(point, 2, OTHERS.filled())))?;
    }
    let marks = series.iter().filter_map(|it| Some(Circle::new(position(it.rows.first()?), 6, it.color.filled())));
    chart.draw_series(marks).map(drop)
}

fn draw_legend(area: &Area, series: &[Series], others: usize) -> Drawn {
    let rest = (others > 0).then(|| (format!("{others} others, less complex"), OTHERS));
    let entries = series.iter().map(|it| (it.label.clone(), it.color)).chain(rest);
    for ((label, color), y) in entries.zip((24..).step_by(27)) {
        area.draw(&Circle::new((12, y), 6, color.filled()))?;
        area.draw(&Text::new(label, (28, y - 6), (FONT, 17)))?;
    }
    Ok(())
}
