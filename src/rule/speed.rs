//! The speed of a spaceship, in the words that Life enthusiasts use.

use num_integer::Integer;

use super::Neighborhood;

impl Neighborhood {
    /// A move in a period as a fraction of c, which is one cell a generation, and the kind of line that it follows.
    pub(crate) fn speed(self, period: u64, dx: i64, dy: i64) -> Option<String> {
        let mut long = dx.abs().max(dy.abs());
        let mut short = dx.abs().min(dy.abs());
        if self == Self::Hexagonal {
            // Hexagons have a third axis, from north-west to south-east. Any move is along two of the three.
            let mut steps = [dx.abs(), dy.abs(), (dx - dy).abs()];
            steps.sort_unstable();
            [short, long, _] = steps;
        }
        let line = match (long, short) {
            (0, _) => return None,
            (_, 0) => "orthogonal",
            _ if long == short => "diagonal",
            _ => return Some(format!("({long},{short})c/{period} oblique")),
        };
        let common = (long as u64).gcd(&period);
        let unless_one =
            |number: u64, before: &str| if number == 1 { String::new() } else { format!("{before}{number}") };
        Some(format!("{}c{} {line}", unless_one(long as u64 / common, ""), unless_one(period / common, "/")))
    }
}
