//! The rules beyond 3x3 blocks: longer ranges, rule files, the classic rules of many states, and marks.

mod bundles;
mod golly;
mod known;
mod marks;
mod ranges;
mod tables;

use gliderlab::{Pattern, Rule};

/// A signal of state 1 moves right, and leaves state 2 for one generation.
const PULSE: &str = "@RULE Pulse
A rule for the tests.
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
0,1,a,1 # it arrives
1,a,b,2
2,a,b,0
@COLORS
1 255 128 0
@NAMES
1 <b>head</b>
";

/// A square whose cells are in all states, in no order.
fn field(rule: &Rule, side: i64) -> Pattern {
    let state = |x: i64, y: i64| (x * x * y + 7 * y * y * y + 3 * x) % 101 % i64::from(rule.states());
    Pattern::from_states((0..side * side).map(|at| (at % side, at / side, state(at % side, at / side) as u8)))
}
