//! Runs a board until it repeats: `cargo run --example period`.

use std::collections::HashMap;

use gliderlab::{Rule, Topology, Universe, library};

fn main() -> gliderlab::Result<()> {
    let pulsar = library::find("pulsar").expect("it is built in").pattern();
    let mut universe = Universe::new(pulsar.shift(-6, -6)?, Rule::life(), Topology::torus(40, 40)?)?;
    // One more cell, in the middle of an arm, is enough to wreck it.
    universe.set_cell(-3, -5, 1)?;

    let mut seen = HashMap::new();
    for (generation, cells) in universe.frames(100_000, 1)?.enumerate() {
        if let Some(first) = seen.insert(cells?, generation) {
            println!("From generation {first} on, the board repeats with period {}.", generation - first);
            return Ok(());
        }
    }
    panic!("a board this small settles long before that");
}
