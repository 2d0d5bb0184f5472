//! Writing a matrix as CSV or JSON.

use std::io::Write;

use crate::format::listing::{Listing, push_number};
use crate::{Format, Result};

pub(in crate::format) fn write(listing: &Listing, format: Format, out: &mut dyn Write) -> Result<()> {
    let [mut before, between, after, end] =
        if format == Format::Json { ["[[", ",[", "]", "]\n"] } else { ["", "", "\n", ""] };
    let mut text = Vec::new();
    listing.for_each_row(&mut |states, ends_row| {
        text.clear();
        text.extend(std::mem::replace(&mut before, if ends_row { between } else { "" }).bytes());
        for &state in states {
            push_number(&mut text, state.into());
            text.push(b',');
        }
        if ends_row {
            text.pop();
            text.extend(after.bytes());
        }
        Ok(out.write_all(&text)?)
    })?;
    Ok(out.write_all(end.as_bytes())?)
}
