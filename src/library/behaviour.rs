//! What a built-in pattern does, as a claim that a test can prove.

use std::fmt;

use num_integer::Integer;

use super::Category;

/// A number of generations.
type Time = u32;
/// Cells right and down, in each period.
type Offset = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Behaviour {
    Still,
    Oscillates(Time),
    Travels(Time, Offset),
    /// The gun repeats, and the population gains the same amount in each period.
    Shoots(Time),
    /// The front repeats further on, and the population grows.
    Puffs(Time, Offset),
    /// From this generation on, the population is periodic.
    Settles(Time),
    Vanishes(Time),
    GrowsLinearly,
    GrowsQuadratically,
    /// It becomes two copies of itself.
    Replicates(Time),
}

impl Behaviour {
    pub fn category(self) -> Category {
        match self {
            Self::Still => Category::StillLife,
            Self::Oscillates(..) => Category::Oscillator,
            Self::Travels(..) => Category::Spaceship,
            Self::Shoots(..) => Category::Gun,
            Self::Puffs(..) => Category::Puffer,
            Self::Settles(..) | Self::Vanishes(..) => Category::Methuselah,
            Self::GrowsLinearly | Self::GrowsQuadratically => Category::Growth,
            Self::Replicates(..) => Category::Replicator,
        }
    }
}

/// A speed as a fraction of c, which is one cell in each generation.
fn speed(period: Time, [dx, dy]: Offset) -> String {
    let (far, near) = (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
    if near != 0 && near != far {
        return format!("({far},{near})c/{period}");
    }
    let unless_one = |prefix, number: u32| if number == 1 { String::new() } else { format!("{prefix}{number}") };
    let common = far.gcd(&period);
    let direction = if near == 0 { "" } else { " diagonal" };
    format!("{}c{}{direction}", unless_one("", far / common), unless_one("/", period / common))
}

impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Still => f.write_str("stable"),
            Self::Oscillates(period) | Self::Shoots(period) => write!(f, "period {period}"),
            Self::Travels(period, by) | Self::Puffs(period, by) => {
                write!(f, "{}, period {period}", speed(period, by))
            }
            Self::Settles(after) => write!(f, "lifespan {after}"),
            Self::Vanishes(after) => write!(f, "dies at {after}"),
            Self::GrowsLinearly => f.write_str("linear growth"),
            Self::GrowsQuadratically => f.write_str("quadratic growth"),
            Self::Replicates(after) => write!(f, "doubles in {after}"),
        }
    }
}
