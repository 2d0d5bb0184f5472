//! A sweep as an SVG picture: each measure over time, and complexity against density.

use std::collections::HashSet;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use super::plan::Setting;
use super::{Sweep, SweepPlan, SweepRow};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
/// A name, and how to read that value from a row.
type Quantity = (&'static str, fn(&SweepRow) -> f64);

const FONT: &str = "sans-serif";
const WIDTH: u32 = 1000;
const TITLE_HEIGHT: u32 = 44;
const PANEL_HEIGHT: u32 = 260;
const SCATTER_HEIGHT: u32 = 420;
const LEGEND_WIDTH: u32 = 330;
const LEGEND_LINE_HEIGHT: u32 = 27;
/// Up to this many generations each get a curve against the synchrony or the noise. Of more, only the last does.
const MOST_GENERATIONS_AS_CURVES: usize = 4;
/// The most points that a line needs at this size.
const LINE_POINTS: usize = 500;

const OTHERS: RGBColor = RGBColor(190, 190, 190);
const COLORS: [u32; 12] = [
    0x111111, 0x1f77b4, 0xff7f0e, 0x2ca02c, 0xd62728, 0x9467bd, 0x8c564b, 0xe377c2, 0x17becf, 0xbcbd22, 0x393b79,
    0x6f8f88,
];

const ACTIVITY: &str = "activity";
/// The last two are for a plan that measures damage.
const MEASURES: [Quantity; 6] = [
    ("density", |row| row.density.mean),
    (ACTIVITY, |row| row.activity.mean),
    ("mean information gain (bits)", |row| row.gain.mean),
    ("complexity (bits)", |row| row.complexity.mean),
    ("damage", |row| row.damage.map_or(0.0, |damage| damage.mean)),
    ("damage radius (cells)", |row| row.damage_radius.map_or(0.0, |radius| radius.mean)),
];
const GENERATION: Quantity = ("generation", |row| row.generation as f64);
const SYNCHRONY: Quantity = ("synchrony", |row| row.synchrony);
const NOISE: Quantity = ("noise", |row| row.noise);

/// The rows of one line, which gets a colour and a line in the legend.
struct Series {
    label: String,
    color: RGBColor,
    /// Over time, they are no more than a line needs, from the last generation back.
    rows: Vec<SweepRow>,
}

impl Sweep {
    /// An SVG picture of the results: complexity against density at the last generation, and above it, if there are
    /// several generations, each measure over time.
    ///
    /// Twelve series get a colour. If there are more, those are the most complex, and the rest are grey points.
    ///
    /// With several synchronies, or else several noises, the picture is of each measure against those.
    pub fn plot(&self) -> String {
        if self.plan.per_run {
            return self.with_runs_summed().plot();
        }
        let mut svg = String::new();
        let drawn = match (self.plan.synchronies.len(), self.plan.noises.len()) {
            (2.., _) => self.draw_against(SYNCHRONY, &mut svg),
            (_, 2..) => self.draw_against(NOISE, &mut svg),
            _ => self.draw(&mut svg),
        };
        drawn.expect("drawing into a string cannot fail");
        svg
    }

    fn with_runs_summed(&self) -> Self {
        let plan = SweepPlan { per_run: false, ..self.plan.clone() };
        let mut summed = Self { plan, done: self.done.clone(), groups: Default::default() };
        self.groups.iter().for_each(|(board, group)| summed.add(board / self.plan.runs, group.clone()));
        summed
    }

    fn measures(&self) -> &[Quantity] {
        &MEASURES[..if self.plan.damage { 6 } else { 4 }]
    }

    fn panels_height(&self) -> u32 {
        self.measures().len() as u32 / 2 * PANEL_HEIGHT
    }

    fn draw_panels(&self, area: &Area, x: Quantity, series: &[Series]) -> Drawn {
        let panels = area.split_evenly((self.measures().len() / 2, 2));
        panels.iter().zip(self.measures()).try_for_each(|(area, &measure)| draw_lines(area, x, measure, series))
    }

    /// A blank page with the title, and the part of it below that.
    fn page<'a>(&self, svg: &'a mut String, height: u32) -> Drawn<Area<'a>> {
        let page = SVGBackend::with_string(svg, (WIDTH, TITLE_HEIGHT + height)).into_drawing_area();
        page.fill(&WHITE)?;
        page.draw(&Text::new(self.title(), (20, 16), (FONT, 22)))?;
        Ok(page.margin(TITLE_HEIGHT, 0, 0, 0))
    }

    fn draw_against(&self, x: Quantity, svg: &mut String) -> Drawn {
        let generations = self.plan.generations.len();
        let drawn = if generations <= MOST_GENERATIONS_AS_CURVES { generations } else { 1 };
        let mut series: Vec<Series> = Vec::new();
        let mut is_complete = true;
        for &group in self.groups.keys() {
            let setting = self.plan.setting(group);
            for row in self.group_rows(group).rev().take(drawn) {
                let noise = if x.0 == SYNCHRONY.0 && self.plan.noises.len() > 1 {
                    format!(", noise {}", row.noise)
                } else {
                    "".into()
                };
                let label = format!("{}{noise}, at generation {}", self.label(setting), row.generation);
                let is_same_line = |line: &Series| line.label == label && line.rows[0].rule == row.rule;
                match series.iter().position(is_same_line) {
                    Some(known) => series[known].rows.push(row),
                    None if series.len() == COLORS.len() => is_complete = false,
                    None => series.push(Series { label, color: color(series.len()), rows: vec![row] }),
                }
            }
        }
        series.iter_mut().for_each(|line| line.rows.sort_by(|a, b| x.1(a).total_cmp(&x.1(b))));
        let page = self.page(svg, self.panels_height() + (series.len() as u32 + 2) * LEGEND_LINE_HEIGHT)?;
        let (panels, legend) = page.split_vertically(self.panels_height());
        self.draw_panels(&panels, x, &series)?;
        draw_legend(&legend.margin(0, 0, 64, 0), &series, (!is_complete).then(|| "the others are not drawn".into()))?;
        page.present()
    }

    fn draw(&self, svg: &mut String) -> Drawn {
        let last_point = |group| self.group_rows(group).next_back().as_ref().map(position).unwrap_or_default();
        let ends: Vec<_> = self.groups.keys().map(|&group| (group, last_point(group))).collect();
        let series = self.featured(&ends);
        let timelines_height = if self.plan.generations.len() > 1 { self.panels_height() } else { 0 };
        let page = self.page(svg, timelines_height + SCATTER_HEIGHT)?;
        let (upper, lower) = page.split_vertically(timelines_height);
        if timelines_height > 0 {
            self.draw_panels(&upper, GENERATION, &series)?;
        }
        let (scatter, legend) = lower.split_horizontally(WIDTH - LEGEND_WIDTH);
        let points: Vec<_> = ends.into_iter().map(|(_, point)| point).collect();
        draw_scatter(&scatter, self.plan.generations[self.plan.generations.len() - 1], &points, &series)?;
        let others = points.len() - series.len();
        draw_legend(&legend, &series, (others > 0).then(|| format!("{others} others, less complex")))?;
        page.present()
    }

    fn title(&self) -> String {
        let fixed = |name: &str, values: &[f64], default: Option<f64>| match *values {
            [value] if Some(value) != default => format!(", {name} {value}"),
            _ => String::new(),
        };
        let soups = fixed("from density", &self.plan.densities, None)
            + &fixed("synchrony", &self.plan.synchronies, Some(1.0))
            + &fixed("noise", &self.plan.noises, Some(0.0));
        let unfinished = if self.done() < self.total() { " (unfinished)" } else { "" };
        let runs = if self.plan.runs == 1 { "One run".into() } else { format!("Mean of {} runs", self.plan.runs) };
        format!("{runs} on {}{soups}{unfinished}", self.plan.topology.describe())
    }

    fn featured(&self, ends: &[(u64, (f64, f64))]) -> Vec<Series> {
        let mut chosen = ends.to_vec();
        if chosen.len() > COLORS.len() {
            chosen.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
        }
        let series = |(number, (group, _)): (usize, (u64, _))| {
            let rows = self.group_rows(group).rev().step_by(self.plan.generations.len().div_ceil(LINE_POINTS));
            Series { label: self.label(self.plan.setting(group)), color: color(number), rows: rows.collect() }
        };
        chosen.into_iter().take(COLORS.len()).enumerate().map(series).collect()
    }

    fn label(&self, Setting { rule, density, .. }: Setting) -> String {
        let rule = self.plan.rules.rule(rule);
        let mut label = format!("{:.20}", rule.to_string());
        label += if label.len() < rule.to_string().len() { "…" } else { "" };
        match rule.name() {
            _ if self.plan.densities.len() > 1 => label += &format!(" from {density}"),
            Some(name) => label += &format!(" ({name})"),
            None => {}
        }
        label
    }
}

fn color(number: usize) -> RGBColor {
    let [_, red, green, blue] = COLORS[number].to_be_bytes();
    RGBColor(red, green, blue)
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

fn draw_lines(area: &Area, (x_name, x): Quantity, (name, measure): Quantity, series: &[Series]) -> Drawn {
    let rows = || series.iter().flat_map(|series| &series.rows);
    let is_over_time = x_name == GENERATION.0;
    let end = rows().map(x).reduce(f64::max).unwrap_or(1.0);
    let start = rows().map(x).reduce(f64::min).filter(|&start| !is_over_time && start < end).unwrap_or(0.0);
    let mut chart = axes(area, (x_name, start..end), (name, span(rows().map(measure))))?;
    for Series { color, rows, .. } in series {
        // Generation 0 has no step behind it, and so no activity.
        let measured = rows.iter().filter(|row| row.generation > 0 || name != ACTIVITY);
        let line: Vec<_> = measured.map(|row| (x(row), measure(row))).collect();
        if !is_over_time {
            chart.draw_series(line.iter().map(|&point| Circle::new(point, 3, color.filled())))?;
        }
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

fn draw_legend(area: &Area, series: &[Series], others: Option<String>) -> Drawn {
    let rest = others.map(|label| (label, OTHERS));
    let entries = series.iter().map(|it| (it.label.clone(), it.color)).chain(rest);
    for ((label, color), y) in entries.zip((24..).step_by(LEGEND_LINE_HEIGHT as usize)) {
        area.draw(&Circle::new((12, y), 6, color.filled()))?;
        area.draw(&Text::new(label, (28, y - 6), (FONT, 17)))?;
    }
    Ok(())
}
