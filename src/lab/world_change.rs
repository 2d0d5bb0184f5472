//! Giving the board another rule, other edges or other random updating.

use std::sync::Arc;

use super::editor::Selection;
use super::history::Change;
use super::keyframe::Keyframe;
use super::reply::{Answer, Outcome};
use super::state::Lab;
use crate::engine::World;
use crate::rule::{read_definition, rule_name_of_file};
use crate::{RandomUpdate, Rule, Topology};

const MOST_KNOWN_RULES: usize = 16;

impl Lab {
    /// Gives the board the rule of a file.
    pub(super) fn define_rule(&mut self, file_name: &str, bytes: &[u8]) -> Outcome {
        let memory = self.budget.quarter();
        let rule = read_definition(bytes, memory)
            .and_then(|text| Rule::define(rule_name_of_file(file_name), &text, 0, memory));
        let rule = rule.map_err(|error| error.at(file_name))?;
        self.opened_rules.truncate(MOST_KNOWN_RULES - 1);
        self.opened_rules.insert(0, rule.clone());
        self.set_rule((rule, None))
    }

    /// The grid stays, unless the rule came with one.
    pub(super) fn set_rule(&mut self, (rule, grid): (Rule, Option<Topology>)) -> Outcome {
        self.convert_board("the change of rule", rule, grid.unwrap_or(self.board().topology))
    }

    pub(super) fn convert_board(&mut self, change: Change, rule: Rule, grid: Topology) -> Outcome {
        if (&rule, grid) == (&self.board().rule, self.board().topology) {
            return Ok(Answer::default());
        }
        let (update, note) = fitting_update(self.board().update, &rule, grid)?;
        let (origin, mut notes) = self.origin_in(&World { rule, topology: grid, update })?;
        notes.extend(note.map(str::to_owned));
        self.history.change(change).rewrite(origin);
        if let Selection::Area(area) = &self.editor.selection {
            self.select(Some(area.clone()));
        }
        Ok(Answer::of_notes(notes))
    }

    /// One undo takes back a whole drag of a slider.
    pub(super) fn set_random_update(&mut self, update: RandomUpdate) -> Outcome<()> {
        update.check(&self.board().rule, self.board().topology)?;
        if update != self.board().update {
            let (origin, _) = self.origin_in(&World { update, ..self.board().world() })?;
            self.history.extend("the change of random updating").rewrite(origin);
        }
        Ok(())
    }

    /// The present cells as a start in another world. What was being computed in the old one is thrown away.
    fn origin_in(&mut self, world: &World) -> Outcome<(Arc<Keyframe>, Vec<String>)> {
        self.put_down_lifted();
        let (board, notes) = self.board().converted(world, &self.budget)?;
        self.discard_time_moves();
        Ok((self.keyframe_in_place_of(board, self.present()), notes))
    }
}

/// As much of the random updating as a rule and a grid allow, and a note if that is not all.
fn fitting_update(update: RandomUpdate, rule: &Rule, grid: Topology) -> Outcome<(RandomUpdate, Option<&'static str>)> {
    let (synchrony, note) = match update.check(rule, grid) {
        Ok(()) => return Ok((update, None)),
        Err(_) if grid.is_bounded() => (update.synchrony(), "Noise is now off, as it needs a rule of two states."),
        Err(_) => (1.0, "Random updating is now off, as it needs wrap-around or walls."),
    };
    Ok((RandomUpdate::new(synchrony, 0.0, update.update_seed())?, Some(note)))
}
