//! MAP notation: the whole transition table in base64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::table::{BlockRule, parse_states};
use crate::Neighborhood;
use crate::rule::neighborhood::CENTER;
use crate::{Error, Result};

const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// Reads what follows `MAP`.
pub fn parse(text: &str) -> Result<BlockRule> {
    // A slash is also a base64 digit, so only the length tells where the table ends.
    let kinds = [(86, Neighborhood::Moore), (22, Neighborhood::Hexagonal), (6, Neighborhood::VonNeumann)];
    let (digits, states, neighborhood) = kinds
        .into_iter()
        .find_map(|(length, neighborhood)| {
            let (digits, rest) = text.split_at_checked(length)?;
            match rest.strip_prefix("==").unwrap_or(rest) {
                "" => Some((digits, None, neighborhood)),
                rest => Some((digits, Some(rest.strip_prefix('/').filter(|n| n.len() <= 5)?), neighborhood)),
            }
        })
        .ok_or_else(|| {
            Error::invalid("MAP is followed by 86 base64 characters, or 22 (hexagonal) or 6 (von Neumann)")
        })?;
    let bytes = BASE64.decode(digits).map_err(|_| Error::invalid("a MAP table holds only A-Z, a-z, 0-9, + and /"))?;
    let order = index_bits(neighborhood, states.is_some());
    let states = states.map_or(Ok(2), |count| parse_states(count.trim_start_matches(['C', 'c', 'G', 'g'])))?;
    BlockRule::from_fn(neighborhood, states, |alive, neighbors| {
        let index = index_of(if alive { neighbors | CENTER } else { neighbors }, order);
        bytes[index / 8] & 0x80 >> (index % 8) != 0
    })
}

pub fn write(rule: &BlockRule) -> String {
    let order = index_bits(rule.neighborhood, rule.states > 2);
    let mut bytes = vec![0; (1 << order.len()) / 8];
    for index in (0..512).filter(|&cells| rule.lives(cells)).map(|cells| index_of(cells, order)) {
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    match rule.states {
        2 => format!("MAP{}", BASE64.encode(bytes)),
        states => format!("MAP{}/{states}", BASE64.encode(bytes)),
    }
}

/// The bits of a 3x3 arrangement that make up a table index, highest first.
fn index_bits(neighborhood: Neighborhood, has_state_count: bool) -> &'static [u8] {
    match neighborhood {
        Neighborhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Neighborhood::VonNeumann => &[7, 5, 4, 3, 1],
        Neighborhood::Hexagonal if has_state_count => &[8, 7, 5, 4, 3, 1, 0],
        // Golly's two-state algorithms read the bottom row first, and its files must run as they did there.
        Neighborhood::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
    }
}

fn index_of(cells: u16, order: &[u8]) -> usize {
    order.iter().fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1))
}
