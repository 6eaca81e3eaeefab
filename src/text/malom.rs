//! Malom's positions: the line that its window copies, and the six numbers that its library takes.

use super::fields::{check_counts, hand_after};
use super::typed::number;
use super::{ParseError, excerpt, malformed};
use crate::game::{Game, PointSet, Position, Setup, Side, State};

/// Malom starts each ring one point earlier than we do, at the middle of the left side.
fn points(bits: u32) -> PointSet {
    PointSet::from_rings(PointSet::from_bits(bits).rings().map(|ring| ring.rotate_right(1)))
}

fn side(field: &str) -> Result<Side, ParseError> {
    match field {
        "0" => Ok(Side::White),
        "1" => Ok(Side::Black),
        _ => malformed!("Malom's side to move is 0 or 1, not {:?}", excerpt(field)),
    }
}

fn removals(field: &str) -> Result<u8, ParseError> {
    match field.to_ascii_lowercase().as_str() {
        "false" | "0" => Ok(0),
        "true" | "1" => Ok(1),
        _ => malformed!("a removal is pending or not, True or False, not {:?}", excerpt(field)),
    }
}

/// Whether `text` starts like a line from the clipboard.
pub(super) fn is_line(text: &str) -> bool {
    text.split(',').take(8).filter(|field| matches!(field.trim(), "-1" | "0" | "1")).count() == 8
}

pub(super) fn read_line(game: Game, text: &str) -> Result<Setup, ParseError> {
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    if fields.len() != 38 || !fields[37].eq_ignore_ascii_case("malom2") {
        malformed!("a line of Malom's has 38 fields and ends in malom2; this has {}", fields.len())
    }
    let mut bits = [0; 2];
    for (place, &field) in fields[..24].iter().enumerate() {
        match field {
            "-1" => {}
            "0" => bits[0] |= 1 << place,
            "1" => bits[1] |= 1 << place,
            _ => malformed!("a point in Malom's line is -1, 0 or 1, not {:?}", excerpt(field)),
        }
    }
    let men = bits.map(points);
    check_counts(men, [fields[30], fields[31]])?;
    let hand = |side: Side| hand_after(game, side, men[side as usize], fields[28 + side as usize]);
    let position = Position::new(men, [hand(Side::White)?, hand(Side::Black)?], side(fields[24])?)?;
    if fields[27] == "2" && position.hand(position.side()) > 0 && !game.rules().lasker {
        malformed!("the line is from the moving phase, but in {game} there would be men to place")
    }
    let state = State::owing(game.rules(), position, removals(fields[32])?)?;
    Ok(state.with_quiet_plies(number(fields[34], "the quiet plies")?).into())
}

/// Reads `WHITE_BITS BLACK_BITS WHITE_HAND BLACK_HAND SIDE ONLY_TAKING`.
pub(super) fn read_numbers(game: Game, text: &str) -> Result<Setup, ParseError> {
    let [white, black, white_hand, black_hand, to_move, pending] =
        text.split_whitespace().collect::<Vec<_>>()[..]
    else {
        malformed!("Malom's library takes six numbers")
    };
    let bits: [u32; 2] = [number(white, "White's men")?, number(black, "Black's men")?];
    if bits.iter().any(|bits| bits >> 24 != 0) {
        malformed!("Malom's boards have 24 bits")
    }
    let hands = [number(white_hand, "White's hand")?, number(black_hand, "Black's hand")?];
    let position = Position::new(bits.map(points), hands, side(to_move)?)?;
    Ok(State::owing(game.rules(), position, removals(pending)?)?.into())
}
