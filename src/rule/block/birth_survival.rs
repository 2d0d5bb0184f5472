//! Birth and survival notation: `B3/S23`, `23/3`, `B2/S34H`, `B3/S2-i34q`, `345/2/4` and `g4b2s345`.

use super::shapes::{Shape, arrangements, shapes};
use super::table::{BlockRule, parse_states};
use crate::Neighborhood;
use crate::rule::neighborhood::CENTER;
use crate::{Error, Result};

/// Reads a rule from text in lower case without spaces.
pub fn parse(text: &str) -> Result<BlockRule> {
    let (fields, neighborhood) = split_fields(text)?;
    let [birth, survival, states] = assign_roles(&fields)?;
    let birth = parse_conditions(birth.unwrap_or_default(), neighborhood)?;
    let survival = parse_conditions(survival.unwrap_or_default(), neighborhood)?;
    BlockRule::from_fn(neighborhood, states.map_or(Ok(2), parse_states)?, |alive, neighbors| {
        (if alive { &survival } else { &birth })[usize::from(neighbors)]
    })
}

/// Cuts the text at separators and before labels, and takes out the letter of the neighbourhood.
fn split_fields(text: &str) -> Result<(Vec<&str>, Neighborhood)> {
    let mut fields = Vec::new();
    for part in text.split(['/', '_']) {
        let mut start = 0;
        for (label, _) in part.match_indices(['b', 's', 'g']).filter(|&(at, _)| at > 0) {
            fields.push(&part[start..label]);
            start = label;
        }
        fields.push(&part[start..]);
    }
    let mut neighborhood = Neighborhood::Moore;
    for field in &mut fields {
        if let Some(body) = field.strip_suffix(['h', 'v']) {
            if neighborhood != Neighborhood::Moore {
                return Err(Error::invalid("H or V can stand only once, at the end"));
            }
            neighborhood = if field.ends_with('h') { Neighborhood::Hexagonal } else { Neighborhood::VonNeumann };
            *field = body;
        }
    }
    Ok((fields, neighborhood))
}

/// Sorts the fields into birth, survival and states. Those without a label are survival first, as in `23/3`.
fn assign_roles<'a>(fields: &[&'a str]) -> Result<[Option<&'a str>; 3]> {
    const BIRTH: usize = 0;
    const SURVIVAL: usize = 1;
    const STATES: usize = 2;
    let malformed = || Error::invalid("expected birth and survival counts, as in B3/S23 or B2/S345/C4");
    let mut roles = [None; 3];
    let mut unlabeled = Vec::new();
    for (place, &field) in fields.iter().enumerate() {
        let (role, body) = match field.split_at_checked(1) {
            Some(("b", body)) => (BIRTH, body),
            Some(("s", body)) => (SURVIVAL, body),
            Some(("c" | "g", body)) => (STATES, body),
            _ if place == 2 => (STATES, field),
            _ => {
                unlabeled.push(field);
                continue;
            }
        };
        if roles[role].replace(body).is_some() {
            return Err(malformed());
        }
    }
    if unlabeled.len() < 2 && roles[BIRTH].is_none() && roles[SURVIVAL].is_none() {
        return Err(malformed());
    }
    for field in unlabeled {
        let role = [SURVIVAL, BIRTH].into_iter().find(|&role| roles[role].is_none()).ok_or_else(malformed)?;
        roles[role] = Some(field);
    }
    Ok(roles)
}

/// Marks the arrangements of neighbours that a list such as `2-i34q` stands for.
fn parse_conditions(text: &str, neighborhood: Neighborhood) -> Result<[bool; 512]> {
    let mut chosen = [false; 512];
    let mut rest = text;
    while let Some(digit) = rest.chars().next() {
        let count = digit.to_digit(10).ok_or_else(|| Error::invalid(format!("expected a count, not {digit:?}")))?;
        let size = neighborhood.size();
        if count > size {
            return Err(Error::invalid(format!("neighbour count {count} is too high: a cell has {size} neighbours")));
        }
        let letters;
        (letters, rest) = rest[1..].split_at(rest[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len() - 1));
        for cells in select(neighborhood, count, letters)? {
            chosen[usize::from(cells)] = true;
        }
    }
    Ok(chosen)
}

/// The arrangements of `count` neighbours that `letters` picks: all, some, or after a minus all but some.
fn select(neighborhood: Neighborhood, count: u32, letters: &str) -> Result<Vec<u16>> {
    let (excluded, letters) = letters.strip_prefix('-').map_or((false, letters), |letters| (true, letters));
    let shapes = shapes(neighborhood, count);
    // Some programs write an o after the hexagonal counts that have only one shape.
    let sole_shape = neighborhood == Neighborhood::Hexagonal && shapes.is_empty() && letters == "o" && !excluded;
    if letters.is_empty() || sole_shape {
        return Ok(arrangements(neighborhood, count).collect());
    }
    let known = spell(&shapes);
    if let Some(stray) = letters.chars().find(|&letter| !known.contains(letter)) {
        return Err(Error::invalid(match known.as_str() {
            "" => format!("{stray:?} cannot follow {count}, which takes no letters"),
            _ => format!("{stray:?} cannot follow {count}, whose letters are {known}"),
        }));
    }
    let picked = shapes.into_iter().filter(|shape| letters.contains(shape.letter) != excluded);
    Ok(picked.flat_map(|shape| shape.arrangements).collect())
}

fn spell(shapes: &[Shape]) -> String {
    shapes.iter().map(|shape| shape.letter).collect()
}

/// The shapes of one neighbour count on which a cell is born or survives.
pub enum Condition {
    Every(u32),
    Only(u32, String),
    Except(u32, String),
}

/// The conditions for survival (if `alive`) or birth, or `None` if counts and letters cannot express them.
pub fn conditions(rule: &BlockRule, alive: bool) -> Option<Vec<Condition>> {
    let lives = |&cells: &u16| rule.lives(if alive { cells | CENTER } else { cells });
    let mut conditions = Vec::new();
    for count in 0..=rule.neighborhood.size() {
        let all: Vec<u16> = arrangements(rule.neighborhood, count).collect();
        if all.iter().all(lives) {
            conditions.push(Condition::Every(count));
        } else if all.iter().any(lives) {
            let (chosen, others): (Vec<_>, Vec<_>) =
                shapes(rule.neighborhood, count).into_iter().partition(|shape| shape.arrangements.iter().all(lives));
            if chosen.is_empty() || others.iter().any(|shape| shape.arrangements.iter().any(lives)) {
                return None;
            }
            conditions.push(if others.len() + 1 < chosen.len() {
                Condition::Except(count, spell(&others))
            } else {
                Condition::Only(count, spell(&chosen))
            });
        }
    }
    Some(conditions)
}

/// The canonical spelling, if this notation can express the rule.
pub fn write(rule: &BlockRule) -> Option<String> {
    if let Some(counts) = rule.counts() {
        return Some(write_counts(counts, rule.neighborhood, rule.states));
    }
    let list = |alive| -> Option<String> {
        let spelled = conditions(rule, alive)?.into_iter().map(|condition| match condition {
            Condition::Every(count) => count.to_string(),
            Condition::Only(count, letters) => format!("{count}{letters}"),
            Condition::Except(count, letters) => format!("{count}-{letters}"),
        });
        Some(spelled.collect())
    };
    Some(join(&list(false)?, &list(true)?, rule.neighborhood, rule.states))
}

/// The canonical spelling of a rule with these birth and survival masks.
pub fn write_counts((birth, survival): (u16, u16), neighborhood: Neighborhood, states: u16) -> String {
    let digits = |mask: u16| (0..9).filter(move |count| mask >> count & 1 == 1).map(|count| char::from(b'0' + count));
    join(&String::from_iter(digits(birth)), &String::from_iter(digits(survival)), neighborhood, states)
}

fn join(birth: &str, survival: &str, neighborhood: Neighborhood, states: u16) -> String {
    match states {
        2 => ["B", birth, "/S", survival, neighborhood.suffix()].concat(),
        _ => format!("{survival}/{birth}/{states}{}", neighborhood.suffix()),
    }
}
