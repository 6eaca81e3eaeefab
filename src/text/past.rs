//! What the rules ask about the turns before: our words `quiet=N` and `ban=FROM-TO`, the last mills
//! of other programs, and the same in players' words.

use super::typed::number;
use super::{ParseError, excerpt, malformed, other_rules};
use crate::game::{Position, Rules, Side, Slide};

/// `position` with what the `words` say, each of which has an `=`.
pub(super) fn read(
    rules: Rules,
    mut position: Position,
    words: &[&str],
) -> Result<Position, ParseError> {
    let mut seen = Vec::new();
    for word in words {
        let (key, value) = word.split_once('=').unwrap_or_default();
        let key = key.to_ascii_lowercase();
        position = match &*key {
            _ if seen.contains(&key) => malformed!("{key}= is given twice"),
            "quiet" => position.with_quiet_plies(number(value, "the quiet plies")?),
            "ban" => value.split(',').try_fold(position, |it, ban| with_ban(rules, it, ban))?,
            _ => malformed!("unexpected {:?}: quiet= and ban= may follow the side", excerpt(word)),
        };
        seen.push(key);
    }
    Ok(position)
}

/// `position` with the slide in `text` forbidden to whichever player has the man, as long as it
/// would close a mill.
fn with_ban(rules: Rules, position: Position, text: &str) -> Result<Position, ParseError> {
    let board = rules.board;
    let Some((from, to)) = text.split_once('-') else {
        malformed!("a ban is a slide such as d2-d3, not {:?}", excerpt(text))
    };
    let slide = Slide { from: board.parse_point(from)?, to: board.parse_point(to)? };
    let has_the_man = |side: &Side| position.men(*side).contains(slide.from);
    match [Side::White, Side::Black].into_iter().find(has_the_man) {
        _ if !rules.return_ban => other_rules("a slide that is banned (see --return-ban)"),
        None => malformed!("ban={text} is of a man on {from}, but that point is empty"),
        _ if !board.neighbours(slide.from).contains(slide.to) => {
            malformed!("ban={text} is no slide, as {to} is not adjacent to {from}")
        }
        Some(side) if position.way_back(side).is_some() => malformed!("{side} has two bans"),
        Some(side) => Ok(position.with_way_back(side, Some(slide))),
    }
}

/// `position` with the ban that follows from `last`, the move by which `side` closed a mill on his
/// last turn. Other programs note every such move, whether or not it bans anything.
pub(super) fn with_last_mill(
    rules: Rules,
    position: Position,
    side: Side,
    last: Slide,
) -> Result<Position, ParseError> {
    if !last.back().closes_mill(rules.board, position.men(side)) {
        return Ok(position);
    } else if !rules.board.neighbours(last.from).contains(last.to) {
        let name = rules.board.turn_name(last.step());
        malformed!(
            "{side}'s last mill was closed by {name}, but a side with so many men cannot fly"
        )
    }
    Ok(position.with_way_back(side, Some(last.back())))
}

/// Those of the two words that matter under `rules`.
pub(super) fn words(rules: Rules, position: &Position) -> impl Iterator<Item = String> {
    let quiet = position.quiet_plies();
    let counts = quiet > 0 && rules.quiet_plies_left(position).is_some();
    let bans = rules.bans(position).into_iter().flatten();
    let bans: Vec<_> = bans.map(|ban| rules.board.turn_name(ban.step())).collect();
    let bans = (!bans.is_empty()).then(|| format!("ban={}", bans.join(",")));
    counts.then(|| format!("quiet={quiet}")).into_iter().chain(bans)
}

#[cfg(feature = "play")]
impl Rules {
    /// What the two words say, in phrases such as `4 of 10 quiet plies`.
    pub(crate) fn past_in_words(self, position: &Position) -> Vec<String> {
        let quiet = position.quiet_plies();
        let limit = self.quiet_limit(position.material()).filter(|_| quiet > 0);
        let count = limit.map(|limit| format!("{quiet} of {limit} quiet plies"));
        let bans = [position.side(), !position.side()].into_iter().filter_map(|side| {
            let slide = self.board.turn_name(self.banned_turn(position, side)?);
            Some(format!("{side} may not go back by {slide}"))
        });
        count.into_iter().chain(bans).collect()
    }
}
