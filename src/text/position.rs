//! Positions as `WHITE BLACK WHITE_HAND BLACK_HAND SIDE`, such as `a7,d7 d6,f4 7 7 w`, and telling
//! that form from the others. A sixth field has an `x` for each removal that is still to be made,
//! and `quiet=N` and `ban=FROM-TO` may follow.

use super::fields::{side, side_letter};
use super::typed::number;
use super::{ParseError, ZERO_BYTE, excerpt, fen, learning, malformed, malom, mif, past, plain};
use crate::game::{Board, Game, PointSet, Position, Rules, Setup, Side, State};

/// The most bytes in a position. The longest real one has about 200.
const LONGEST: usize = 4096;

impl Game {
    /// Reads a position in our notation (`a7,d7 d6,f4 7 7 w`), as Sanmill's FEN, as MIF's MFEN,
    /// as a line of Malom's, or as NMM_LLM and the Bologna data set write it.
    ///
    /// # Errors
    ///
    /// If the text is none of these, contradicts itself, belongs to other rules, or stops in the
    /// middle of a turn. Whether the game can reach its counts of men is checked on probing.
    pub fn parse_position(self, text: &str) -> Result<Position, ParseError> {
        let state = self.parse_setup(text)?.state;
        if state.owed() > 0 {
            malformed!(
                "{} has yet to remove a man: a position between turns is needed",
                state.side()
            )
        }
        Ok(*state.position())
    }

    /// Like [`Game::parse_position`], but a removal may be pending.
    #[doc(hidden)]
    pub fn parse_setup(self, text: &str) -> Result<Setup, ParseError> {
        if text.len() > LONGEST {
            malformed!("a position has at most {LONGEST} bytes")
        } else if text.contains('\0') {
            malformed!("{ZERO_BYTE}")
        }
        let text = plain(text);
        // In a record these brackets enclose a remark, so `unwrapped` leaves them.
        let text = unwrapped(text.trim().trim_matches(['(', ')', '{', '}']));
        let fields: Vec<&str> = text.split_whitespace().collect();
        let read = match fields[..] {
            [] => malformed!("the position is empty"),
            [word] if word.eq_ignore_ascii_case("startpos") => return Ok(self.start().into()),
            _ if fields.iter().any(|field| field.eq_ignore_ascii_case("moves")) => {
                malformed!("moves follow the position, and are to be given apart from it")
            }
            [first, ..] if learning::is_nmm_llm(first) => learning::read_nmm_llm,
            [first, ..] if learning::is_bologna(first) => learning::read_bologna,
            _ if malom::is_line(text) => malom::read_line,
            [first, ..] if mif::is_signature(first) => mif::read,
            [first, ..] if first.contains('/') => fen::read,
            [_, _, _, _, _, _] if fields.iter().all(|field| field.parse::<u32>().is_ok()) => {
                malom::read_numbers
            }
            _ => return read(self.rules(), fields).map(Setup::from),
        };
        if self.rules().board == Board::Small {
            malformed!("the positions of other programs have 24 points, and {self} has 16")
        }
        read(self, text)
    }
}

/// `text` without the quotes and separators of a cell, the brackets of a tag, or a label.
fn unwrapped(mut text: &str) -> &str {
    loop {
        text = text.trim_matches(|c: char| c.is_whitespace() || "\"'`[]<>,;:=".contains(c));
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let label = &text[..text.len() - rest.len()];
        let is_label = ["fen", "mfen", "position"].iter().any(|it| it.eq_ignore_ascii_case(label));
        if !is_label || !rest.starts_with([' ', '\t', ':', '=', '"']) {
            return text;
        }
        text = rest;
    }
}

/// Whether `line` has the shape of a position, sound or not, as opposed to moves or a title.
#[cfg(feature = "play")]
pub(crate) fn is_position(line: &str) -> bool {
    let line = unwrapped(line);
    let closed_up = line.replace(", ", ",");
    let fields: Vec<&str> = closed_up.split_whitespace().collect();
    let is_count = |field: &str| field.parse::<u8>().is_ok();
    match fields[..] {
        [first, ..] if mif::is_signature(first) || first.split('/').map(str::len).eq([8; 3]) => {
            true
        }
        [first, ..] if learning::is_nmm_llm(first) || learning::is_bologna(first) => true,
        [_, _, white, black, to_move, ref rest @ ..]
            if is_count(white)
                && is_count(black)
                && to_move.len() == 1
                && rest.iter().filter(|word| !word.contains('=')).count() <= 1 =>
        {
            side(to_move).is_ok()
        }
        _ => malom::is_line(line),
    }
}

fn read(rules: Rules, fields: Vec<&str>) -> Result<State, ParseError> {
    let close_up = |text: String, mark| {
        text.replace(&format!("{mark} "), mark).replace(&format!(" {mark}"), mark)
    };
    let is_loose = |field: &&str| field.starts_with([',', '=']) || field.ends_with([',', '=']);
    let closed_up = fields
        .iter()
        .any(is_loose)
        .then(|| [",", "="].into_iter().fold(fields.join(" "), close_up));
    let fields = closed_up.as_ref().map_or(fields, |text| text.split(' ').collect());
    let [white, black, white_hand, black_hand, to_move, ref rest @ ..] = fields[..] else {
        malformed!(
            "{:?} is not a position: expected WHITE BLACK WHITE_HAND BLACK_HAND SIDE, such as \
             \"a7,d7 d6,f4 7 7 w\"",
            excerpt(&fields.join(" "))
        )
    };
    let men = [men(rules.board, white)?, men(rules.board, black)?];
    if let Some(shared) = (men[0] & men[1]).iter().next() {
        malformed!("two men share the point {}", rules.board.point_name(shared))
    }
    let hands = [number(white_hand, "White's hand")?, number(black_hand, "Black's hand")?];
    let position = Position::new(men, hands, side(to_move)?)?;
    let (keys, rest): (Vec<&str>, Vec<&str>) = rest.iter().partition(|word| word.contains('='));
    let position = past::read(rules, position, &keys)?;
    let owed = match rest[..] {
        [] => 0,
        [marks] if marks.len() <= 3 && marks.bytes().all(|c| b"xX".contains(&c)) => marks.len(),
        _ => malformed!("unexpected {:?} after the side to move", excerpt(&rest.join(" "))),
    };
    Ok(State::owing(rules, position, owed as u8)?.with_quiet_plies(position.quiet_plies()))
}

fn men(board: Board, list: &str) -> Result<PointSet, ParseError> {
    let mut men = PointSet::EMPTY;
    for name in list.split(',').filter(|_| list != "-") {
        let point = board.parse_point(name)?;
        if men.contains(point) {
            malformed!("two men share the point {}", board.point_name(point))
        }
        men = men.with(point);
    }
    Ok(men)
}

impl Board {
    /// Writes the men of `position` and the side to move, such as `a7,d7 d6,f4 7 7 w`. Under a move
    /// limit or the return ban, [`Rules::position_text`] says the rest too.
    pub fn position_text(self, position: &Position) -> String {
        let [white, black] = [Side::White, Side::Black].map(|side| {
            let mut names: Vec<_> = position.men(side).iter().map(|p| self.point_name(p)).collect();
            names.sort();
            if names.is_empty() { "-".to_owned() } else { names.join(",") }
        });
        let hands = (position.hand(Side::White), position.hand(Side::Black));
        format!("{white} {black} {} {} {}", hands.0, hands.1, side_letter(position.side()))
    }
}

impl Rules {
    /// Writes `position`, with its quiet plies and bans where these rules make them matter, such as
    /// `a1,a4,b6,f2 c3,d3,g7 0 0 b quiet=4`.
    pub fn position_text(self, position: &Position) -> String {
        self.state_text(&State::from(*position))
    }

    /// Writes `state`, such as `a7,d7,g7 d6,f4 6 7 w x`.
    #[doc(hidden)]
    pub fn state_text(self, state: &State) -> String {
        let men = self.board.position_text(state.position());
        let owed = (state.owed() > 0).then(|| "x".repeat(state.owed().into()));
        let words = [men].into_iter().chain(owed).chain(past::words(self, state.position()));
        words.collect::<Vec<_>>().join(" ")
    }
}
