//! Rules side by side: live thumbnails of those one toggle away, and sweeps.

use super::budget::Budget;
use super::job::{Job, Output};
use super::reply::{Answer, Body, NearbyRule, Outcome, Refusal, SweptRule};
use super::request::TaskKind;
use super::state::Lab;
use super::words::with_digits_grouped;
use crate::render::{Raster, Window};
use crate::rule::RuleSearch;
use crate::work::{Progress, ShardedJob};
use crate::{Options, Pattern, Rule, RuleSet, Sweep, SweepPlan, SweepRow, Topology, Universe};

/// The side of a thumbnail's torus, in cells.
const SIDE: u32 = 48;
const CORNER: i32 = -(SIDE as i32) / 2;

/// The board and the time of Peña and Sayama's comparison of rules.
const SWEPT_SIDE: u64 = 50;
const SWEPT_GENERATIONS: u64 = 2000;
const SWEPT_RUNS: u64 = 200;
const MOST_SWEPT: usize = 200;

/// The rule with birth, or survival, on one count switched over.
pub fn toggled(rule: &Rule, birth: bool, count: u8) -> Outcome<Rule> {
    let (births, survivals) = rule.counts().ok_or("this rule is more than a choice of counts from 0 to 8")?;
    let bit = 1 << count.min(15);
    let (births, survivals) = if birth { (births ^ bit, survivals) } else { (births, survivals ^ bit) };
    Ok(Rule::from_counts(rule.neighborhood(), births, survivals, rule.states())?)
}

impl Lab {
    pub(super) fn explore(&mut self, density: f64, seed: u64) -> Outcome {
        let own = &self.board().rule;
        let mut rules = vec![("This rule".to_owned(), own.clone())];
        if let Some((births, survivals)) = own.counts() {
            for (birth, letter, mask) in [(true, 'B', births), (false, 'S', survivals)] {
                rules.extend((0..=8).filter_map(|count| {
                    let sign = if mask >> count & 1 == 1 { '−' } else { '+' };
                    Some((format!("{sign}{letter}{count}"), toggled(own, birth, count).ok()?))
                }));
            }
        }
        let soup =
            Pattern::soup(SIDE.into(), SIDE.into(), density, seed, self.budget.quarter())?.shift(CORNER, CORNER)?;
        let start = |(_, rule): &(String, Rule)| {
            let mut universe = Universe::new(soup.clone(), rule.clone(), Topology::torus(SIDE.into(), SIDE.into())?)?;
            let options = Options { threads: 1, memory: self.budget.quarter(), ..Options::default() };
            universe.set_options(options).map(|()| universe)
        };
        self.thumbnails = rules.iter().map(start).collect::<crate::Result<_>>()?;
        let describe =
            |(change, rule): (String, Rule)| NearbyRule { change, rule: rule.to_string(), name: rule.name() };
        Ok(Answer::new(Body::NearbyRules { side: SIDE, neighbours: rules.into_iter().map(describe).collect() }))
    }

    /// Moves every thumbnail on, and gives their samples end to end.
    pub(super) fn advance_thumbnails(&mut self, generations: u8) -> Outcome {
        if self.thumbnails.is_empty() {
            return Err(Refusal::Cancelled);
        }
        let window = Window::new(CORNER, CORNER, 0, SIDE, SIDE)?;
        let mut bytes = Vec::new();
        for universe in &mut self.thumbnails {
            // Under B0 the odd generations are the flashes.
            let even_only = universe.rule().births_from_nothing();
            universe.advance(u32::from(generations).next_multiple_of(if even_only { 2 } else { 1 }))?;
            let all = universe.pattern();
            let live = (1..=all.max_state()).filter(|&state| universe.rule().capabilities().is_live(state));
            let live = live.fold(Pattern::default(), |cells, state| cells.union(&all.in_state(state)));
            bytes.extend(Raster::new(&live, universe.rule(), &window).shades());
        }
        Ok(Answer::of_bytes(bytes))
    }
}

pub fn sweep_job(texts: &[String], density: f64, search: &RuleSearch, budget: &Budget) -> Outcome<Job> {
    if !(1..=MOST_SWEPT).contains(&texts.len()) {
        return Err(Refusal::Because(format!("Choose from 1 to {MOST_SWEPT} rules to compare.")));
    }
    // Each is read as one rule, so that no text can stand for a range or a file of them.
    let mut rules = texts.iter().map(|text| search.find(text)?.runnable()).collect::<crate::Result<Vec<Rule>>>()?;
    rules.sort_by_cached_key(Rule::to_string);
    rules.dedup();
    let mut plan = SweepPlan::new(RuleSet::default(), Topology::torus(SWEPT_SIDE, SWEPT_SIDE)?);
    rules.iter().for_each(|rule| plan.rules.push(rule.clone()));
    plan.densities = vec![density];
    plan.generations = vec![SWEPT_GENERATIONS];
    plan.runs = SWEPT_RUNS;
    let mut sweep = Sweep::new(plan)?;
    let options = budget.for_analysis();
    Ok(Job::new(TaskKind::Sweep, "Comparing rules", async move |listener| {
        let boards = sweep.total();
        let report = |sweep: &Sweep| listener.report("Comparing rules", Some(sweep.done() as f64 / boards as f64));
        sweep.run_in_slices(0..boards, &options, &mut Progress::new(report)).await?;
        let outcome = |(row, rule): (SweepRow, &Rule)| SweptRule {
            rule: row.rule,
            name: rule.name(),
            density: row.density.mean,
            complexity: row.complexity.mean,
        };
        let outcomes = sweep.rows().zip(&rules).map(outcome).collect();
        let method = with_digits_grouped(&format!(
            "Each point is the mean of {SWEPT_RUNS} soups of density {density} on a {SWEPT_SIDE}×{SWEPT_SIDE} torus, \
             after {SWEPT_GENERATIONS} generations. Complexity rewards any likeness between neighbouring cells, so \
             the highest rule need not be the most like Life."
        ));
        Ok(Output::Answer(Answer::new(Body::Swept { outcomes, method })))
    }))
}
