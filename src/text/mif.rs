//! MFEN, the one-line position of the Mill Interchange Format. It numbers the points as we do.
//!
//! `MFEN/1.0 mill24-state-v1 BOARD SIDE PHASE ACTION HANDS OWED QUIET PLIES OUTCOME [key=value ...]`

use super::fields::side;
use super::typed::number;
use super::{ParseError, excerpt, malformed, other_rules, past};
use crate::game::{Board, Game, PointSet, Position, Rules, Setup, Side, Slide, State, Value};

pub(super) fn is_signature(field: &str) -> bool {
    field.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("MFEN/"))
}

pub(super) fn read(game: Game, text: &str) -> Result<Setup, ParseError> {
    let lower = text.to_ascii_lowercase();
    let fields: Vec<&str> = lower.split_whitespace().collect();
    let Some((fields, keys)) = fields.split_first_chunk() else {
        malformed!("an MFEN has at least 11 fields, not {}", fields.len())
    };
    let [version, profile, board, to_move, phase, action, hands, owed, quiet, plies, outcome] =
        *fields;
    if (version, profile) != ("mfen/1.0", "mill24-state-v1") {
        let found = excerpt(&format!("{version} {profile}"));
        malformed!("only MFEN/1.0 mill24-state-v1 is known, not {found:?}")
    }
    // Small letters on the board are marks, unless the whole line has lost its capitals.
    if text != lower && text.split_whitespace().nth(2).is_some_and(|b| b.contains(['w', 'b'])) {
        return other_rules("a marked point (w or b) for a delayed removal");
    }
    keys.iter().try_for_each(|key| check_key(game.rules(), key))?;
    let last_mills = last_mills(game.rules(), keys)?;
    let men = men(board)?;
    let Some((white, black)) = hands.split_once(',') else {
        malformed!("the hands of an MFEN are two numbers such as 7,7, not {:?}", excerpt(hands))
    };
    let hands = [number(white, "White's hand")?, number(black, "Black's hand")?];
    let plies: u32 = number(plies, "the plies played")?;
    let quiet = number(quiet, "the quiet plies")?;
    let position = |side| {
        let bare = Position::new(men, hands, side)?.with_quiet_plies(quiet);
        let noted = |it, &(side, last)| past::with_last_mill(game.rules(), it, side, last);
        last_mills.iter().try_fold(bare, noted)
    };
    let state = match (phase, action, owed, outcome) {
        ("p", "p", "-", "-") | ("m", "m", "-", "-") => position(side(to_move)?)?.into(),
        ("p" | "m", "r", _, "-") => pending(game.rules(), position(side(to_move)?)?, owed)?,
        ("o", "o", "-", _) if to_move == "-" => {
            finished(game, position(Side::White)?, plies, outcome)?
        }
        _ => malformed!("the phase, action, removals and outcome of the MFEN do not agree"),
    };
    let number_of_move = plies.saturating_sub((state.owed() > 0).into()) / 2 + 1;
    Ok(Setup { state: state.with_quiet_plies(quiet), number: number_of_move })
}

fn men(board: &str) -> Result<[PointSet; 2], ParseError> {
    let known = board.chars().all(|mark| "wb./".contains(mark));
    if !known || !board.split('/').map(str::len).eq([8; 3]) {
        malformed!(
            "the board of an MFEN is three groups of 8 of W, B and ., not {:?}",
            excerpt(board)
        )
    }
    let marks = Board::Standard.points().iter().zip(board.chars().filter(|&mark| mark != '/'));
    Ok(['w', 'b'].map(|own| marks.clone().filter(|m| m.1 == own).map(|m| m.0).collect()))
}

/// Reads `actor:cause:zone:victim:count:targets:next`.
fn pending(rules: Rules, position: Position, owed: &str) -> Result<State, ParseError> {
    if owed.contains([';', '|']) {
        return other_rules("a chain or a choice of removals");
    }
    let [actor, cause, zone, victim, count, targets, next] =
        owed.split(':').collect::<Vec<_>>()[..]
    else {
        malformed!("the removal of an MFEN has 7 parts, unlike {:?}", excerpt(owed))
    };
    let mover = position.side();
    if cause != "mill" {
        return other_rules(&format!("a removal for {:?}", excerpt(cause)));
    } else if zone != "b" {
        return other_rules("a removal from the hand");
    } else if [side(actor)?, side(victim)?, side(next)?] != [mover, !mover, !mover] {
        return other_rules("a removal out of turn, or of one's own man");
    }
    let count: std::num::NonZeroU8 = number(count, "removals")?;
    let state = State::owing(rules, position, count.get())?;
    match u32::from_str_radix(targets, 16) {
        Ok(bits) if bits == state.removable(rules).bits() => Ok(state),
        Ok(_) => other_rules("another choice of men to remove (see --capture)"),
        Err(_) => malformed!("the men to remove are six hex digits, not {:?}", excerpt(targets)),
    }
}

/// A finished game names no side to move: it is the loser, or on a full board the first player.
/// At a move limit it goes by the `plies` played.
fn finished(
    game: Game,
    white_to_move: Position,
    plies: u32,
    outcome: &str,
) -> Result<State, ParseError> {
    let (position, value) = match outcome.split_once(':') {
        Some(("w", _)) => (white_to_move.passed(), Value::LOST),
        Some(("b", _)) => (white_to_move, Value::LOST),
        Some(("d", "no-progress")) if plies % 2 == 1 => (white_to_move.passed(), Value::DRAW),
        Some(("d", _)) => (white_to_move, Value::DRAW),
        _ => malformed!("{:?} is not the outcome of an MFEN", excerpt(outcome)),
    };
    if game.rules().finished(&position) != Some(value) {
        malformed!(
            "the MFEN names no side to move, and its outcome {:?} does not follow from the board \
             in {game}",
            excerpt(outcome)
        )
    }
    Ok(position.into())
}

/// Reads `lm=FROM,TO;FROM,TO`, White's first. A mill that was closed by placing has no `FROM`.
fn last_mills(rules: Rules, keys: &[&str]) -> Result<Vec<(Side, Slide)>, ParseError> {
    let mut values = keys.iter().filter_map(|key| key.strip_prefix("lm="));
    let Some(value) = values.next().filter(|_| rules.return_ban) else { return Ok(Vec::new()) };
    if values.next().is_some() {
        malformed!("lm= is given twice")
    }
    let pairs: Option<Vec<_>> = value.split(';').map(|pair| pair.split_once(',')).collect();
    let Some(pairs) = pairs.filter(|pairs| pairs.len() == 2) else {
        malformed!("the last mills of an MFEN are like lm=d7,d6;-,-, not {:?}", excerpt(value))
    };
    let point = |name| (name != "-").then(|| rules.board.parse_point(name)).transpose();
    let mut slides = Vec::new();
    for (side, (from, to)) in [Side::White, Side::Black].into_iter().zip(pairs) {
        slides.extend(point(from)?.zip(point(to)?).map(|(from, to)| (side, Slide { from, to })));
    }
    Ok(slides)
}

fn check_key(rules: Rules, key: &str) -> Result<(), ParseError> {
    let is_blank = |value: &str| value.chars().all(|c| "0-,;".contains(c));
    match key.split_once('=') {
        Some(("pc", _)) => Ok(()),
        Some(("lm" | "ul", value)) if is_blank(value) => Ok(()),
        Some(("lm", _)) if rules.return_ban => Ok(()),
        Some(("lm", _)) => other_rules("a last mill (lm) for the return ban (see --return-ban)"),
        Some(("ul", _)) => other_rules("used lines (ul), for the rule that each mill scores once"),
        _ => malformed!("unknown key {:?} in the MFEN", excerpt(key)),
    }
}
