//! The symbols, spacing and frame with which a picture was drawn.

use super::alphabet::Alphabet;
use super::dialect::Dialect;
use super::margins::Margins;
use crate::format::text_style::TextStyle;

/// `sample` is the start of a picture that has been read in this dialect, and had this size.
pub(in crate::format) fn infer_style(sample: &str, dialect: &Dialect, size: (u64, u64)) -> Option<TextStyle> {
    let rows = || sample.split('\n').filter_map(|line| Some((line, dialect.row(line)?)));
    let (line, row) = rows().next()?;
    let first_in_state = |state| {
        let is_symbol = |symbol| dialect.alphabet.state(symbol) == Some(state) && symbol != '…';
        rows().find_map(|(_, row)| row.cells[row.cells.find(is_symbol)?..].chars().next())
    };
    let has_dead_spaces = dialect.spaces_are_dead && rows().any(|(_, row)| row.cells.contains(' '));
    let symbols = match dialect.alphabet {
        Alphabet::Own { dead, alive } => [Some(dead), Some(alive)],
        _ => [first_in_state(0).or(has_dead_spaces.then_some(' ')), dialect.alive.or_else(|| first_in_state(1))],
    };
    let symbols = symbols.map(|symbol| match (symbol?, dialect.double_from) {
        (symbol, None) => Some(symbol.to_string()),
        ('[', _) => Some("[]".into()),
        (symbol, _) => {
            let doubled = format!("{symbol}{symbol}");
            Some(if symbol == ' ' || sample.contains(&doubled) { doubled } else { format!("{symbol} ") })
        }
    });
    let cells = if dialect.spaces_are_dead { row.cells } else { row.cells.trim() };
    let between_cells = [" ", "\t"].into_iter().find(|space| !dialect.spaces_are_dead && cells.contains(space));
    let mut found = TextStyle::plain(symbols.each_ref().map(Option::as_deref), between_cells.unwrap_or_default(), size);

    if matches!(dialect.margins, Margins::Sides(_) | Margins::Dashes) && !row.has_remark {
        let start = cells.as_ptr().addr() - line.as_ptr().addr();
        found.before = line[..start].into();
        found.after = format!("{}\n", &line[start + cells.len()..]);
        found.between_rows = format!("{}{}", found.after, found.before);
        let top = sample.split('\n').next().filter(|top| *top != line && dialect.margins.is_border(top));
        found.border = top.map(|top| format!("{top}\n")).unwrap_or_default();
    }
    Some(found)
}
