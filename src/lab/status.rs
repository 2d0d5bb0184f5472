//! Frames: a picture of the board, and all that the page shows in words and numbers. Each has the whole status, so
//! the page keeps none.

use serde::Serialize;

use super::board::Board;
use super::editor::SelectionStatus;
use super::graph::{Graph, plot};
use super::history::Change;
use super::reply::{Neighbor, Why};
use super::spacetime::Spacetime;
use super::state::Lab;
use super::tasks::TaskStatus;
use super::wire::{Area, Cell, WireWindow, encode};
use super::words::{grouped, sentence};
use crate::render::{Color, Theme, Window, state_palette};
use crate::{BigInt, Edges, Rect, Rule, Topology, explain};

const MOST_COMMENT_CHARS: usize = 2000;
const MOST_NEIGHBORS_DRAWN: usize = 1000;

/// The bytes that follow are a palette, a shade for each sample of the window, and one for each of the overlay.
#[derive(Serialize)]
#[serde(tag = "type", rename = "frame")]
struct Frame {
    status: Status,
    window: WireWindow,
    overlay: Option<WireWindow>,
    spacetime: bool,
    spacetime_note: Option<String>,
}

/// web/protocol.js says what the less plain fields mean.
#[derive(Serialize)]
struct Status {
    generation: String,
    population: String,
    background_alive: bool,
    bounds: Option<Area>,
    rule: RuleStatus,
    board: GridStatus,
    random_update: RandomUpdateStatus,
    name: Option<String>,
    comments: String,
    running: bool,
    guard: Option<&'static str>,
    past: Scrubber,
    undo: Option<Change>,
    redo: Option<Change>,
    revision: u64,
    own_revision: u64,
    edition: u64,
    touring: bool,
    made_by: Option<String>,
    selection: Option<SelectionStatus>,
    tasks: Vec<TaskStatus>,
    why: Option<Why>,
    graph: Option<Graph>,
}

#[derive(Serialize)]
struct RuleStatus {
    text: String,
    name: Option<&'static str>,
    words: String,
    hexagonal: bool,
    neighbours: usize,
    birth: Option<Vec<u8>>,
    survival: Option<Vec<u8>>,
    states: Vec<StateStatus>,
    board_colours: Option<BoardColours>,
}

#[derive(Serialize)]
struct BoardColours {
    dead: String,
    live: String,
    grid: String,
}

#[derive(Serialize)]
struct StateStatus {
    name: Option<String>,
    colour: String,
}

#[derive(Serialize)]
struct GridStatus {
    edges: String,
    area: Option<Area>,
    bounded: bool,
    words: Option<String>,
}

#[derive(Serialize)]
struct RandomUpdateStatus {
    synchrony: f64,
    noise: f64,
    update_seed: String,
    takes_synchrony: bool,
    takes_noise: bool,
}

#[derive(Serialize)]
struct Scrubber {
    position: usize,
    last: usize,
}

impl Lab {
    pub(super) fn frame(&mut self) -> Vec<u8> {
        if let Some(frame) = self.spacetime_frame() {
            return frame;
        }
        if self.screen.refresh(self.history.timeline()) && self.player.running && self.player.pace.guard {
            self.player.guard.observe(self.screen.brightness());
        }
        let raster = self.screen.raster();
        let floating = self.editor.floating_cells(self.board().topology);
        let (window, overlay) = floating.map(|cells| self.screen.overlay(cells)).unzip();
        let header = Frame { overlay: window.as_ref().map(WireWindow::of), ..self.header(raster.window()) };
        let palette = raster.palette(&self.screen.style.theme).map(|color| color.0);
        encode(&header, &[palette.as_flattened(), raster.shades(), &overlay.unwrap_or_default()])
    }

    fn spacetime_frame(&self) -> Option<Vec<u8>> {
        let viewpoint = self.screen.viewpoint?;
        let Spacetime { film, style, note } = self.spacetime(&viewpoint);
        let image = film.spacetime(&style, &viewpoint).ok()?;
        let window = Window::new(0, 0, 0, viewpoint.width, viewpoint.height).ok()?;
        let header = Frame { spacetime: true, spacetime_note: note, ..self.header(&window) };
        Some(encode(&header, &[image.palette().map(|color| color.0).as_flattened(), image.pixels()]))
    }

    fn header(&self, window: &Window) -> Frame {
        Frame {
            status: self.status(),
            window: WireWindow::of(window),
            overlay: None,
            spacetime: false,
            spacetime_note: None,
        }
    }

    fn status(&self) -> Status {
        let timeline = self.history.timeline();
        let present = self.present();
        let board = self.board();
        let lines = board.metadata.author.iter().chain(&board.metadata.comments);
        let comments: String = lines.flat_map(|line| line.chars().chain(['\n'])).take(MOST_COMMENT_CHARS).collect();
        Status {
            generation: board.generation.to_string(),
            population: present.point.population.to_string(),
            background_alive: board.rule.births_from_nothing()
                && board.universe().is_ok_and(|it| it.background_alive()),
            bounds: present.bounds.as_ref().map(Area::of),
            rule: rule_status(board, &self.screen.style.theme),
            board: grid_status(board.topology),
            random_update: RandomUpdateStatus {
                synchrony: board.update.synchrony(),
                noise: board.update.noise(),
                update_seed: board.update.update_seed().to_string(),
                takes_synchrony: board.topology.is_bounded(),
                takes_noise: board.topology.is_bounded() && board.rule.states() == 2,
            },
            name: board.name(),
            comments: comments.trim().into(),
            running: self.is_running(),
            guard: self.player.pace.guard_notice(board, &self.player.guard).filter(|_| self.player.running),
            past: Scrubber { position: timeline.position(), last: timeline.keyframes().len() - 1 },
            undo: self.editor.floating_change().or(self.history.next_undo()),
            redo: self.history.next_redo(),
            revision: present.serial,
            edition: board.origin.serial,
            own_revision: self.own_work().0.timeline().present().serial,
            touring: self.is_touring,
            made_by: made_by(board).filter(|_| !self.player.running),
            selection: self.editor.status(board.topology),
            tasks: self.tasks.statuses(self.queue.holds_changes()),
            why: self.screen.probe.as_ref().and_then(|cell| why(board, cell)),
            graph: self.screen.shows_graph.then(|| plot(timeline)),
        }
    }
}

/// Says so if the cells were computed under another rule or on another grid than the board has now.
fn made_by(board: &Board) -> Option<String> {
    let (rule, grid) = board.made_under().filter(|(rule, grid)| (rule, *grid) != (&board.rule, board.topology))?;
    let named = |rule: &Rule| rule.name().map_or_else(|| rule.to_string(), |name| format!("{name} ({rule})"));
    let place = if grid == board.topology { String::new() } else { format!(" on {}", grid.describe()) };
    Some(format!("Generation {} was made by {}{place}.", grouped(&board.generation), named(&rule)))
}

fn rule_status(board: &Board, theme: &Theme) -> RuleStatus {
    let rule = &board.rule;
    let state = |(state, colour): (u8, Color)| StateStatus {
        name: rule.capabilities().state_name(state),
        colour: colour.to_string(),
    };
    let listed = |mask: u16| Vec::from_iter((0..=8).filter(|count| mask >> count & 1 == 1));
    RuleStatus {
        text: rule.to_string(),
        name: rule.name(),
        words: rule.describe(),
        hexagonal: board.is_hexagonal(),
        neighbours: rule.capabilities().offsets().len(),
        birth: rule.counts().map(|(birth, _)| listed(birth)),
        survival: rule.counts().map(|(_, survival)| listed(survival)),
        states: (0..=255).zip(state_palette(theme, rule)).take(rule.states().into()).map(state).collect(),
        board_colours: rule.capabilities().state_color(0).map(|_| theme.for_rule(rule)).map(|theme| BoardColours {
            dead: theme.dead.to_string(),
            live: theme.live.to_string(),
            grid: theme.grid.to_string(),
        }),
    }
}

fn grid_status(grid: Topology) -> GridStatus {
    // A strip or a tube is drawn as a board that is longer than any view.
    let far = BigInt::from(1) << 1020u32;
    let is_simple = grid.is_plane() || (grid.is_bounded() && grid.edges() != Edges::Twisted);
    GridStatus {
        edges: grid.edges().to_string(),
        area: (!grid.is_plane()).then(|| Area::of(&Rect::of_grid(grid, &Rect::new(-&far, -&far, &far * 2, &far * 2)))),
        bounded: grid.is_bounded(),
        words: (!is_simple).then(|| format!("This is {}.", grid.describe())),
    }
}

/// Why a cell lives or dies, if it is on the board.
pub fn why(board: &Board, Cell { x, y }: &Cell) -> Option<Why> {
    let found = explain(&board.universe().ok()?, x.0.clone(), y.0.clone())?;
    let drawn = if found.neighbors().len() <= MOST_NEIGHBORS_DRAWN { found.neighbors() } else { &[] };
    let neighbor =
        |(x, y, alive): &(BigInt, BigInt, bool)| Neighbor { x: x.to_string(), y: y.to_string(), alive: *alive };
    Some(Why {
        x: x.0.to_string(),
        y: y.0.to_string(),
        fate: sentence(found.fate()),
        colour: Color::of_fate(found.fate()).to_string(),
        reason: found.to_string(),
        live_neighbours: found.neighbors().iter().filter(|(.., alive)| *alive).count(),
        neighbours: drawn.iter().map(neighbor).collect(),
    })
}
