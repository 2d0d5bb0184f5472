//! The sections of a rule file, each of which starts with a line such as `@TABLE`.

use crate::Error;

/// A line's number, and its text without any comment.
pub type Line<'a> = (i64, &'a str);

/// Whether a text is meant as a whole rule file.
pub(crate) fn is_definition(text: &str) -> bool {
    name_in(text).is_some()
}

/// The name after `@RULE`, which only comments may come before.
pub(crate) fn name_in(text: &str) -> Option<&str> {
    let first = text.split(['\n', '\r']).map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
    Some(first.strip_prefix("@RULE")?.split_whitespace().next().unwrap_or_default())
}

/// The first section with one of these headings: which it is, and its lines that are not empty.
pub fn section<'a>(
    text: &'a str,
    first_line: i64,
    headings: &[&str],
) -> Option<(usize, impl Iterator<Item = Line<'a>> + use<'a>)> {
    let bare = |line: &'a str| line.split('#').next().unwrap_or_default().trim();
    let mut lines = (first_line..).zip(text.lines().map(bare)).filter(|(_, line)| !line.is_empty());
    let found = lines
        .find_map(|(_, line)| headings.iter().position(|heading| line.split_whitespace().next() == Some(heading)))?;
    Some((found, lines.take_while(|(_, line)| !line.starts_with('@'))))
}

/// A whole rule file under this name, with plain line ends, and the number that its first line has for the user.
/// The text may be the bare body of a `.table` or `.tree` file.
pub fn with_heading(name: &str, text: &str) -> (String, i64) {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let start =
        text.split_inclusive('\n').take_while(|line| !line.trim_start().starts_with("@RULE")).map(str::len).sum();
    let (before, rest) = text.split_at(start);
    if !rest.is_empty() {
        let after = rest.split_once('\n').map_or("", |(_, after)| after);
        return (format!("@RULE {name}\n{before}{after}").trim_end().to_owned() + "\n", 1);
    }
    let (heading, first_line) = match section(&text, 1, &["@TABLE", "@TREE", "@COLORS"]) {
        Some(_) => ("", 0),
        None if text.lines().any(|line| line.trim_start().starts_with("num_states")) => ("@TREE\n", -1),
        None => ("@TABLE\n", -1),
    };
    (format!("@RULE {name}\n{heading}{}\n", text.trim_end()), first_line)
}

pub fn at_line(number: i64, error: Error) -> Error {
    error.at(format_args!("line {number}"))
}
