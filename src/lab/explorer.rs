//! Rules side by side: live thumbnails of those one toggle away, and sweeps.

use crate::render::{Raster, Window};
use crate::{Options, Pattern, Rule, RuleSet, Sweep, SweepPlan, SweepRow, Topology, Universe};
use serde_json::{Value, json};

use super::Lab;
use super::load::toggled;
use super::protocol::{Answer, Asker, Refusal};
use super::task::Kind;

/// The side of a thumbnail's torus, in cells.
const SIDE: u32 = 48;
const CORNER: i32 = -(SIDE as i32) / 2;

/// The board and the time of Peña and Sayama's comparison of rules.
const SWEPT_SIDE: u64 = 50;
const SWEPT_GENERATIONS: u64 = 2000;
const SWEPT_RUNS: u64 = 200;
const MOST_SWEPT: usize = 200;

/// One soup under each rule.
pub struct Explorer(Vec<Universe>);

impl Lab {
    pub(super) fn explore(&mut self, density: f64, seed: u64) -> Result<Answer, Refusal> {
        let own = &self.scene().rule;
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
            Pattern::soup(SIDE.into(), SIDE.into(), density, seed, self.allowance.quarter())?.shift(CORNER, CORNER)?;
        let start = |(_, rule): &(String, Rule)| {
            let mut universe = Universe::new(soup.clone(), rule.clone(), Topology::torus(SIDE.into(), SIDE.into())?)?;
            let mut options = Options::default();
            options.threads = 1;
            options.memory = self.allowance.quarter();
            universe.set_options(options).map(|()| universe)
        };
        self.explorer = Some(Explorer(rules.iter().map(start).collect::<crate::Result<_>>()?));
        let describe =
            |(change, rule): &(String, Rule)| json!({"change": change, "rule": rule.to_string(), "name": rule.name()});
        Ok(Answer::new(json!({"side": SIDE, "neighbours": Value::from_iter(rules.iter().map(describe))}), Vec::new()))
    }

    /// Moves every thumbnail on, and gives their samples end to end.
    pub(super) fn thumbnails(&mut self, generations: u8) -> Result<Answer, Refusal> {
        let Explorer(universes) = self.explorer.as_mut().ok_or(Refusal::Cancelled)?;
        let window = Window::new(CORNER, CORNER, 0, SIDE, SIDE)?;
        let mut bytes = Vec::new();
        for universe in universes {
            // Under B0 the odd generations are the flashes.
            let even_only = universe.rule().births_from_nothing();
            universe.advance(u32::from(generations).next_multiple_of(if even_only { 2 } else { 1 }))?;
            bytes.extend(Raster::new(&universe.pattern().in_state(1), universe.rule(), &window).shades());
        }
        Ok(Answer::new(Value::Null, bytes))
    }

    pub(super) fn sweep(&mut self, rules: &[String], density: f64, asker: Asker) -> Result<(), Refusal> {
        if !(1..=MOST_SWEPT).contains(&rules.len()) {
            return Err(Refusal::Because(format!("Choose from 1 to {MOST_SWEPT} rules to compare.")));
        }
        // Each is read as one rule, so that no text can stand for a range or a file of them.
        let mut spellings =
            rules.iter().map(|text| Ok(text.parse::<Rule>()?.to_string())).collect::<crate::Result<Vec<_>>>()?;
        spellings.sort();
        spellings.dedup();
        let mut plan = SweepPlan::new(RuleSet::parse(&spellings)?, Topology::torus(SWEPT_SIDE, SWEPT_SIDE)?);
        plan.densities = vec![density];
        plan.generations = vec![SWEPT_GENERATIONS];
        plan.runs = SWEPT_RUNS;
        let mut sweep = Sweep::new(plan)?;
        let options = self.allowance.side_job();
        self.start(Kind::Sweep, "Comparing rules", asker, move |ticket| {
            let boards = sweep.total();
            let progress = |sweep: &Sweep| ticket.report("Comparing rules", Some(sweep.done() as f64 / boards as f64));
            sweep.run_with(0..boards, &options, progress)?;
            let outcome = |row: SweepRow| {
                let name = row.rule.parse::<Rule>().ok().and_then(|rule| rule.name());
                json!({"rule": row.rule, "name": name, "density": row.density.mean, "complexity": row.complexity.mean})
            };
            let method = format!(
                "Each point is the mean of {SWEPT_RUNS} soups of density {density} on a {SWEPT_SIDE}×{SWEPT_SIDE} torus, \
                 after {SWEPT_GENERATIONS} generations. Complexity rewards any likeness between neighbouring cells, so \
                 the highest rule need not be the most like Life."
            );
            Ok(Answer::new(json!({"outcomes": Value::from_iter(sweep.rows().map(outcome)), "method": method}), Vec::new()))
        });
        Ok(())
    }
}
