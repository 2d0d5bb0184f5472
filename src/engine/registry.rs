//! The list of engines.

use super::dense::Dense;
use super::hashlife::HashLife;
use super::reference::Reference;
use super::strip::Strip;
use super::tiles::Tiles;
use super::{Engine, Resources, Stepper, World};
use crate::{Error, Pattern, Result};

/// Where several can run a world, `auto` prefers the earlier one.
static ENGINES: [EngineEntry; 5] = [
    EngineEntry::of::<Tiles>(Engine::Tiles),
    EngineEntry::of::<Dense>(Engine::Dense),
    EngineEntry::of::<Strip>(Engine::Dense),
    EngineEntry::of::<HashLife>(Engine::HashLife),
    EngineEntry::of::<Reference>(Engine::Reference),
];

type Start<T> = fn(&Pattern, &World, &Resources) -> Result<T>;

pub(super) struct EngineEntry {
    /// What users call it.
    pub name: Engine,
    can_run: fn(&World) -> bool,
    pub check_fits: Start<()>,
    pub start: Start<Box<dyn Stepper>>,
}

impl EngineEntry {
    const fn of<S: Stepper + 'static>(name: Engine) -> Self {
        let start: Start<Box<dyn Stepper>> =
            |pattern, world, resources| Ok(Box::new(S::start(pattern, world, resources)?));
        Self { name, can_run: S::can_run, check_fits: S::check_fits, start }
    }

    /// The engine of this name for a world. For `auto` it is the first that can run it.
    pub fn find(name: Engine, world: &World) -> Result<&'static Self> {
        let able = || ENGINES.iter().filter(|entry| (entry.can_run)(world));
        able().find(|entry| name == Engine::Auto || entry.name == name).ok_or_else(|| {
            let quick: Vec<String> =
                able().filter(|entry| entry.name != Engine::Reference).map(|entry| entry.name.to_string()).collect();
            let (what, advice) = match quick.split_last() {
                Some((last, others)) => {
                    let others: String = others.iter().map(|other| format!(", {other}")).collect();
                    (world.topology.describe(), format!("auto{others} or {last}"))
                }
                None => (world.rule.to_string(), "auto".into()),
            };
            Error::unsupported(format!("the {name} engine cannot run {what}; use {advice}"))
        })
    }
}
