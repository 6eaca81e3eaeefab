//! The claim that perfect play fills the board without a mill, and so draws.

use rustc_hash::{FxHashMap, FxHashSet};

use super::key::Key;
use crate::game::{Arrangement, Board, Game, Plies, PointSet, Position, Rules, Turn, Value};
use crate::probe::Tablebase;
use crate::table::Error;

/// The full boards with equally many men of each colour, and no mill.
pub(crate) struct FullBoards {
    pub count: usize,
    pub up_to_symmetry: usize,
    /// The first player's men on one of them.
    example: Option<PointSet>,
}

impl FullBoards {
    pub fn of(board: Board) -> FullBoards {
        // The ways to colour the points so far, as the men of each player.
        let mut colourings = vec![[PointSet::EMPTY; 2]];
        for point in board.points().iter() {
            let fits = |men: PointSet| {
                men.len() < board.points().len() / 2
                    && board.mills_through(point, men.with(point)) == 0
            };
            let extended = colourings.into_iter().flat_map(|[a, b]| {
                [fits(a).then_some([a.with(point), b]), fits(b).then_some([a, b.with(point)])]
            });
            colourings = extended.flatten().collect();
        }
        let key = |&[mover, opponent]: &[PointSet; 2]| Key::of(Arrangement { mover, opponent });
        FullBoards {
            count: colourings.len(),
            up_to_symmetry: colourings.iter().map(key).collect::<FxHashSet<_>>().len(),
            example: colourings.first().map(|&[first, _]| first),
        }
    }

    /// A game that ends on one of these boards, if the players have the men for it.
    pub fn game(&self, game: Game) -> Option<Vec<Turn>> {
        let (rules, first) = (game.rules(), self.example?);
        let second = rules.board.points() - first;
        let points = first.iter().zip(second.iter()).flat_map(|(a, b)| [a, b]);
        let turns: Vec<Turn> = points.map(|point| Turn::new(None, point)).collect();
        let play = |position: Position, turn: &Turn| {
            rules.turns(&position).contains(turn).then(|| position.play(*turn))
        };
        turns.iter().try_fold(game.start(), play).map(|_| turns)
    }
}

/// All first moves in groups that are images of one another, each with its value, the best first.
pub(crate) fn first_moves(tablebase: &Tablebase) -> Result<Vec<(Vec<Turn>, Value)>, Error> {
    let start = tablebase.game().start();
    let key = |turn| Key::of(start.play(turn).arrangement());
    let mut groups: Vec<(Vec<Turn>, Value)> = Vec::new();
    for (turn, value) in tablebase.turns(&start)? {
        match groups.iter_mut().find(|(turns, _)| key(turns[0]) == key(turn)) {
            Some((turns, _)) => turns.push(turn),
            None => groups.push((vec![turn], value)),
        }
    }
    Ok(groups)
}

/// How soon the first player can close a mill, whatever the second does.
pub(crate) struct ForcedMill {
    /// The ply that closes it against the best defence.
    pub ply: Plies,
    /// The first moves that force it so soon.
    pub first_moves: Vec<Turn>,
}

impl ForcedMill {
    /// The most turns of the first player that [`ForcedMill::find`] looks at.
    pub const HORIZON: u8 = 6;

    /// Searches with the rules alone.
    pub fn find(game: Game) -> Option<ForcedMill> {
        let (rules, start) = (game.rules(), game.start());
        (1..ForcedMill::HORIZON).find_map(|more| {
            let mut search = MillSearch { rules, known: FxHashMap::default() };
            let mut first_moves = rules.turns(&start);
            first_moves.retain(|&turn| search.cannot_stop(&start.play(turn), more));
            let ply = Plies(2 * u16::from(more) + 1);
            (!first_moves.is_empty()).then_some(ForcedMill { ply, first_moves })
        })
    }
}

struct MillSearch {
    rules: Rules,
    /// Answers of [`MillSearch::can_close`], by the men on the board, the hands and the turns.
    known: FxHashMap<(Key, [u8; 2], u8), bool>,
}

impl MillSearch {
    /// Whether the side to move can force a mill within so many of its own `turns`.
    fn can_close(&mut self, position: &Position, turns: u8) -> bool {
        let rules = self.rules;
        let closes = rules.steps(position).any(|step| rules.removals_earned(position, step) > 0);
        if closes || turns == 1 {
            return closes && !position.material().is_lost();
        }
        let question = (Key::of(position.arrangement()), position.material().hands, turns);
        if let Some(&answer) = self.known.get(&question) {
            return answer;
        }
        let mut options = rules.turns(position).into_iter();
        let answer = options.any(|turn| self.cannot_stop(&position.play(turn), turns - 1));
        self.known.insert(question, answer);
        answer
    }

    /// Whether the side to move has turns, but none that stops a mill within the other's `turns`.
    fn cannot_stop(&mut self, position: &Position, turns: u8) -> bool {
        let replies = self.rules.turns(position);
        !replies.is_empty() && replies.iter().all(|&r| self.can_close(&position.play(r), turns))
    }
}

/// A game with best play by both, and its last position.
///
/// A win with a depth or a dtz is played to its end, and any other game for as many plies as there
/// are men.
pub(crate) fn best_line(tablebase: &Tablebase) -> Result<(Vec<Turn>, Position), Error> {
    let (game, mut line) = (tablebase.game(), Vec::new());
    let mut position = game.start();
    let value = tablebase.probe(&position)?;
    let is_aimless = value == Value::DRAW || tablebase.is_aimless(&position.into(), value);
    let length = if is_aimless { game.men().iter().sum::<u8>().into() } else { u16::MAX };
    for _ in 0..length {
        let Some((turn, _)) = tablebase.best_turn(&position)? else { break };
        line.push(turn);
        position = position.play(turn);
    }
    Ok((line, position))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_diagonal_board_can_fill_without_a_mill() {
        let boards = FullBoards::of(Board::Diagonal);
        assert_eq!((boards.count, boards.up_to_symmetry), (31_386, 2_056));
        let turns = boards.game(Game::TWELVE).unwrap();
        let end = turns.iter().fold(Game::TWELVE.start(), |position, &turn| position.play(turn));
        assert_eq!((turns.len(), Game::TWELVE.rules().finished(&end)), (24, Some(Value::DRAW)));
        assert!(boards.game(Game::ELEVEN).is_none());
    }

    #[test]
    fn two_threats_at_once_force_a_mill() {
        let forces = |text, turns| {
            let mut search = MillSearch { rules: Game::NINE.rules(), known: FxHashMap::default() };
            search.can_close(&Game::NINE.parse_position(text).unwrap(), turns)
        };
        assert!(!forces("d6,f4 d2,b4 7 7 w", 1));
        assert!(forces("d6,f4 d2,b4 7 7 w", 2));
        assert!(!forces("d6,f4 d2,f6 7 7 w", 2));
    }
}
