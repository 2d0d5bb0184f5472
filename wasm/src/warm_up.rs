//! A browser optimises a function only once it has run for a while, and until then it is several times slower. That
//! would slow a first jump, and mislead the choice of its engine. So small soups are saved, opened and run
//! while the lab is idle.

use gliderlab::{Engine, Format, Options, Pattern, PatternFile, ReadOptions, Result, Topology, Universe, WriteOptions};

const SIDE: u64 = 128;
const GENERATIONS: u32 = 32;
const TURNS_EACH: usize = 24;

/// Life has a circuit of its own, and all other rules that count their neighbours share one.
const RUNS: [(&str, Engine); 4] = [
    ("B3/S23", Engine::Tiles),
    ("B3/S23", Engine::HashLife),
    ("B34/S34", Engine::Tiles),
    ("B34/S34", Engine::HashLife),
];

#[derive(Default)]
pub struct WarmUp {
    turns: usize,
}

impl WarmUp {
    pub fn is_done(&self) -> bool {
        self.turns == RUNS.len() * TURNS_EACH
    }

    /// Takes one turn, of a millisecond or so.
    pub fn go_on(&mut self) {
        if !self.is_done() {
            let (rule, engine) = RUNS[self.turns / TURNS_EACH];
            run_soup(rule, engine).expect("a small soup runs");
            self.turns += 1;
        }
    }
}

fn run_soup(rule: &str, engine: Engine) -> Result<()> {
    let mut options = Options::default();
    options.threads = 1;
    options.engine = engine;
    let soup = Universe::new(Pattern::soup(SIDE, SIDE, 0.5, 1, options.memory)?, rule.parse()?, Topology::plane())?;
    let mut writing = WriteOptions::default();
    writing.format = Some(if engine == Engine::Tiles { Format::Rle } else { Format::Macrocell });
    let mut file = Vec::new();
    PatternFile::from_universe(&soup).write(&mut file, &writing)?;
    let mut universe = PatternFile::read(file.as_slice(), &ReadOptions::default())?.into_universe()?;
    universe.set_options(options)?;
    universe.advance(GENERATIONS * if engine == Engine::Tiles { 8 } else { 2 })
}
