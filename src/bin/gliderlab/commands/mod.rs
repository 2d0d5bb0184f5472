//! One module for each subcommand.

mod census;
mod completions;
mod identify;
mod patterns;
mod rules;
mod run;
mod sweep;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Run(run::Run),
    Identify(identify::Identify),
    Census(census::Census),
    Sweep(sweep::SweepCommand),
    Patterns(patterns::Patterns),
    Rules(rules::Rules),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Run(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Patterns(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
