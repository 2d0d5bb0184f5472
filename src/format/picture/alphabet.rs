//! Which characters are a picture's cells.

use crate::format::symbols::{deadness, is_alive, is_dead};

/// Enough for a picture and what surrounds it.
const MAX_SYMBOLS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// The symbols that mean the same in every picture, in any mixture.
    Common,
    /// Two symbols of the picture's own. The dead one may be the space.
    Own { dead: char, alive: char },
    /// `[]` is a live cell, among the common dead ones.
    Brackets,
}

impl Alphabet {
    /// The alphabet of the two symbols that most rows are made of, unless they are common ones or those of a matrix.
    pub fn learn<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut votes: Vec<(char, usize)> = Vec::new();
        let mut pairs: Vec<[char; 2]> = Vec::new();
        for row in rows {
            let symbols = || row.chars().filter(|c| !matches!(c, ' ' | '\t'));
            if row.contains("[]") && row.split("[]").flat_map(str::chars).all(|c| c == ' ' || is_dead(c)) {
                return Some(Self::Brackets);
            }
            let Some(first) = symbols().next() else { continue };
            let second = symbols().find(|&c| c != first);
            if symbols().any(|c| c != first && Some(c) != second || cannot_be_cell(c)) {
                continue;
            }
            for symbol in second.into_iter().chain([first]) {
                match votes.iter().position(|(known, _)| *known == symbol) {
                    Some(index) => votes[index].1 += 1,
                    None if votes.len() < MAX_SYMBOLS => votes.push((symbol, 1)),
                    None => {}
                }
            }
            pairs.extend(second.map(|second| [first, second]));
        }
        votes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let first = votes.first()?.0;
        // A symbol that never shares a row with the first may be that of a dividing line.
        let goes_with_first = |other: &char| {
            pairs.iter().any(|pair| pair.contains(&first) && pair.contains(other))
                || is_dead(first) && first != '-' && deadness(*other) == 0
        };
        let second = votes[1..].iter().map(|&(symbol, _)| symbol).find(goes_with_first).unwrap_or(' ');
        let (dead, alive) =
            if second == ' ' || deadness(second) > deadness(first) { (second, first) } else { (first, second) };
        let is_common = |c| c == ' ' || Self::Common.state(c).is_some();
        let is_matrix = alive.is_ascii_digit() && (dead == ' ' || dead.is_ascii_digit());
        let has_no_live_symbol = dead == ' ' && (deadness(alive) > 0 || alive.is_alphabetic() && votes.len() > 1);
        (!(is_common(dead) && is_common(alive) || is_matrix || has_no_live_symbol)).then_some(Self::Own { dead, alive })
    }

    pub fn state(self, character: char) -> Option<u8> {
        match self {
            Self::Own { alive, .. } if character == alive => Some(1),
            Self::Own { dead, .. } => (character == dead && dead != ' ').then_some(0),
            _ if is_dead(character) => Some(0),
            Self::Common => is_alive(character).then_some(1),
            Self::Brackets => matches!(character, '[' | ']').then_some(1),
        }
    }
}

/// These belong to matrices, sizes, comments and code.
fn cannot_be_cell(character: char) -> bool {
    matches!(character, '2'..='9' | ',' | ';' | '|' | '"' | '\'' | '!' | '(' | ')' | '[' | ']' | '{' | '}' | '\u{fffd}')
}
