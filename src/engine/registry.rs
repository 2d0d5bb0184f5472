//! The list of engines.

use super::byte_tiles::ByteTiles;
use super::dense::Dense;
use super::hashlife::HashLife;
use super::plain_rows::PlainRows;
use super::reference::Reference;
use super::tiles::Tiles;
use super::{Engine, Resources, Stepper, World};
use crate::words::one_of;
use crate::{Error, Pattern, Result, Topology};

/// Where several can run a world, `auto` starts from the earlier one.
static ENGINES: [EngineEntry; 6] = [
    EngineEntry::of::<Dense>(Engine::Dense),
    EngineEntry::of::<Tiles>(Engine::Tiles),
    EngineEntry::of::<ByteTiles>(Engine::Tiles),
    EngineEntry::of::<HashLife>(Engine::HashLife),
    EngineEntry::of::<PlainRows>(Engine::Dense),
    EngineEntry::of::<Reference>(Engine::Reference),
];

/// What `auto` takes, if it can, for a board that is read after every few generations.
pub(super) static FOR_FREQUENT_READING: EngineEntry = EngineEntry::of::<PlainRows>(Engine::Dense);

type Start<T> = fn(&Pattern, &World, &Resources) -> Result<T>;

pub(super) struct EngineEntry {
    /// What users call it.
    pub name: Engine,
    pub can_run: fn(&World) -> bool,
    pub check_fits: Start<()>,
    pub start: Start<Box<dyn Stepper>>,
}

impl EngineEntry {
    pub const fn of<S: Stepper>(name: Engine) -> Self {
        let start: Start<Box<dyn Stepper>> =
            |pattern, world, resources| Ok(Box::new(S::start(pattern, world, resources)?));
        let can_run = |world: &World| S::can_run(world) && (S::updates_at_random() || !world.update.is_random());
        Self { name, can_run, check_fits: S::check_fits, start }
    }

    /// The engine of this name for a world. For `auto` it is the first that can run it.
    pub fn find(name: Engine, world: &World) -> Option<&'static Self> {
        ENGINES.iter().find(|entry| (name == Engine::Auto || entry.name == name) && (entry.can_run)(world))
    }
}

/// The error for an engine that cannot run a world. The grid is to blame, unless it runs the rule on no grid.
pub(super) fn refusal(name: Engine, world: &World) -> Error {
    if world.update.is_random() {
        return Error::unsupported(format!("the {name} engine cannot update cells at random; use auto"));
    }
    let quick = ENGINES.iter().filter(|entry| entry.name != Engine::Reference && (entry.can_run)(world));
    let mut choices = vec!["auto".to_owned()];
    for name in quick.map(|entry| entry.name.to_string()) {
        if !choices.contains(&name) {
            choices.push(name);
        }
    }
    let runs_on = |topology| EngineEntry::find(name, &World { topology, ..world.clone() }).is_some();
    let runs_rule = [Ok(Topology::plane()), Topology::walls(1, 1)].into_iter().flatten().any(runs_on);
    let cause = if runs_rule { world.topology.describe() } else { world.rule.to_string() };
    Error::unsupported(format!("the {name} engine cannot run {cause}; use {}", one_of(&choices)))
}
