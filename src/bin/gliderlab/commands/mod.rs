//! One module for each subcommand.

mod census;
mod completions;
mod identify;
mod patterns;
mod render;
mod rules;
mod run;
mod serve;
mod sweep;

use clap::Subcommand;

use crate::failure::Outcome;
pub use serve::Serve;

#[derive(Subcommand)]
pub enum Command {
    Serve(Serve),
    Run(run::Run),
    Render(render::Render),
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
            Self::Serve(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Patterns(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
