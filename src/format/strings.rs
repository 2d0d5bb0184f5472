//! Small functions on lines and words that the readers share.

/// Each line with its offset.
pub(super) fn lines(window: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    window.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

/// The last line before `offset` that is not `passed_over`, with its offset.
pub(super) fn line_above(window: &str, offset: usize, passed_over: fn(&str) -> bool) -> Option<(usize, &str)> {
    lines(&window[..offset]).filter(|(_, line)| !passed_over(line)).last()
}

/// Whether a line is empty, or an empty row of a spreadsheet.
pub(super) fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"'))
}

pub(super) fn is_comment(line: &str) -> bool {
    // A spreadsheet writes these where a formula has failed.
    const FORMULA_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    let line = line.trim_start();
    line.starts_with(['#', '!']) && !FORMULA_ERRORS.iter().any(|error| line.starts_with(error))
}

/// The first `length` bytes, or fewer if those would end inside a character.
pub(super) fn start_of(text: &str, length: usize) -> &str {
    &text[..(0..=text.len().min(length)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

pub(super) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

pub(super) fn strip_suffix_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Two whole numbers, with spaces or a comma between them.
pub(super) fn coordinates(text: &str) -> Option<(i128, i128)> {
    let mut numbers = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
}

/// The extension of a file's name, in lower case. A last `.gz` is passed over.
pub(super) fn extension(file_name: &str) -> String {
    let name = file_name.to_ascii_lowercase();
    name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.').map_or("", |(_, end)| end).into()
}

/// A rule's name or rule string, without the grid that may follow it.
pub(super) fn without_grid(rule: &str) -> &str {
    rule.split(':').next().unwrap_or_default().trim()
}
