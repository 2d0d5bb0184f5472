//! The `gliderlab` program.

mod checkpoint;
mod commands;
mod console;
mod failure;
mod lab;
mod options;
mod server;

use std::process::ExitCode;

use clap::Parser;

use commands::{Command, Serve};
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  gliderlab                                   open the page in a browser
  gliderlab run gosper-gun --gens 10^12       jump a trillion generations
  gliderlab run in.rle --gens 0 --out in.mc   convert a file
  gliderlab rules hex                         find a rule
  gliderlab help run                          the options of one command";

/// A fast, exact laboratory for Conway's Game of Life and its relatives.
#[derive(Parser)]
#[command(name = "gliderlab", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    serve: Serve,
}

fn main() -> ExitCode {
    let outcome =
        Cli::try_parse().map_err(Failure::Usage).and_then(|cli| cli.command.unwrap_or(Command::Serve(cli.serve)).run());
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
