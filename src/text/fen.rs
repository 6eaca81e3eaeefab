//! Sanmill's FEN, in its spellings of 11, 12 and 17 fields.
//!
//! ```text
//! ********/@*@*****/OO*****O  w    p     r     3 6 2 7   1 0   0 0 0 0      0      0     3
//!   inner, middle, outer     side phase action counts   owed  last mills  used  quiet  move
//! ```

use super::fields::{check_counts, side, side_letter};
use super::typed::number;
use super::{ParseError, excerpt, malformed, other_rules, past};
use crate::game::{
    Board, Ending, Game, Point, PointSet, Position, Referee, Rules, Setup, Side, Slide, State,
};

/// The point at `place` in `group`: the inner ring comes first, and each starts at its top middle.
fn point(group: u8, place: u8) -> Point {
    Point::on_ring(2 - group, place + 1)
}

/// The points in the order of the board's field.
fn points() -> impl Iterator<Item = Point> {
    (0..24).map(|index| point(index / 8, index % 8))
}

/// How the fields of the last mills number the points.
#[derive(Clone, Copy)]
struct Numbering {
    first: i8,
    none: i8,
}

impl Numbering {
    /// Every Sanmill that has these fields reads this one.
    const SQUARES: Numbering = Numbering { first: 8, none: 0 };
    /// With the token `ids:nodes`.
    const NODES: Numbering = Numbering { first: 0, none: -1 };

    fn point(self, field: &str) -> Result<Option<Point>, ParseError> {
        let (Numbering { first, none }, id) = (self, number::<i8>(field, LAST_MILL)?);
        match (first..).zip(points()).find(|&(known, _)| known == id) {
            None if id != none => {
                malformed!("{LAST_MILL} is {first} to {}, or {none} for none, not {id}", first + 23)
            }
            found => Ok(found.map(|(_, point)| point)),
        }
    }

    fn id(self, point: Option<Point>) -> i8 {
        let found = (self.first..).zip(points()).find(|&(_, known)| Some(known) == point);
        found.map_or(self.none, |(id, _)| id)
    }
}

const LAST_MILL: &str = "a point of the last mill";

pub(super) fn read(game: Game, text: &str) -> Result<Setup, ParseError> {
    let text = text.to_ascii_lowercase();
    let mut fields: Vec<&str> = text.split_whitespace().collect();
    let numbering =
        if fields.contains(&"ids:nodes") { Numbering::NODES } else { Numbering::SQUARES };
    while let Some(token) = fields.pop_if(|field| field.contains(':')) {
        check_token(token)?;
    }
    let &[board, to_move, phase, action, white, white_hand, black, black_hand, ref rest @ ..] =
        &fields[..]
    else {
        malformed!("a FEN has 11, 12 or 17 fields, not {}", fields.len())
    };
    let (men, to_move) = (men(board)?, side(to_move)?);
    let (owed, mills, quiet, move_number) = match *rest {
        [owed, quiet, number] => ([owed, "0"], &[][..], quiet, number),
        [white, black, ref mills @ .., quiet, number] if matches!(mills.len(), 0 | 5) => {
            check_mills(mills)?;
            let owed = if to_move == Side::White { [white, black] } else { [black, white] };
            (owed, mills, quiet, number)
        }
        _ => malformed!("a FEN has 11, 12 or 17 fields, not {}", fields.len()),
    };
    if !["p", "m", "o", "r", "n"].contains(&phase) {
        malformed!("the phase of a FEN is p, m or o, not {:?}", excerpt(phase))
    }
    if !["p", "s", "r", "?"].contains(&action) {
        malformed!("the action of a FEN is p, s, r or ?, not {:?}", excerpt(action))
    }
    check_counts(men, [white, black])?;
    let hands = [number(white_hand, "White's hand")?, number(black_hand, "Black's hand")?];
    let mut position = Position::new(men, hands, to_move)?;
    // Without the ban, the last mills are only history.
    let last_mills = mills.chunks_exact(2).filter(|_| game.rules().return_ban);
    for (side, ends) in [Side::White, Side::Black].into_iter().zip(last_mills) {
        if let (Some(from), Some(to)) = (numbering.point(ends[0])?, numbering.point(ends[1])?) {
            position = past::with_last_mill(game.rules(), position, side, Slide { from, to })?;
        }
    }
    let owed = removals(owed)?.max((action == "r").into());
    let state = match phase {
        // The winner of a finished game may still be named as the side to act.
        "o" if position.material().swapped().is_lost() => position.passed().into(),
        "o" => position.into(),
        _ => State::owing(game.rules(), position, owed)?,
    };
    let state = State::with_quiet_plies(state, number(quiet, "the quiet plies")?);
    Ok(Setup { state, number: number::<u32>(move_number, "the move")?.max(1) })
}

fn men(board: &str) -> Result<[PointSet; 2], ParseError> {
    if !board.split('/').map(str::len).eq([8; 3]) {
        malformed!("the board of a FEN is three groups of 8 points, not {:?}", excerpt(board))
    }
    let mut men = [PointSet::EMPTY; 2];
    for (group, marks) in (0..).zip(board.split('/')) {
        for (place, mark) in (0..).zip(marks.chars()) {
            match mark {
                'o' => men[0] = men[0].with(point(group, place)),
                '@' => men[1] = men[1].with(point(group, place)),
                '*' => {}
                'x' => return other_rules("a marked point (X) for a delayed removal"),
                _ => malformed!("a point of a FEN is O, @ or *, not {mark:?}"),
            }
        }
    }
    Ok(men)
}

/// The removals that the side to act owes, from its count and the other side's.
fn removals([own, other]: [&str; 2]) -> Result<u8, ParseError> {
    match [number::<i8>(own, "removals")?, number(other, "removals")?] {
        [..0, _] | [_, ..0] => other_rules("a negative count, to remove one's own man"),
        [owed, 0] => Ok(owed.unsigned_abs()),
        _ => other_rules("a removal by the side that is not to move"),
    }
}

/// The last mills must be numbers under any rules, and the used mills are kept for one rule alone.
fn check_mills(fields: &[&str]) -> Result<(), ParseError> {
    let Some((used, last)) = fields.split_last() else { return Ok(()) };
    last.iter().try_for_each(|field| number::<i8>(field, LAST_MILL).map(drop))?;
    match number::<i128>(used, "the used mills")? {
        0 => Ok(()),
        _ => other_rules("used mills, for the rule that each mill scores once"),
    }
}

fn check_token(token: &str) -> Result<(), ParseError> {
    match token.split_once(':') {
        Some(("ids", "nodes") | ("p", _)) => Ok(()),
        Some(("c", _)) => other_rules("a custodian capture (c:)"),
        Some(("i", _)) => other_rules("an intervention capture (i:)"),
        Some(("l", _)) => other_rules("a leap capture (l:)"),
        Some(("s", _)) => other_rules("a removal for a blockade (s:)"),
        _ => malformed!("unknown token {:?} in the FEN", excerpt(token)),
    }
}

impl Rules {
    /// Writes `position` as a FEN that Sanmill reads, with its quiet plies and bans. There is none
    /// for the 16-point board.
    pub fn fen(self, position: &Position) -> Option<String> {
        Setup::from(*position).fen(self)
    }
}

impl Referee {
    /// The FEN of the present position, which says so too if a repetition or a limit ends the game.
    pub fn fen(&self) -> Option<String> {
        // Sanmill would refuse to play on from it, and does not count the first position of a stretch.
        let goes_on_there = self.ending() == Some(Ending::Repetition)
            && self.occurrences() == 3
            && self.repeatable().last() == Some(self.state())
            && self.quiet_plies_left() != Some(0);
        self.now().fen_of_game(self.game().rules(), self.ending().is_some() && !goes_on_there)
    }
}

impl Setup {
    /// Writes the spelling with 17 fields. There is none for the 16-point board.
    pub fn fen(&self, rules: Rules) -> Option<String> {
        self.fen_of_game(rules, self.state.finished(rules).is_some())
    }

    fn fen_of_game(&self, rules: Rules, is_over: bool) -> Option<String> {
        if rules.board == Board::Small {
            return None;
        }
        let (state, position) = (&self.state, self.state.position());
        let mark = |point| match point {
            _ if position.men(Side::White).contains(point) => 'O',
            _ if position.men(Side::Black).contains(point) => '@',
            _ => '*',
        };
        let groups: [String; 3] =
            [0, 1, 2].map(|group| (0..8).map(|place| mark(point(group, place))).collect());
        let phase = match (state.owed(), position.hand(state.side())) {
            _ if is_over => "o ?",
            (0, 0) => "m s",
            (0, _) => "p p",
            _ if position.material().hands_are_empty() => "m r",
            _ => "p r",
        };
        let sides = [Side::White, Side::Black];
        let counts = sides.map(|s| format!("{} {}", position.men(s).len(), position.hand(s)));
        let owed = sides.map(|s| if s == state.side() { state.owed() } else { 0 }.to_string());
        let last_mills = sides.map(|side| {
            let last = rules.ban(position, side).map(Slide::back);
            let [from, to] = [last.map(|it| it.from), last.map(|it| it.to)];
            format!("{} {}", Numbering::SQUARES.id(from), Numbering::SQUARES.id(to))
        });
        Some(format!(
            "{} {} {phase} {} {} {} 0 {} {}",
            groups.join("/"),
            side_letter(state.side()),
            counts.join(" "),
            owed.join(" "),
            last_mills.join(" "),
            position.quiet_plies(),
            self.number
        ))
    }
}
