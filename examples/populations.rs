//! Prints a pattern's population in each generation: `cargo run --release --example populations -- acorn 100`.

use std::error::Error;
use std::io::{BufWriter, Write, stdout};

use gliderlab::{Options, PatternFile, ReadOptions};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [pattern, generations] = &arguments[..] else {
        return Err("give a pattern and a number of generations".into());
    };

    let mut universe = PatternFile::load(pattern, &ReadOptions::default())?.into_universe()?;
    let mut options = Options::default();
    options.threads = 1;
    universe.set_options(options)?;

    let mut out = BufWriter::new(stdout().lock());
    for _ in 0..generations.parse::<u64>()? {
        universe.advance(1)?;
        writeln!(out, "{}: {}", universe.generation(), universe.population())?;
    }
    Ok(out.flush()?)
}
