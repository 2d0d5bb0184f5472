//! The text before and after a pattern. Each line is a comment, a setting, or else skipped with a note.

use super::detect::find_another;
use super::draft::{Draft, SkippedLines, settings, size_in};
use super::strings::{is_blank, is_comment, lines, start_of};
use super::text::Text;
use crate::{Format, Result};

/// How much of the text is searched for another pattern.
const SEARCHED: usize = 16 << 10;

/// Takes in the text before the pattern.
pub(super) fn before(text: &str, draft: &mut Draft) -> Result<()> {
    // The last line may give the board's size.
    let is_blank_character = |c| " \t\n,;\"".contains(c);
    let last_start = text.trim_end_matches(is_blank_character).rfind('\n').map_or(0, |end| end + 1);
    let size = size_in(&text[last_start..]);
    let text = if size.is_some() { &text[..last_start] } else { text };
    if let Some((width, height)) = size {
        draft.hints.set_size(text.matches('\n').count() as u64 + 1, width, height);
    }

    let mut skipped = SkippedLines::default();
    take_lines(text, 1, &mut skipped, draft)?;
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    draft.has_caption = !text.trim().is_empty();
    draft.is_in_object = draft.metadata.format == Some(Format::Json)
        && lines(text).any(|(_, line)| !is_comment(line) && line.contains('{'));
    draft.is_plaintext = text.trim_end().rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('!'));
    skipped.is_beside_pattern = skipped.count == 1 && !is_blank(last_line);
    skipped.holds_pattern = skipped.count > 0 && find_another(start_of(text, SEARCHED)).is_some();
    draft.note_skipped(skipped, "before");
    Ok(())
}

/// Reads what follows a pattern that has ended.
pub(super) fn after(text: &mut Text, draft: &mut Draft) -> Result<()> {
    let pattern_line = text.line();
    let mut skipped = SkippedLines::default();
    let ahead = text.peek(SEARCHED)?;
    let has_text = ahead.split('\n').any(|line| !is_blank(line));
    if has_text && definition_start(ahead).is_none() {
        // Its comments and settings are no part of the first pattern.
        skipped.holds_pattern = find_another(start_of(ahead, SEARCHED)).is_some();
    }
    loop {
        let number = text.next_line_number();
        let ahead = text.peek(SEARCHED)?;
        if ahead.is_empty() {
            break;
        }
        let definition = definition_start(ahead).filter(|_| !skipped.holds_pattern);
        let used = definition.unwrap_or(ahead.len());
        take_lines(&ahead[..used], number, &mut skipped, draft)?;
        text.consume(used);
        if definition.is_some() {
            let first = text.next_line_number();
            while let Some(line) = text.next_line()? {
                draft.add_to_definition(first, line)?;
            }
        }
    }
    skipped.is_beside_pattern = skipped.count == 1 && skipped.last == pattern_line;
    draft.note_skipped(skipped, "after");
    Ok(())
}

/// Where a rule file starts, which then takes the rest of the text.
fn definition_start(text: &str) -> Option<usize> {
    lines(text).find(|(_, line)| line.trim_start().starts_with("@RULE")).map(|(offset, _)| offset)
}

fn take_lines(text: &str, first_line: u64, skipped: &mut SkippedLines, draft: &mut Draft) -> Result<()> {
    let is_punctuation = |text: &str| text.bytes().all(|byte| b"{}[](),;\"' \t".contains(&byte));
    let is_picture = draft.metadata.format == Some(Format::Cells);
    let may_be_row = |line: &str| is_picture && line.trim().len() > 1 && line.trim().bytes().all(|byte| byte == b'#');
    // A value may run on over several lines, up to here.
    let mut explained = 0;
    for (number, (offset, line)) in (first_line..).zip(lines(text)) {
        draft.error_line = Some(number);
        let end = offset + line.len();
        if is_blank(line) || end <= explained {
            continue;
        } else if skipped.holds_pattern || may_be_row(line) {
            skipped.add(number, line);
        } else if is_comment(line) {
            draft.comment(number, line)?;
        } else {
            explained = explained.max(offset);
            let mut is_prose = false;
            for setting in settings(text, explained..end).take(draft.hints.searches_left()) {
                if draft.hints.take(number, &setting) {
                    is_prose |= !is_punctuation(&text[explained..setting.span.start.max(explained)]);
                    explained = setting.span.end;
                }
            }
            let rest = &text[explained.min(end)..end];
            if (is_prose || !is_punctuation(rest)) && !draft.hints.look_for_rule(number, line) {
                skipped.add(number, line);
            }
        }
    }
    draft.error_line = None;
    Ok(())
}
