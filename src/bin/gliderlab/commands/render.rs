//! `gliderlab render`: a pattern as a PNG, an SVG, an animated GIF or a space-time picture.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use gliderlab::render::{Color, Film, Style, Theme, Viewpoint};
use gliderlab::{BigInt, IdentifyOptions, PatternFile, Rect, Universe, identify_with, parse_count, replace_file};

use crate::console::{self, ProgressBar};
use crate::failure::{Failure, Outcome};
use crate::options::{RandomUpdating, Resources, Source};
use crate::output::check_writable;
use crate::rescue::Rescue;
use crate::values::{one_of, parse_area};

const EXAMPLES: &str = "\
Examples:
  gliderlab render gosper-gun --gens 120 --out gun.png
  gliderlab render pulsar --frames 3 --fps 4 --theme night --out pulsar.gif
  gliderlab render --random 64x48 --rule 'hexagonal life' --gens 30 --out hex.svg
  gliderlab render queen-bee-shuttle --period-map --out periods.png
  gliderlab render glider --spacetime --out column.png";

/// A heading in the help.
const PICTURE: &str = "Picture";
/// The generations before a still that give it its ages and trails.
const AGING_FRAMES: u32 = 40;
const DEFAULT_GIF_FRAMES: u32 = 60;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    /// The picture to write: a .png, .svg or .gif file
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,

    /// Run this many generations first [default: 0, or enough for --spacetime]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    gens: Option<BigInt>,

    /// Colour each cell of an oscillator by its period
    #[arg(long, conflicts_with_all = ["spacetime", "frames", "every", "fps"])]
    period_map: bool,

    #[command(flatten)]
    look: PictureOptions,

    #[command(flatten)]
    animation: GifOptions,

    #[command(flatten)]
    stack: SpaceTimeOptions,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    random_updating: RandomUpdating,

    #[command(flatten)]
    resources: Resources,
}

#[derive(Args)]
struct PictureOptions {
    /// A set of colours
    #[arg(long, default_value = "paper", ignore_case = true, help_heading = PICTURE)]
    #[arg(value_parser = one_of::<Theme>(Theme::all().iter().map(|(name, _)| *name)))]
    theme: Theme,

    /// One colour for live cells, such as '#3557d6', with no ages or trails
    #[arg(long, value_name = "COLOR", help_heading = PICTURE, hide_short_help = true)]
    live_color: Option<Color>,

    /// The colour of dead cells
    #[arg(long, value_name = "COLOR", help_heading = PICTURE, hide_short_help = true)]
    dead_color: Option<Color>,

    /// The colour of the grid lines
    #[arg(long, value_name = "COLOR", help_heading = PICTURE, hide_short_help = true)]
    grid_color: Option<Color>,

    /// Draw no grid lines
    #[arg(long, conflicts_with = "grid_color", help_heading = PICTURE)]
    no_grid: bool,

    /// The most pixels on a side
    #[arg(long, value_name = "N", default_value_t = 1024, help_heading = PICTURE)]
    pixels: u32,

    /// Pixels across one cell, in place of --pixels
    #[arg(long, value_name = "N", conflicts_with_all = ["pixels", "spacetime"], help_heading = PICTURE)]
    cell_size: Option<u32>,

    /// The cells to show [default: all]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true, help_heading = PICTURE)]
    area: Option<Rect>,
}

#[derive(Args)]
struct GifOptions {
    /// How many frames a GIF has [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,

    /// Generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    every: Option<BigInt>,

    /// Frames a second [default: 10]
    #[arg(long, value_name = "N")]
    fps: Option<f64>,
}

#[derive(Args)]
struct SpaceTimeOptions {
    /// Stack earlier generations under the last, in 3D, as a PNG
    #[arg(long)]
    spacetime: bool,

    /// How many generations --spacetime stacks
    #[arg(long, value_name = "N", default_value_t = 48, requires = "spacetime")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1024))]
    #[arg(help_heading = PICTURE, hide_short_help = true)]
    depth: u32,

    /// The view of --spacetime, round the axis of time
    #[arg(long, value_name = "DEGREES", default_value_t = -30.0, requires = "spacetime", allow_negative_numbers = true)]
    #[arg(help_heading = PICTURE, hide_short_help = true)]
    turn: f64,

    /// The view of --spacetime, from 0 to 90 above the board
    #[arg(long, value_name = "DEGREES", default_value_t = 25.0, requires = "spacetime")]
    #[arg(help_heading = PICTURE, hide_short_help = true)]
    tilt: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Picture {
    Png,
    Svg,
    Gif,
    SpaceTime,
}

impl Render {
    pub fn run(self) -> Outcome {
        let picture = self.picture()?;
        check_writable(&self.out)?;
        let update = self.random_updating.update()?;
        let file = self.source.load(self.resources.options().memory)?;
        let metadata = file.metadata().clone();
        let mut universe = self.resources.universe(file, update)?;
        let started = Instant::now();
        self.draw(&mut universe, picture).map_err(|failure| match failure {
            Failure::Refused(_) => Rescue { worked: started.elapsed(), wanted: Some(&self.out) }
                .cells(failure, &PatternFile::from_universe(&universe).with_metadata(metadata)),
            _ => failure,
        })
    }

    fn draw(&self, universe: &mut Universe, picture: Picture) -> Outcome {
        let style = self.style();
        let film = self.record(universe, picture, &style)?;
        let style = film.sharing_budget(style);
        let bytes = match picture {
            Picture::Png => film.png(&style)?,
            Picture::Svg => film.svg(&style)?.into_bytes(),
            Picture::SpaceTime => film.spacetime_png(&style, &self.viewpoint())?,
            Picture::Gif => {
                let mut progress =
                    ProgressBar::start(self.animation.frames.unwrap_or(DEFAULT_GIF_FRAMES), "frames drawn");
                let gif = film.gif(&style, |done| progress.report(done))?;
                drop(progress);
                style.note_on_gif().into_iter().for_each(console::note);
                gif
            }
        };
        replace_file(&self.out, |out| Ok(out.write_all(&bytes)?))?;
        film.legend().iter().try_for_each(|(period, color)| console::print(format!("{color}  period {period}")))
    }

    fn picture(&self) -> Outcome<Picture> {
        let extension = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        let GifOptions { frames, every, fps } = &self.animation;
        match extension.to_str() {
            Some("gif") if self.period_map => Err(Failure::usage("--period-map draws a .png or an .svg")),
            Some("gif") if !self.stack.spacetime => Ok(Picture::Gif),
            Some("png" | "svg") if frames.is_some() || every.is_some() || fps.is_some() => {
                Err(Failure::usage("--frames, --every and --fps are for a .gif"))
            }
            Some("png") => Ok(if self.stack.spacetime { Picture::SpaceTime } else { Picture::Png }),
            Some("svg" | "gif") if self.stack.spacetime => Err(Failure::usage("--spacetime draws a .png")),
            Some("svg") => Ok(Picture::Svg),
            _ => Err(Failure::Refused(format!("{} must end in .png, .svg or .gif", self.out.display()))),
        }
    }

    fn style(&self) -> Style {
        let look = &self.look;
        let mut style = Style::default();
        style.theme = look.theme;
        if let Some(live) = look.live_color {
            style.theme.live = live;
            style.theme.accent = live;
            style.theme.age = false;
            style.theme.trails = false;
        }
        style.theme.dead = look.dead_color.unwrap_or(look.theme.dead);
        style.theme.grid = look.grid_color.unwrap_or(look.theme.grid);
        style.grid_lines = !look.no_grid;
        style.area = look.area.clone();
        style.pixels = look.pixels;
        style.cell_size = look.cell_size;
        style.fps = self.animation.fps.unwrap_or(style.fps);
        style.memory = self.resources.options().memory;
        style
    }

    fn viewpoint(&self) -> Viewpoint {
        let mut viewpoint = Viewpoint::default();
        viewpoint.turn = self.stack.turn;
        viewpoint.tilt = self.stack.tilt;
        viewpoint.depth = self.stack.depth;
        viewpoint.width = self.look.pixels;
        viewpoint.height = self.look.pixels;
        viewpoint
    }

    /// An animation starts after `--gens`. A still ends there, and its film is the generations that lead up to it.
    fn record(&self, universe: &mut Universe, picture: Picture, style: &Style) -> Outcome<Film> {
        let lead_in = match picture {
            _ if self.period_map => 0,
            Picture::SpaceTime => self.stack.depth - 1,
            Picture::Png | Picture::Svg if (style.theme.age || style.theme.trails) && self.shows_cells(universe) => {
                AGING_FRAMES
            }
            _ => 0,
        };
        let gens = self.gens.clone().unwrap_or_else(|| if picture == Picture::SpaceTime { lead_in } else { 0 }.into());
        let lead_in = u32::try_from(&gens).map_or(lead_in, |gens| gens.min(lead_in));
        let start = universe.generation().clone();
        let mut progress = ProgressBar::start(gens.clone(), "generations");
        universe.advance_with(gens - lead_in, |generation| progress.report(generation - &start))?;
        drop(progress);
        if self.period_map {
            let mut progress = ProgressBar::start(IdentifyOptions::DEFAULT_GENERATIONS, "generations");
            let found =
                identify_with(universe, &IdentifyOptions::default(), |generations| progress.report(generations))?;
            return Ok(Film::period_map(&found)?);
        }

        let frames =
            if picture == Picture::Gif { self.animation.frames.unwrap_or(DEFAULT_GIF_FRAMES) } else { lead_in + 1 };
        let every = self.animation.every.clone().unwrap_or(1.into());
        let mut progress = ProgressBar::start(frames, "frames");
        Ok(Film::record(universe, frames, every, style.memory, |done| progress.report(done))?)
    }

    /// Whether single cells may be seen. If not there are no ages, and no reason to keep many copies of a large board.
    fn shows_cells(&self, universe: &Universe) -> bool {
        let longest =
            self.look.area.clone().or_else(|| universe.bounds()).map(|area| area.width().max(area.height()).clone());
        self.look.cell_size.is_some() || longest.is_none_or(|longest| longest <= self.look.pixels.into())
    }
}
