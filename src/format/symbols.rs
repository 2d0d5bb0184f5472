//! The characters and words that people write for live and dead cells.

pub(super) const FILLED_SHAPES: [char; 5] = ['■', '█', '●', '◼', '⬛'];

/// A live cell in any picture.
pub(super) fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | '#' | 'X' | 'x' | '@') || FILLED_SHAPES.contains(&character)
}

/// A dead cell in any picture. Word processors turn three dots into one `…`.
pub(super) fn is_dead(character: char) -> bool {
    matches!(character, '.' | '-' | '_' | '·' | '□' | '░' | '○' | '◻' | '⬜' | '…')
}

/// Of two symbols, the one with more of this is the dead cell. It is 0 for a symbol that does not look dead at all.
pub(super) fn deadness(character: char) -> u8 {
    match character {
        _ if is_dead(character) => 2,
        '0' | '~' | '=' | ':' | 'b' | 'd' | 'D' | 'f' | 'F' | 'n' | 'N' => 1,
        '⚪' | '◯' | '◦' | '▫' | '▢' | '◽' | '☐' | '∙' | '⋅' => 1,
        _ => 0,
    }
}

/// The state that a field of a matrix stands for, if it is one symbol or a word such as `alive`.
pub(super) fn state_of(word: &str) -> Option<u8> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let mut characters = word.chars();
    match (characters.next()?, characters.next()) {
        ('0'..='9' | '…' | '⋮', None) => None,
        (symbol, None) => Some(u8::from(deadness(symbol) == 0)),
        _ if is_among(&["alive", "live", "on", "yes"]) => Some(1),
        _ if is_among(&["dead", "empty", "off", "no"]) => Some(0),
        _ => None,
    }
}

pub(super) fn either_could_be_alive(first: impl std::fmt::Debug, second: impl std::fmt::Debug) -> crate::Error {
    crate::Error::invalid(format!(
        "either {first:?} or {second:?} could be the live cell; write the dead ones as '.' and the live ones as 'O'"
    ))
}

/// Whether text beside a row starts with an arrow or a comment sign.
pub(super) fn starts_remark(text: &str) -> bool {
    text.starts_with(['<', '←']) || text.starts_with("//")
}

/// The row in a line of a YAML list, such as `- "010"` or `- .O.`. In `- O -`, the dash is a dead cell.
pub(super) fn list_item(line: &str) -> Option<&str> {
    let item = line.trim().strip_prefix("- ")?.trim_start();
    let quoted = ['"', '\''].into_iter().find_map(|quote| item.strip_prefix(quote)?.strip_suffix(quote));
    quoted.or(Some(item).filter(|item| item.chars().nth(1).is_some() && !item.contains([' ', '\t'])))
}

/// Whether a line is drawn like `+---+` or `|:--|--:|`.
pub(super) fn is_border(line: &str) -> bool {
    line.bytes().all(|byte| b"+|-=_: \t".contains(&byte)) && line.contains(['-', '=', '_'])
}
