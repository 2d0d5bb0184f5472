//! Writing a `.cells` file.

use std::io::Write;

use crate::format::draft::rule_named_in;
use crate::format::listing::Listing;
use crate::format::strings::without_grid;
use crate::format::text_style::TextStyle;
use crate::{PatternFile, Result, Rule};

pub(in crate::format) fn write(
    file: &PatternFile,
    listing: &Listing,
    style: Option<&TextStyle>,
    out: &mut dyn Write,
) -> Result<()> {
    // A comment that names another rule would be believed when the file is read.
    let is_true = |rule: &str| without_grid(rule).parse::<Rule>().is_ok_and(|rule| rule == file.rule);
    let mut metadata = file.metadata.clone();
    metadata.comments.retain(|comment| rule_named_in(comment).is_none_or(is_true));
    metadata.write(["!Name: ", "!Author: ", "! "], out)?;
    if let Some(style) = style {
        return style.write(listing, out);
    }
    let mut text = Vec::new();
    listing.for_each_row(&mut |states, ends_row| {
        text.clear();
        text.extend(states.iter().map(|&state| if state == 0 { b'.' } else { b'O' }));
        text.extend(ends_row.then_some(b'\n'));
        Ok(out.write_all(&text)?)
    })
}
