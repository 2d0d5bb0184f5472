//! `gliderlab edit`: moves, turns, crops and combines patterns, in the order of its options.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};
use gliderlab::{
    BigInt, Format, Neighborhood, Pattern, PatternFile, Rect, Rule, Topology, Transform, Universe, WriteOptions,
};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::options::{Budget, Source, load_under};
use crate::output::{check_writable, file_of, is_stdout};
use crate::values::{FORMATS, one_of, parse_area, parse_numbers};

const EXAMPLES: &str = "\
Examples:
  gliderlab edit gosper-gun --add eater@29,16 --out stopped.rle
  gliderlab edit glider --flip x --add glider@-20,0,-3 --out collision.rle
  gliderlab edit soup:check_0 --crop 0,0,8,8 --turn 1 --shift 10,-5
  gliderlab edit ash.rle --replace block tub --out tubs.rle";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Edit {
    /// Save the result, in the format of the extension
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    out: PathBuf,

    /// The format of --out
    #[arg(long, value_name = "F", ignore_case = true, value_parser = one_of::<Format>(FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    steps: Steps,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone)]
enum Step {
    Shift([BigInt; 2]),
    Transform(Transform),
    Crop(Rect),
    /// A pattern, how far it is moved, and the generations by which it is advanced first.
    Add(String, [BigInt; 3]),
    Replace([String; 2]),
}

/// Clap's derived structs forget the order of different options, so this one is written out.
struct Steps(Vec<Step>);

impl Args for Steps {
    fn augment_args(command: clap::Command) -> clap::Command {
        let step = |name: &'static str, help: &'static str| {
            Arg::new(name)
                .long(name)
                .help(help)
                .action(ArgAction::Append)
                .allow_hyphen_values(true)
                .help_heading("Steps, in the order written")
        };
        command.args([
            step("shift", "Move the cells right and down").value_name("X,Y").value_parser(parse_shift),
            step("turn", "Turn them by N quarters clockwise, about (0, 0)").value_name("N").value_parser(parse_turn),
            step("flip", "Negate x (left and right) or y (top and bottom)").value_name("x|y").value_parser(parse_flip),
            step("crop", "Keep the cells in a rectangle")
                .value_name("X,Y,W,H")
                .value_parser(|text: &str| parse_area(text).map(Step::Crop)),
            step("add", "Add a pattern, advanced or rewound by GENS and moved by X,Y")
                .value_name("PATTERN@X,Y[,GENS]")
                .value_parser(parse_add),
            step("replace", "Put B in place of each lone copy of A").value_names(["A", "B"]),
        ])
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let mut steps = Vec::new();
        for name in ["shift", "turn", "flip", "crop", "add"] {
            steps.extend(places(name).zip(matches.get_many::<Step>(name).into_iter().flatten().cloned()));
        }
        let replaced = Vec::from_iter(matches.get_many::<String>("replace").into_iter().flatten().cloned());
        steps.extend(places("replace").step_by(2).zip(replaced.as_chunks().0.iter().cloned().map(Step::Replace)));
        steps.sort_by_key(|(place, _)| *place);
        Ok(Self(steps.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|steps| *self = steps)
    }
}

fn parse_shift(text: &str) -> Result<Step, &'static str> {
    parse_numbers(text).map(Step::Shift).ok_or("write how far right and down, as in 10,-5")
}

fn parse_turn(text: &str) -> Result<Step, &'static str> {
    use Transform::*;
    let quarters = text.parse::<i8>().ok().filter(|quarters| (-4..=4).contains(quarters));
    let quarters = quarters.ok_or("write the number of quarter turns, from -4 to 4")?;
    Ok(Step::Transform([Identity, TurnClockwise, TurnHalf, TurnCounterclockwise][quarters.rem_euclid(4) as usize]))
}

fn parse_flip(text: &str) -> Result<Step, &'static str> {
    match text {
        "x" | "X" => Ok(Step::Transform(Transform::FlipLeftRight)),
        "y" | "Y" => Ok(Step::Transform(Transform::FlipTopBottom)),
        _ => Err("write x to exchange left and right, or y to exchange top and bottom"),
    }
}

fn parse_add(text: &str) -> Result<Step, &'static str> {
    let step = text.rsplit_once('@').and_then(|(pattern, place)| {
        Some(Step::Add(pattern.into(), parse_numbers(place).or_else(|| parse_numbers(&format!("{place},0")))?))
    });
    step.ok_or("write the pattern and its place, as in glider@10,-5, or glider@10,-5,3 to advance it first")
}

impl Edit {
    pub fn run(self) -> Outcome {
        check_writable(&self.out)?;
        let mut options = WriteOptions::default();
        options.memory = self.budget.options().memory;
        options.format = Some(match self.format {
            Some(format) => format,
            None if file_of(&self.out).is_some() => Format::from_path(&self.out)?,
            None => Format::from_path(&self.out).unwrap_or(Format::Rle),
        });
        let file = self.source.load(options.memory)?;
        let cells =
            self.steps.0.iter().try_fold(file.pattern().clone(), |cells, step| self.apply(step, cells, file.rule()))?;
        let edited =
            PatternFile::new(cells, file.rule().clone(), file.topology()).with_generation(file.generation().clone());
        // This refuses cells that have left the grid.
        edited.clone().into_universe()?;
        // The name and the comments would be wrong for other cells.
        let is_same_pattern = self.steps.0.iter().all(|step| matches!(step, Step::Shift(_) | Step::Transform(_)));
        let edited = if is_same_pattern { edited.with_metadata(file.metadata().clone()) } else { edited };
        let notes = match is_stdout(&self.out) {
            true => console::write(|stdout| edited.write(stdout, &options))?,
            false => edited.save(&self.out, &options)?,
        };
        notes.iter().for_each(console::note);
        Ok(())
    }

    fn apply(&self, step: &Step, cells: Pattern, rule: &Rule) -> Outcome<Pattern> {
        Ok(match step {
            Step::Shift([dx, dy]) => cells.shift(dx.clone(), dy.clone())?,
            Step::Transform(transform @ (Transform::Identity | Transform::TurnHalf)) => cells.transform(*transform),
            Step::Transform(_) if rule.neighborhood() == Neighborhood::Hexagonal => {
                return Err(Failure::Refused(
                    "hexagons have no quarter turns and no such flips; --turn 2 works".into(),
                ));
            }
            Step::Transform(transform) => cells.transform(*transform),
            Step::Crop(area) => cells.crop(area),
            Step::Add(source, [x, y, generations]) => {
                let added = self.advanced(self.load_operand(source, rule)?, generations, rule);
                cells | added.map_err(Failure::cannot("add", Path::new(source)))?.shift(x.clone(), y.clone())?
            }
            Step::Replace([wanted, replacement]) => {
                let replaced =
                    cells.replace(&self.load_operand(wanted, rule)?, &self.load_operand(replacement, rule)?, rule)?;
                if replaced == cells {
                    console::note(format!("--replace {wanted} {replacement} changed nothing"));
                }
                replaced
            }
        })
    }

    /// Another pattern's cells, under the rule of the one that is edited.
    fn load_operand(&self, source: &str, rule: &Rule) -> Outcome<Pattern> {
        let mut options = self.source.rule_folders.read_options();
        options.memory = self.budget.options().memory;
        Ok(load_under(rule, source.as_ref(), options, source)?.pattern().clone())
    }

    /// A negative number of generations rewinds.
    fn advanced(&self, cells: Pattern, generations: &BigInt, rule: &Rule) -> gliderlab::Result<Pattern> {
        if let Ok(back @ 1..) = u32::try_from(-generations) {
            return cells.rewind(back, rule);
        }
        let mut universe = Universe::new(cells, rule.clone(), Topology::plane())?;
        universe.set_options(self.budget.options())?;
        let mut progress = console::ProgressBar::start(generations.clone(), "generations");
        universe.advance_with(generations.clone(), |generation| progress.report(generation.clone()))?;
        Ok(universe.pattern())
    }
}
