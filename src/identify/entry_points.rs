//! The functions that identify a pattern, and their options.

use std::ops::ControlFlow;

use super::builder::build_identification;
use super::classify::Budget;
use super::names::Names;
use super::observation::Observation;
use super::report::Identification;
use crate::objects::Recognizer;
use crate::work::{Progress, run_to_end};
use crate::{Error, Result, Universe};

/// A population is kept for each generation, so there is a limit to them.
const MAX_GENERATIONS: u64 = 100_000_000;
/// Without a stated number of generations, the run also ends when the populations add up to this.
const DEFAULT_WORK: u64 = 4_000_000_000;

/// The copies of the cells that are held at once: the caller's, the start, a recent generation and the present one.
const COPIES: u64 = 4;

/// How hard [`identify_with`] tries.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IdentifyOptions {
    /// The most generations to follow one by one, up to 10^8. By default it is [`Self::DEFAULT_GENERATIONS`], and fewer
    /// for a pattern of more than 40,000 cells. Steady growth is also checked by jumps, which go further.
    pub max_generations: Option<u64>,
    /// Names of one's own for patterns and objects.
    pub names: Names,
}

impl IdentifyOptions {
    /// The most generations that are run unless more are asked for.
    pub const DEFAULT_GENERATIONS: u64 = 100_000;
}

/// Runs a copy of the universe until it is clear what the pattern is.
///
/// ```
/// use gliderlab::{Kind, Pattern, Rule, Topology, Universe, identify};
///
/// let cells = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// let found = identify(&Universe::new(cells, Rule::life(), Topology::plane())?)?;
/// assert_eq!((found.kind(), found.name()), (Kind::Spaceship, Some("glider")));
/// assert_eq!(found.speed().unwrap(), "c/4 diagonal");
/// # Ok::<(), gliderlab::Error>(())
/// ```
pub fn identify(universe: &Universe) -> Result<Identification> {
    identify_with(universe, &IdentifyOptions::default(), |_| ControlFlow::Continue(()))
}

/// Like [`identify`], with options. `progress` is told the generations run, some fifty times a second, and may stop
/// the work.
pub fn identify_with(
    universe: &Universe,
    options: &IdentifyOptions,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Identification> {
    run_to_end(identify_in_slices(universe, options, &mut Progress::new(|&age| progress(age)).due_at_once()))
}

/// Like [`identify_with`], a slice at a time.
pub(crate) async fn identify_in_slices(
    universe: &Universe,
    options: &IdentifyOptions,
    progress: &mut Progress<'_, u64>,
) -> Result<Identification> {
    if universe.random_update().is_random() {
        return Err(Error::unsupported(
            "identifying does not apply to random updating: it looks for a period, and a run that depends on chance \
             has none. Set the synchrony to 1 and the noise to 0 to identify these cells",
        ));
    }
    let generations = options.max_generations.unwrap_or(IdentifyOptions::DEFAULT_GENERATIONS);
    if generations > MAX_GENERATIONS {
        return Err(Error::limit("a pattern is identified within at most 100,000,000 generations"));
    }
    let work = if options.max_generations.is_some() { u64::MAX } else { DEFAULT_WORK };
    // Trails and marks are no part of what a pattern is.
    let unmarked = universe.without_marks()?;
    let universe = unmarked.as_ref().unwrap_or(universe);
    let mut recognizer = Recognizer::new(universe.rule(), universe.topology());
    let mut copy = universe.clone();
    // This lays out a bounded board, so that one whose cells do not fit is refused at once.
    copy.set_options_with_copies(universe.options(), COPIES)?;
    let mut run = Observation::new(copy, recognizer.as_mut(), progress);
    run.memory = universe.options().memory;
    let budget = Budget { generations, work, stops_at_first_growth: false };
    build_identification(universe, &options.names, run, budget).await
}
