//! The files of Mirek's Cellebration: keyword lines, then runs on lines that start with `#L`.

use num_bigint::BigInt;

use super::draft::Draft;
use super::rle::RunParser;
use super::text::Text;
use crate::error::quoted;
use crate::{Error, Pattern, Result, Topology};

/// The families whose `#RULE` is a rule string. The others have notations of their own.
const GAMES: [&str; 3] = ["life", "generations", "larger than life"];
const KEYWORDS: [&str; 11] =
    ["MCELL", "GAME", "RULE", "BOARD", "WRAP", "L", "SPEED", "CCOLORS", "COLORING", "PALETTE", "DIV"];

/// The keyword in capitals, and its value.
fn field(line: &str) -> Option<(String, &str)> {
    let line = line.trim().strip_prefix('#')?;
    let (keyword, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let keyword = keyword.to_ascii_uppercase();
    KEYWORDS.contains(&keyword.as_str()).then_some((keyword, value.trim()))
}

fn begin_runs(draft: &mut Draft, (width, height): (u64, u64), wraps: bool) -> Result<RunParser> {
    draft.topology = if wraps { Topology::torus(width, height) } else { Topology::walls(width, height) }?;
    RunParser::new(draft)
}

pub(super) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let mut size = (0, 0);
    let mut wraps = false;
    let mut runs = None;
    draft.rows(text, &|line| field(line).is_some(), &mut |draft, number, line| {
        let (keyword, value) = field(line).unwrap_or_default();
        match keyword.as_str() {
            "GAME" if draft.overrides.rule.is_none() && !GAMES.contains(&value.to_ascii_lowercase().as_str()) => {
                return Err(Error::unsupported(format!("the MCell rule family {} is not supported", quoted(value))));
            }
            "RULE" => draft.set_rule_text(number, value),
            "BOARD" => {
                let sides =
                    value.split_once(['x', 'X']).and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
                size = sides.ok_or_else(|| Error::invalid("#BOARD needs a size, as in #BOARD 200x100"))?;
            }
            "WRAP" => wraps = value != "0",
            "DIV" => draft.note("ignored MCell's diversities, which add cells as the pattern runs"),
            "L" => {
                let runs = match &mut runs {
                    Some(runs) => runs,
                    none => none.insert(begin_runs(draft, size, wraps)?),
                };
                let (used, stop) = runs.feed(value.as_bytes());
                if stop.map(|_| used)? < value.len() {
                    return Err(Error::invalid("unexpected text after the runs"));
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    let pattern = runs.map_or_else(|| begin_runs(draft, size, wraps), Ok)?.finish(draft)?;
    let Some(bounds) = pattern.bounds().filter(|_| draft.topology.is_bounded()) else { return Ok(pattern) };
    // Golly centres by the size of the cells, and rounds this way.
    let offset = |side: u64, length: &BigInt| (side + 1 - length) / 2 - side / 2;
    draft.placement.has_position = true;
    pattern.shift(offset(size.0, bounds.width()), offset(size.1, bounds.height()))
}
