//! Run-length encoding.

pub(super) mod header;
mod runs;
pub(super) mod symbols;
mod write;

pub(super) use runs::{RunParser, Stop};
pub(super) use write::write;

use super::draft::Draft;
use super::text::Text;
use crate::{Pattern, Result};

/// How much is read between checks of the memory budget.
const CHUNK: usize = 32 << 10;

pub(super) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    draft.has_header = header::read(text, draft)?;
    let mut runs = RunParser::new(draft)?;
    loop {
        let ahead = text.peek(1)?.as_bytes();
        if ahead.is_empty() {
            if draft.has_header {
                draft.note("the pattern does not end in '!', so it may have been cut off");
            }
            break;
        }
        let (used, stop) = runs.feed(&ahead[..ahead.len().min(CHUNK)]);
        text.consume(used);
        match stop? {
            Stop::NeedsMore => {}
            Stop::HigherState => draft.highest_state_line = Some(text.line()),
            Stop::End => break,
            Stop::Comment => {
                let number = text.next_line_number();
                draft.comment(number, text.next_line()?.unwrap_or_default())?;
            }
        }
    }
    runs.finish(draft)
}
