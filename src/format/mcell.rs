//! The files of Mirek's Cellebration: keyword lines, then runs on lines that start with `#L`.

use num_bigint::BigInt;

use super::draft::Draft;
use super::rle::RunParser;
use super::text::Text;
use crate::error::quoted;
use crate::{Error, Pattern, Result, Topology};

/// The families whose `#RULE` is a rule string. The others have notations of their own.
const GAMES: [&str; 3] = ["life", "generations", "larger than life"];
const KEYWORDS: [&str; 12] =
    ["MCELL", "GAME", "RULE", "GOLLY", "BOARD", "WRAP", "L", "SPEED", "CCOLORS", "COLORING", "PALETTE", "DIV"];

/// MCell's HistoricalLife, a table that is LifeHistory with its first three states.
const HISTORICAL_LIFE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

#[derive(Default)]
struct Header {
    size: (u64, u64),
    wraps: bool,
    /// A family whose rules are not understood, with its line.
    other_game: Option<(u64, String)>,
    /// Golly's own line names the rule, whatever the others say.
    has_golly_rule: bool,
    has_history: bool,
}

/// The keyword in capitals, and its value.
fn field(line: &str) -> Option<(String, &str)> {
    let line = line.trim().strip_prefix('#')?;
    let (keyword, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let keyword = keyword.to_ascii_uppercase();
    KEYWORDS.contains(&keyword.as_str()).then_some((keyword, value.trim()))
}

fn begin_runs(draft: &mut Draft, header: &Header) -> Result<RunParser> {
    let other_game = header.other_game.as_ref().filter(|_| !header.has_golly_rule && !header.has_history);
    if let Some((line, game)) = other_game.filter(|_| draft.overrides.rule.is_none()) {
        draft.error_line = Some(*line);
        return Err(Error::unsupported(format!("the MCell rule family {} is not supported", quoted(game))));
    }
    let (width, height) = header.size;
    draft.topology = if header.wraps { Topology::torus(width, height) } else { Topology::walls(width, height) }?;
    let mut runs = RunParser::new(draft)?;
    runs.takes_spare_states = other_game.is_none() && draft.rule.without_marks().is_none();
    Ok(runs)
}

pub(super) fn read(text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    let mut header = Header::default();
    let mut runs = None;
    draft.rows(text, &|line| field(line).is_some(), &mut |draft, number, line| {
        let (keyword, value) = field(line).unwrap_or_default();
        match keyword.as_str() {
            "GAME" if !GAMES.contains(&value.to_ascii_lowercase().as_str()) => {
                header.other_game = Some((number, value.into()));
            }
            "RULE" if !header.has_golly_rule => {
                header.has_history = value == HISTORICAL_LIFE;
                draft.set_rule_text(number, if header.has_history { "LifeHistory" } else { value });
            }
            "GOLLY" => {
                header.has_golly_rule = true;
                draft.set_rule_text(number, value);
            }
            "BOARD" => {
                let sides =
                    value.split_once(['x', 'X']).and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
                header.size = sides.ok_or_else(|| Error::invalid("#BOARD needs a size, as in #BOARD 200x100"))?;
            }
            "WRAP" => header.wraps = value != "0",
            "DIV" => draft.note("ignored MCell's diversities, which add cells as the pattern runs"),
            "L" => {
                let runs = match &mut runs {
                    Some(runs) => runs,
                    none => none.insert(begin_runs(draft, &header)?),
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
    let pattern = runs.map_or_else(|| begin_runs(draft, &header), Ok)?.finish(draft)?;
    let Some(bounds) = pattern.bounds().filter(|_| draft.topology.is_bounded()) else { return Ok(pattern) };
    // Golly centres by the size of the cells, and rounds this way.
    let offset = |side: u64, length: &BigInt| (side + 1 - length) / 2 - side / 2;
    draft.placement.has_position = true;
    pattern.shift(offset(header.size.0, bounds.width()), offset(header.size.1, bounds.height()))
}
