//! Shows that Life stays dense when cells miss their turn: `cargo run --release --example synchrony`.

use gliderlab::{Edges, Meter, PatternFile, RandomUpdate, ReadOptions};

fn main() -> gliderlab::Result<()> {
    let mut options = ReadOptions::default();
    options.edges = Some(Edges::Wrap);
    let soup = PatternFile::soup(100, 100, 0.5, 1, &options)?;
    let meter = Meter::new(soup.topology())?;

    for synchrony in [1.0, 0.95, 0.8, 0.5] {
        let mut universe = soup.clone().into_universe()?;
        universe.set_random_update(RandomUpdate::new(synchrony, 0.0, 0)?)?;
        universe.advance(2000)?;
        println!("synchrony {synchrony:.2}: density {:.3}", meter.measure(&universe.pattern()).density);
    }
    Ok(())
}
