//! The fields that several notations of a position have in common.

use super::typed::number;
use super::{ParseError, excerpt, malformed, other_rules};
use crate::game::{DoubleMill, Game, PointSet, Position, Rules, Side, State};

pub(super) fn side(field: &str) -> Result<Side, ParseError> {
    match field.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Side::White),
        "b" | "black" => Ok(Side::Black),
        _ => malformed!("the side to move is w or b, not {:?}", excerpt(field)),
    }
}

pub(super) fn side_letter(side: Side) -> char {
    if side == Side::White { 'w' } else { 'b' }
}

impl State {
    /// The state in which the side to move has `owed` removals to make, if its mills bear that out.
    pub fn owing(rules: Rules, position: Position, owed: u8) -> Result<State, ParseError> {
        if owed == 0 {
            return Ok(position.into());
        }
        let (side, men) = (position.side(), position.men(position.side()));
        if owed > 1 && rules.double_mill == DoubleMill::One {
            return other_rules("several removals for one turn (see --double-mill)");
        }
        match men.iter().map(|point| rules.board.mills_through(point, men)).max().unwrap_or(0) {
            0 => malformed!("{side} is to remove a man, but has no mill"),
            mills if mills < owed => {
                malformed!("{side} is to remove {owed} men, but has too few mills")
            }
            _ => Ok(State::after_step(rules, position, owed)),
        }
    }
}

/// The hand of `side`, which has `men` on the board, from a field with the men that it has placed.
pub(super) fn hand_after(
    game: Game,
    side: Side,
    men: PointSet,
    placed: &str,
) -> Result<u8, ParseError> {
    let placed = number(placed, "the men placed")?;
    if placed < men.len() {
        malformed!("{side} has more men on the board than the {placed} placed")
    }
    match game.men()[side as usize].checked_sub(placed) {
        Some(hand) => Ok(hand),
        None => malformed!("{side} has placed {placed} men, more than there are in {game}"),
    }
}

/// Checks the numbers of men that a format states, White's first, against its board.
pub(super) fn check_counts(men: [PointSet; 2], stated: [&str; 2]) -> Result<(), ParseError> {
    for side in [Side::White, Side::Black] {
        let stated: u8 = number(stated[side as usize], &format!("{side}'s men on the board"))?;
        let found = men[side as usize].len();
        if stated != found {
            malformed!(
                "the count of {side}'s men on the board is {stated}, but the board has {found}"
            )
        }
    }
    Ok(())
}
