//! One module for each subcommand.

mod census;
mod completions;
mod edit;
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

// Only the chosen command has its options built, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Play, draw and explore in the browser (the default)
    Serve(Serve),
    /// Advance a pattern by any number of generations, or convert it
    Run(run::Run),
    /// Move, turn, crop and combine patterns, or replace objects
    Edit(edit::Edit),
    /// Draw a pattern as PNG, SVG or animated GIF
    Render(render::Render),
    /// Say what a pattern is, or what it settles into
    Identify(identify::Identify),
    /// Run random soups to rest, and count the objects that they leave
    Census(census::CensusCommand),
    /// Compare rules by the density, activity and complexity of soups
    Sweep(sweep::SweepCommand),
    /// List and search the built-in patterns
    Patterns(patterns::Patterns),
    /// List and search the named rules, or put a rule into plain words
    Rules(rules::Rules),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

impl Command {
    /// `cli` builds the description of the whole command line.
    pub fn run(self, cli: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Serve(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Identify(command) => command.run(),
            Self::Census(command) => command.run(),
            Self::Patterns(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Completions(command) => command.run(cli()),
        }
    }
}
