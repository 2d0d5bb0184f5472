//! The `gliderlab` program.

mod allocator;
mod commands;
mod console;
mod failure;
mod headings;
mod options;
mod output;
mod rescue;
mod server;
mod shards;
mod values;

use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, CommandFactory, Parser};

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
    console::interrupt::survive_file_size_limit();
    // The shells of Windows leave wildcards to the program.
    let outcome = Cli::try_parse_from(wild::args_os())
        .map_err(explain_usage)
        .and_then(|cli| cli.command.unwrap_or(Command::Serve(cli.serve)).run(Cli::command));
    match outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS) {
        // That an output could not be written matters more than why the work stopped.
        ExitCode::FAILURE => ExitCode::FAILURE,
        status => console::interrupt::end_with(status),
    }
}

/// Clap takes the words of a mistyped or forgotten command for arguments of `serve`, and so blames the wrong thing.
fn explain_usage(error: clap::Error) -> Failure {
    let first = std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned();
    let mut cli = Cli::command();
    cli.build();
    if !error.use_stderr() || cli.find_subcommand(&first).is_some() {
        return Failure::Usage(error);
    }
    let distances =
        cli.get_subcommands().map(|known| (strsim::damerau_levenshtein(&first, known.get_name()), known.get_name()));
    if let Some((..=2, nearest)) = distances.min().filter(|_| !first.starts_with('-')) {
        return Failure::usage(&format!("there is no command {first:?}; did you mean {nearest}?"));
    }
    let unknown = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument);
    let option = unknown.map(ToString::to_string).unwrap_or_default();
    let has_it = |command: &&clap::Command| {
        command.get_arguments().filter_map(Arg::get_long).any(|long| option.strip_prefix("--") == Some(long))
    };
    match cli.get_subcommands().find(has_it) {
        Some(command) => Failure::usage(&format!("{option} needs a command, as in: gliderlab {command} ...")),
        None => Failure::Usage(error),
    }
}
