//! A rule that adds up a neighbourhood, and looks the total up.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::shape::Shape;
use crate::rule::{Capabilities, Fate, Neighborhood, Offset};
use crate::words::{counted, one_of};
use crate::{Error, Result};

/// Sorted runs that neither overlap nor touch.
pub(super) type Totals = Vec<RangeInclusive<i64>>;

/// The fields of a rule string.
pub(super) struct Fields {
    pub range: i64,
    pub states: u16,
    /// The `M` of the Larger than Life form. The HROT form has none.
    pub counts_center: Option<bool>,
    pub survival: Totals,
    pub birth: Totals,
    pub shape: Shape,
    pub state_weights: Option<Vec<u8>>,
}

pub(crate) struct RangeRule {
    fields: Fields,
    /// See [`Shape::center_correction`].
    center_correction: i32,
    /// The sums of the negative and of the positive weights.
    weight_sums: [i64; 2],
    heaviest_weight: i64,
    /// The offsets and their weights. They are listed on demand, as there can be a million and the kernel needs none.
    neighbors: OnceLock<(Vec<Offset>, Vec<i32>)>,
}

impl RangeRule {
    pub(super) fn new(fields: Fields) -> Result<Self> {
        let Fields { range, ref shape, .. } = fields;
        if range > shape.longest_range() {
            return Err(Error::limit(format!("the range of a {} is at most {}", shape.name(), shape.longest_range())));
        }
        if fields.state_weights.as_ref().is_some_and(|weights| weights.len() != usize::from(fields.states)) {
            return Err(Error::invalid(format!(
                "each of the {} states needs one hex digit as its weight",
                fields.states
            )));
        }
        let center_correction = shape.center_correction(range, fields.counts_center == Some(true));
        let mut rule =
            Self { fields, center_correction, weight_sums: [0; 2], heaviest_weight: 1, neighbors: OnceLock::new() };
        for offset in rule.square() {
            let weight = i64::from(rule.weight(offset));
            rule.weight_sums[usize::from(weight > 0)] += weight;
            rule.heaviest_weight = rule.heaviest_weight.max(weight);
        }
        let most = rule.possible_sums().end() + i64::from(center_correction);
        if let Some(run) = rule.fields.birth.iter().chain(&rule.fields.survival).find(|run| *run.end() > most) {
            return Err(Error::invalid(format!("this neighbourhood adds up to at most {most}, not {}", run.end())));
        }
        Ok(rule)
    }

    fn square(&self) -> impl Iterator<Item = Offset> + use<> {
        let reach = self.range();
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
    }

    pub fn shape(&self) -> &Shape {
        &self.fields.shape
    }

    /// A cell's *sum* is that of these weights times [`Self::state_weight`], over the square within range.
    #[inline]
    pub fn weight(&self, (x, y): Offset) -> i32 {
        self.fields.shape.weight(self.fields.range, x, y)
    }

    pub fn state_weight(&self, state: u8) -> u8 {
        self.state_weights().map_or(u8::from(state == 1), |weights| weights[usize::from(state)])
    }

    /// There are none if only state 1 counts.
    pub fn state_weights(&self) -> Option<&[u8]> {
        self.fields.state_weights.as_deref()
    }

    fn heaviest_state(&self) -> i64 {
        self.state_weights().and_then(|weights| weights.iter().copied().max()).unwrap_or(1).max(1).into()
    }

    pub fn possible_sums(&self) -> RangeInclusive<i64> {
        self.weight_sums[0] * self.heaviest_state()..=self.weight_sums[1] * self.heaviest_state()
    }

    /// No cell is born with fewer cells than this in range that are not dead.
    pub fn fewest_parents(&self) -> u32 {
        let least_sum = self.fields.birth.first().map_or(u32::MAX, |run| *run.start() as u32);
        if self.state_weight(0) > 0 {
            0
        } else {
            least_sum.div_ceil((self.heaviest_weight * self.heaviest_state()) as u32)
        }
    }

    /// The sums with which a dead or a live cell is alive next.
    pub fn sums_to_live(&self, is_alive: bool) -> impl Iterator<Item = RangeInclusive<i64>> {
        let correction = i64::from(is_alive) * i64::from(self.center_correction);
        self.totals(is_alive).iter().map(move |run| run.start() - correction..=run.end() - correction)
    }

    fn totals(&self, is_alive: bool) -> &Totals {
        if is_alive { &self.fields.survival } else { &self.fields.birth }
    }

    fn neighbors(&self) -> &(Vec<Offset>, Vec<i32>) {
        let weighted = || self.square().map(|offset| (offset, self.weight(offset)));
        self.neighbors.get_or_init(|| weighted().filter(|&(offset, weight)| offset != (0, 0) && weight != 0).collect())
    }

    /// The cell's sum with the centre's correction, which is what the lists for birth and survival hold.
    fn total(&self, state: u8, neighbors: &[u8]) -> i64 {
        let around = neighbors.iter().zip(&self.neighbors().1).map(|(&state, &weight)| (state, weight));
        let cells = around.chain([(state, self.weight((0, 0)))]);
        self.corrected(
            state,
            cells.map(|(state, weight)| i64::from(weight) * i64::from(self.state_weight(state))).sum(),
        )
    }

    fn corrected(&self, state: u8, sum: i64) -> i64 {
        sum + i64::from(state == 1) * i64::from(self.center_correction)
    }

    fn state_after(&self, state: u8, total: i64) -> u8 {
        match state {
            0 | 1 if self.totals(state == 1).iter().any(|run| run.contains(&total)) => 1,
            _ if state == 0 || u16::from(state) + 1 == self.fields.states => 0,
            _ => state + 1,
        }
    }

    fn condition_in_words(&self, is_alive: bool) -> String {
        let words = |run: &RangeInclusive<i64>| spell(run, " to ");
        match (one_of(&Vec::from_iter(self.totals(is_alive).iter().map(words))), is_alive) {
            (_, false) if self.fields.birth.is_empty() => "No cell is ever born.".into(),
            (_, true) if self.fields.survival.is_empty() => "No live cell survives.".into(),
            (totals, false) => format!("A dead cell is born with {totals}."),
            (totals, true) => format!("A live cell survives with {totals}."),
        }
    }
}

impl Capabilities for RangeRule {
    fn states(&self) -> u16 {
        self.fields.states
    }

    fn least_side_in_golly(&self) -> u64 {
        2 * self.range() as u64
    }

    fn offsets(&self) -> &[Offset] {
        &self.neighbors().0
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        self.state_after(state, self.total(state, neighbors))
    }

    fn describe(&self) -> String {
        let Fields { range, states, counts_center, ref shape, .. } = self.fields;
        let counting = match (shape.is_weighted(), counts_center) {
            (true, _) => "adds up the weights of the live cells",
            (false, Some(true)) => "counts the live cells, itself included,",
            (false, _) => "counts the other live cells",
        };
        let mut text = format!("Each cell {counting} in a {} of range {range}. ", shape.name());
        text += &[self.condition_in_words(false), self.condition_in_words(true)].join(" ");
        if states > 2 {
            text += &format!(
                " A cell that dies fades for {}, and cannot be born meanwhile.",
                counted(states - 2, "generation")
            );
        }
        text
    }

    fn range(&self) -> i64 {
        self.fields.shape.reach(self.fields.range)
    }

    fn flips_on_odd_cells(&self) -> bool {
        self.fields.shape.has_triangles()
    }

    fn next_uniform_state(&self, state: u8) -> u8 {
        let sum = self.weight_sums.iter().sum::<i64>() * i64::from(self.state_weight(state));
        self.state_after(state, self.corrected(state, sum))
    }

    fn is_live(&self, state: u8) -> bool {
        state == 1 || state > 1 && self.state_weight(state) > 0
    }

    fn neighborhood(&self) -> Neighborhood {
        if self.fields.shape.has_hexagons() { Neighborhood::Hexagonal } else { Neighborhood::Moore }
    }

    fn fate(&self, state: u8, neighbors: &[u8]) -> Fate {
        let total = self.total(state, neighbors);
        let survival = &self.fields.survival;
        match Fate::between(state == 1, self.state_after(state, total) == 1) {
            _ if state > 1 => Fate::Fades,
            Fate::Dies if survival.first().is_some_and(|run| total < *run.start()) => Fate::DiesOfLoneliness,
            Fate::Dies if survival.last().is_some_and(|run| total > *run.end()) => Fate::DiesOfOvercrowding,
            fate => fate,
        }
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        let total = self.total(state, neighbors);
        let count = match (self.fields.shape.is_weighted(), self.fields.counts_center == Some(true) && state == 1) {
            (true, _) => format!("a weighted total of {total}"),
            (false, true) => format!("{} in range, itself included", counted(total, "live cell")),
            (false, false) => counted(total, "live neighbour"),
        };
        match state {
            0 => format!("It is dead, with {count}. {}", self.condition_in_words(false)),
            1 => format!("It is alive, with {count}. {}", self.condition_in_words(true)),
            _ => {
                let left = counted(self.fields.states - u16::from(state), "generation");
                format!("It has died, and will be gone in {left}, whatever its neighbours.")
            }
        }
    }
}

fn spell(run: &RangeInclusive<i64>, between: &str) -> String {
    if run.start() == run.end() { run.start().to_string() } else { format!("{}{between}{}", run.start(), run.end()) }
}

impl fmt::Display for RangeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fields { range, states, counts_center, survival, birth, shape, .. } = &self.fields;
        write!(f, "R{range},C{}", if *states == 2 { 0 } else { *states })?;
        if let Some(middle) = counts_center {
            let [survival, birth] = [survival, birth].map(|runs| format!("{}..{}", runs[0].start(), runs[0].end()));
            return write!(f, ",M{},S{survival},B{birth},N{shape}", u8::from(*middle));
        }
        let list = |runs: &Totals| Vec::from_iter(runs.iter().map(|run| spell(run, "-"))).join(",");
        write!(f, ",S{},B{}", list(survival), list(birth))?;
        if *shape == Shape::Moore { Ok(()) } else { write!(f, ",N{shape}") }
    }
}
