//! Whole new boards, and changes of rule and edges.

use std::io::{self, Read};

use crate::render::{Raster, Window};
use crate::{Pattern, PatternFile, ReadOptions, Rule, library};
use serde::Deserialize;
use serde_json::json;

use super::Lab;
use super::graph::Point;
use super::history::Change;
use super::moment::{Moment, Recipe, Scene};
use super::protocol::{Answer, Asker, Refusal, window_json};
use super::task::{Kind, Ticket};
use super::timeline::Timeline;

const PREVIEW_SIDE: u16 = 160;

#[derive(Deserialize)]
pub struct Soup {
    width: u64,
    height: u64,
    density: f64,
    seed: u64,
}

/// A pattern of the library, or the contents of a file. The page can never name a file on the server.
pub struct Source {
    library: Option<String>,
    bytes: Vec<u8>,
    options: ReadOptions,
}

impl Source {
    pub fn read(&self, ticket: &Ticket) -> Result<(PatternFile, Option<Recipe>), Refusal> {
        let typed_name = str::from_utf8(&self.bytes).ok().filter(|text| text.len() < 100).map(str::trim);
        match self.library.as_deref().or(typed_name).and_then(library::find) {
            Some(entry) => Ok((PatternFile::parse(entry.id(), &self.options)?, Some(Recipe::Library(entry.id())))),
            None if self.library.is_some() => Err("the library has no such pattern".into()),
            None => match typed_name {
                Some(text) => Ok((PatternFile::parse(text, &self.options)?, None)),
                None => Ok((PatternFile::read(Cancellable(&self.bytes, ticket), &self.options)?, None)),
            },
        }
    }
}

struct Cancellable<'a>(&'a [u8], &'a Ticket);

impl Read for Cancellable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("cancelled")) } else { self.0.read(buffer) }
    }
}

impl Lab {
    pub(super) fn source(&self, library: Option<String>, bytes: &[u8]) -> Source {
        Source { library, bytes: bytes.to_vec(), options: self.allowance.reading() }
    }

    pub(super) fn open(&mut self, library: Option<String>, bytes: &[u8], asker: Asker) {
        let source = self.source(library, bytes);
        self.load("Reading the pattern", "opening a pattern", asker, move |ticket| source.read(ticket));
    }

    pub(super) fn soup(&mut self, Soup { width, height, density, seed }: Soup, asker: Asker) {
        let mut options = self.allowance.reading();
        options.rule = Some(self.scene().world());
        self.load("Making a soup", "the restart", asker, move |_| {
            let file = PatternFile::soup(width, height, density, seed, &options)?;
            Ok((file, Some(Recipe::Soup { width, height, density, seed })))
        });
    }

    fn load(
        &mut self,
        label: &str,
        change: Change,
        asker: Asker,
        make: impl FnOnce(&Ticket) -> Result<(PatternFile, Option<Recipe>), Refusal> + Send + 'static,
    ) {
        let rule_before = self.scene().rule.clone();
        let grid_before = self.scene().topology;
        self.start_then(Kind::Load, label, asker, make, move |lab, (file, recipe)| {
            let mut scene = Scene::from_file(&file, recipe);
            let mut notes = file.notes().to_vec();
            // A rule or a grid that was chosen during the wait is the later wish.
            let now = lab.scene();
            let rule = if now.rule == rule_before { file.rule() } else { &now.rule };
            let grid = if now.topology == grid_before { file.topology() } else { now.topology };
            if *rule != scene.rule || grid != scene.topology {
                let (moved, more_notes) = scene.moved_to(rule, grid, lab.allowance.reading())?;
                scene = moved;
                notes.extend(more_notes);
            }
            lab.replace_board(change, scene);
            Ok(Answer::noting(notes))
        });
    }

    pub(super) fn replace_board(&mut self, change: Change, scene: Scene) {
        self.stop_dead();
        // Nobody wants to undo their way back to the empty board that a lab starts with.
        let pristine = self.history.next_changes() == [None; 2] && self.scene().pattern.is_empty();
        let point = Point::of(&scene, self.screen.shows_graph());
        let timeline = Timeline::new(Moment::new(scene, point, self.history.ledger()));
        *(if pristine { self.history.amend() } else { self.history.change(change) }) = timeline;
        self.frame_due = true;
    }

    pub(super) fn set_rule(&mut self, text: String) -> Result<Answer, Refusal> {
        let mut options = self.allowance.reading();
        options.rule = Some(text);
        self.reform("the change of rule", &options)
    }

    pub(super) fn toggle(&mut self, birth: bool, count: u8) -> Result<Answer, Refusal> {
        self.set_rule(toggled(&self.scene().rule, birth, count)?.to_string())
    }

    pub(super) fn set_edges(&mut self, edges: &str, width: u64, height: u64) -> Result<Answer, Refusal> {
        let mut options = self.allowance.reading();
        let edges = edges.parse()?;
        options.edges = Some(edges);
        options.size = (edges != crate::Edges::None).then_some((width, height));
        self.reform("the change of board", &options)
    }

    fn reform(&mut self, change: Change, options: &ReadOptions) -> Result<Answer, Refusal> {
        let (scene, notes) = self.scene().reformed(options)?;
        if !scene.has_world_of(self.scene()) {
            let origin = self.moment_of(scene, self.present());
            self.interrupt();
            self.history.change(change).rewrite(origin);
        }
        Ok(Answer::noting(notes))
    }
}

/// The rule with birth, or survival, on one count switched over.
pub fn toggled(rule: &Rule, birth: bool, count: u8) -> Result<Rule, Refusal> {
    let (births, survivals) = rule.counts().ok_or("this rule looks at where neighbours are, not only at how many")?;
    let bit = 1 << count.min(15);
    let (births, survivals) = if birth { (births ^ bit, survivals) } else { (births, survivals ^ bit) };
    Ok(Rule::from_counts(rule.neighborhood(), births, survivals, rule.states())?)
}

/// A pattern's samples, for a small picture of it.
pub fn preview(pattern: &Pattern, rule: &Rule, side: u16) -> Raster {
    let window = pattern.bounds().map(|bounds| Window::covering(&bounds, side, side));
    Raster::new(pattern, rule, &window.unwrap_or_default())
}

/// Every pattern of the library, with the samples of their previews end to end.
pub fn library(options: &ReadOptions) -> Result<Answer, Refusal> {
    let mut entries = Vec::new();
    let mut bytes = Vec::new();
    for entry in library::all() {
        let scene = Scene::from_file(&PatternFile::parse(entry.id(), options)?, None);
        let raster = preview(&scene.pattern, &scene.rule, PREVIEW_SIDE);
        let rule = (scene.rule != Rule::life()).then(|| scene.rule.name().unwrap_or(entry.rule()).to_owned());
        let credit = [entry.discoverer().map(str::to_owned), entry.year().map(|year| year.to_string())];
        let facts: Vec<String> = [rule, Some(entry.behavior())].into_iter().chain(credit).flatten().collect();
        entries.push(json!({
            "key": entry.id(),
            "name": entry.name(),
            "category": entry.category().to_string(),
            "about": entry.description(),
            "facts": facts.join(" · "),
            "hexagonal": scene.is_hexagonal(),
            "window": window_json(raster.window()),
        }));
        bytes.extend(raster.shades());
    }
    Ok(Answer::new(entries.into(), bytes))
}
