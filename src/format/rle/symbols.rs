//! The symbols of RLE, and how to tell runs from other text.

use crate::format::fit::Fit;
use crate::format::strings::{is_comment, lines};

/// Whether two-state RLE has this symbol.
pub(super) fn is_plain_symbol(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'!')
}

fn is_symbol(byte: u8) -> bool {
    is_plain_symbol(byte) || matches!(byte, b'.' | b'A'..=b'X' | b'p'..=b'z')
}

/// The fit of RLE without a header. No other format has runs with a `$` or a `!`.
pub(in crate::format) fn find(window: &str) -> Option<Fit> {
    let content = lines(window).filter(|(_, line)| !is_comment(line));
    let mut found = content.filter_map(|(start, line)| Some((start + find_bare_runs(line)?, line))).peekable();
    let offset = found.peek()?.0;
    let add = |weight, (_, line): (usize, &str)| (!line.contains(['$', '!'])).then_some(weight + line.len());
    Some(Fit { offset, weight: found.try_fold(0, add).unwrap_or(usize::MAX) })
}

/// Where runs start in this line, if they do.
fn find_bare_runs(line: &str) -> Option<usize> {
    // All runs have one of these, and most rows of a picture have none.
    if !line.bytes().any(|byte| matches!(byte, b'1'..=b'9' | b'$' | b'!')) {
        return None;
    }
    let has_cells = |text: &str| text.contains(['b', 'o', 'A', 'B', 'O']);
    let runs = line.trim();
    let runs = runs.find('!').map_or(runs, |end| &runs[..=end]);
    let is_runs = if runs.contains('$') {
        // A few strange characters are mistakes in the runs, for the reader to point at.
        let strange = runs.bytes().filter(|&byte| !is_symbol(byte) && byte != b' ').count();
        strange * 5 <= runs.len()
            && runs.split(' ').next().is_some_and(|word| word.contains('$') || word.bytes().all(is_plain_symbol))
    } else {
        // Without a `$`, it takes two signs out of three to tell runs from a word or a row of a picture.
        let signs = [runs.contains(|c| matches!(c, '1'..='9')), runs.ends_with('!'), runs.bytes().all(is_plain_symbol)];
        runs.bytes().all(|byte| is_plain_symbol(byte.to_ascii_lowercase()))
            && signs.iter().filter(|&&sign| sign).count() >= 2
    };
    if is_runs && has_cells(runs) {
        return Some(0);
    }
    let words = line.split(|c: char| !c.is_ascii() || !is_plain_symbol(c as u8));
    let word = words.into_iter().find(|word| word.contains('$') && word.ends_with('!') && has_cells(word))?;
    line.find(word)
}
