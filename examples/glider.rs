//! Builds patterns, runs them and prints them: `cargo run --example glider`.

use gliderlab::{Pattern, Transform};

fn main() -> gliderlab::Result<()> {
    let glider: Pattern = ".O.\n..O\nOOO".parse()?;
    for generation in 0..4 {
        println!("{}\n", glider.advance(generation)?);
    }
    assert_eq!(glider.advance(4)?, glider.shift(1, 1)?);

    let oncoming = glider.transform(Transform::TurnHalf).shift(12, 10)?;
    let wreck = (glider | oncoming).advance(200)?;
    println!("Two gliders collide, and leave {} cells:\n{wreck}", wreck.population());
    Ok(())
}
