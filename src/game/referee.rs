//! A game in progress: its turns, and the draws that a referee gives beyond the game's own rules,
//! of which the tables know nothing.

use std::fmt;
use std::num::NonZeroU32;

use super::{Game, Illegal, Material, Move, Outcome, Position, Rules, Setup, Side, State};

/// When a game that goes nowhere is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// When a position arises for the third time.
    pub repetition: bool,
    /// After this many plies without a placement or a removal.
    pub quiet: Option<NonZeroU32>,
    /// The same, while both hands are empty and either side has three men.
    pub endgame_quiet: Option<NonZeroU32>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { repetition: true, quiet: NonZeroU32::new(Limits::USUAL), endgame_quiet: None }
    }
}

impl Limits {
    /// The quiet plies that draw a game unless its players agree otherwise.
    pub const USUAL: u32 = 100;

    /// The default, as far as it does not cut short a limit that `rules` have themselves.
    pub fn usual(rules: Rules) -> Limits {
        let endgame = rules.endgame_limit.map_or(0, |limit| limit.get().into());
        let quiet = NonZeroU32::new(Limits::USUAL.max(endgame));
        Limits { quiet: quiet.filter(|_| rules.move_limit.is_none()), ..Limits::default() }
    }

    /// `game` with these move limits among its rules, but for one that is too long for a rule.
    pub fn as_rules_of(self, game: Game) -> Game {
        let limits = [("move-limit", self.quiet), ("endgame-limit", self.endgame_quiet)];
        limits.into_iter().fold(game, |game, (option, plies)| {
            plies.and_then(|plies| game.with(option, &plies.to_string()).ok()).unwrap_or(game)
        })
    }
}

/// How a game came out. It is written as in a record, such as `1-0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Won(Side),
    Drawn,
}

impl Score {
    /// The score of a game whose result for `side` is `outcome`.
    pub fn new(side: Side, outcome: Outcome) -> Score {
        match outcome {
            Outcome::Win => Score::Won(side),
            Outcome::Draw => Score::Drawn,
            Outcome::Loss => Score::Won(!side),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Score::Won(Side::White) => "1-0",
            Score::Won(Side::Black) => "0-1",
            Score::Drawn => "1/2-1/2",
        })
    }
}

/// Why a game is over. It is written as a clause, such as `Black is blocked in, and White wins`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    TooFewMen { loser: Side },
    Blocked { loser: Side },
    FullBoard,
    Repetition,
    MoveLimit,
}

impl Ending {
    pub fn score(self) -> Score {
        match self {
            Ending::TooFewMen { loser } | Ending::Blocked { loser } => Score::Won(!loser),
            Ending::FullBoard | Ending::Repetition | Ending::MoveLimit => Score::Drawn,
        }
    }

    /// Whether a repetition or a move limit ends the game, although men could still be moved.
    pub fn is_by_limits(self) -> bool {
        matches!(self, Ending::Repetition | Ending::MoveLimit)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::TooFewMen { loser } => {
                write!(f, "{loser} is down to two men, and {} wins", !loser)
            }
            Ending::Blocked { loser } => write!(f, "{loser} is blocked in, and {} wins", !loser),
            Ending::FullBoard => f.write_str("the board is full, which is a draw"),
            Ending::Repetition => f.write_str("the position has arisen three times, a draw"),
            Ending::MoveLimit => f.write_str("the move limit is reached, a draw"),
        }
    }
}

/// One turn of a game. The last may still lack a removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub before: Setup,
    pub turn: Move,
    pub after: Setup,
}

/// Keeps the turns of a game, allows only legal ones, and says when it is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Referee {
    game: Game,
    limits: Limits,
    start: Setup,
    turns: Vec<Played>,
    lifts_broken_bans: bool,
}

impl Referee {
    pub fn new(game: Game, start: Setup, limits: Limits) -> Referee {
        Referee { game, limits, start, turns: Vec::new(), lifts_broken_bans: false }
    }

    /// A referee who also allows what Sanmill's does: the way back of a man under the return ban,
    /// once the mill that he went to has been broken.
    #[must_use]
    pub fn lifting_broken_bans(self) -> Referee {
        Referee { lifts_broken_bans: true, ..self }
    }

    /// A new game from `start`, under the same rules and limits.
    pub fn starting_at(&self, start: Setup) -> Referee {
        Referee { start, turns: Vec::new(), ..*self }
    }

    /// The same turns in another game, if they are legal there.
    pub fn replayed_in(&self, game: Game) -> Result<Referee, Illegal> {
        let mut referee = Referee { game, ..self.starting_at(self.start) };
        self.turns.iter().try_for_each(|played| referee.play(played.turn))?;
        Ok(referee)
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn start(&self) -> &Setup {
        &self.start
    }

    /// The turns so far, each joined with its removals.
    pub fn turns(&self) -> &[Played] {
        &self.turns
    }

    pub fn now(&self) -> &Setup {
        self.turns.last().map_or(&self.start, |last| &last.after)
    }

    pub fn state(&self) -> &State {
        &self.now().state
    }

    /// Makes a turn or a part of one. Players may go on after a draw by the limits, as they do in
    /// records: whoever enforces those asks for the [`Referee::ending`].
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let before = *self.now();
        let (rules, position) = (self.game.rules(), before.state.position());
        let state = match before.state.play(rules, played) {
            Err(Illegal::Banned(slide))
                if self.lifts_broken_bans
                    && rules.board.mills_through(slide.from, position.men(position.side()))
                        == 0 =>
            {
                State::from(position.with_way_back(position.side(), None)).play(rules, played)?
            }
            state => state?,
        };
        let round_is_over = before.state.side() == Side::Black && state.side() == Side::White;
        let after = Setup { state, number: before.number.saturating_add(round_is_over.into()) };
        match self.turns.last_mut().filter(|_| before.state.owed() > 0) {
            Some(last) => {
                last.turn = last.turn.then(played).expect("legal parts make up one turn");
                last.after = after;
            }
            None => self.turns.push(Played { before, turn: played, after }),
        }
        Ok(())
    }

    /// Takes back the last turn, whole or not.
    pub fn undo(&mut self) -> Option<Played> {
        self.turns.pop()
    }

    /// Whether the game is over by its own rules, so that nobody could play on.
    pub fn is_finished(&self) -> bool {
        self.state().finished(self.game.rules()).is_some()
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let (state, board) = (self.state(), self.game.rules().board.points());
        match state.finished(self.game.rules()).map(|value| value.outcome()) {
            Some(Outcome::Draw) if state.position().occupied() == board => Some(Ending::FullBoard),
            Some(Outcome::Draw) => Some(Ending::MoveLimit),
            Some(_) if state.position().material().is_lost() => {
                Some(Ending::TooFewMen { loser: state.side() })
            }
            Some(_) => Some(Ending::Blocked { loser: state.side() }),
            None if state.owed() > 0 => None,
            None if self.limits.repetition && self.occurrences() >= 3 => Some(Ending::Repetition),
            None => (self.quiet_plies_left() == Some(0)).then_some(Ending::MoveLimit),
        }
    }

    /// How many more plies without a placement or removal draw the game, if there is a limit.
    pub fn quiet_plies_left(&self) -> Option<u32> {
        let limit = self.quiet_limit(self.state().position().material())?;
        Some(limit.saturating_sub(self.quiet()))
    }

    /// The quiet plies in a row that draw a game with these counts, by its rules or the [`Limits`].
    pub fn quiet_limit(&self, material: Material) -> Option<u32> {
        let own = [self.limits.quiet, self.limits.endgame_quiet.filter(|_| material.is_endgame())];
        let by_rules = self.game.rules().quiet_limit(material).map(|plies| plies.0.into());
        own.into_iter().flatten().map(NonZeroU32::get).chain(by_rules).min()
    }

    fn quiet(&self) -> u32 {
        self.state().position().quiet_plies()
    }

    /// The same position and limits with no past, and no draw by repetition.
    pub fn afresh(&self) -> Referee {
        Referee::new(self.game, *self.now(), Limits { repetition: false, ..self.limits })
    }

    /// The states that may yet come back, each as often as it has arisen, the present one first.
    pub fn repeatable(&self) -> impl Iterator<Item = &State> {
        let reversible = self.turns.iter().rev().take(self.quiet() as usize);
        [self.state()].into_iter().chain(reversible.map(|played| &played.before.state))
    }

    /// How often the present position has arisen.
    pub fn occurrences(&self) -> usize {
        self.repeatable().filter(|&state| state == self.state()).count()
    }

    /// Whether a turn that leads to `after` draws the game by repetition.
    pub fn would_repeat(&self, after: &Position) -> bool {
        let earlier = self.repeatable().filter(|state| state.position() == after);
        self.limits.repetition && earlier.count() >= 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ending after each of `moves`.
    fn endings(position: &str, limits: Limits, moves: &str) -> Vec<Option<Ending>> {
        let game = Game::NINE;
        let mut referee = Referee::new(game, game.parse_setup(position).unwrap(), limits);
        let play = |text| {
            referee.play(game.rules().board.parse_move(text).unwrap()).unwrap();
            referee.ending()
        };
        moves.split(' ').map(play).collect()
    }

    fn first(endings: Vec<Option<Ending>>) -> Option<(usize, Ending)> {
        (1..).zip(endings).find_map(|(moves, ending)| Some((moves, ending?)))
    }

    const FOUR_EACH: &str = "a7,d7,g4,c3 b2,d2,f4,e5 0 0 w";
    const SHUFFLE: &str = "c3-c4 e5-d5 c4-c3 d5-e5 c3-c4 e5-d5 c4-c3 d5-e5";

    #[test]
    fn the_third_occurrence_draws() {
        let limits = Limits::default();
        assert_eq!(first(endings(FOUR_EACH, limits, SHUFFLE)), Some((8, Ending::Repetition)));
        let lenient = Limits { repetition: false, ..limits };
        assert_eq!(first(endings(FOUR_EACH, lenient, SHUFFLE)), None);
    }

    #[test]
    fn a_removal_starts_the_count_afresh_and_may_bring_in_the_endgame_limit() {
        let [quiet, endgame_quiet] = [3, 2].map(NonZeroU32::new);
        let limits = Limits { repetition: true, quiet, endgame_quiet };
        assert_eq!(first(endings(FOUR_EACH, limits, SHUFFLE)), Some((3, Ending::MoveLimit)));
        let moves = "c3-c4 e5-d5 g4-g7 xd5 f4-e4 c4-c3";
        assert_eq!(first(endings(FOUR_EACH, limits, moves)), Some((6, Ending::MoveLimit)));
    }

    #[test]
    fn the_usual_limit_does_not_cut_short_a_longer_one_in_the_rules() {
        let left = |game: &str| {
            let game: Game = game.parse().unwrap();
            let start = game.parse_setup("a7,d7,g4 b2,d2,f4,e5 0 0 w quiet=7").unwrap();
            Referee::new(game, start, Limits::usual(game.rules())).quiet_plies_left().unwrap()
        };
        let games = ["nine", "nine --move-limit 300", "nine --endgame-limit 200", "morabaraba"];
        assert_eq!(games.map(left), [93, 293, 193, 3]);
    }

    #[test]
    fn a_win_on_the_board_comes_before_the_limit() {
        let limits = Limits { quiet: NonZeroU32::new(1), ..Limits::default() };
        let ending = endings("d7,a4,g4,d2 a7,g7,a1,g1 0 0 w", limits, "d2-d1");
        assert_eq!(ending, [Some(Ending::Blocked { loser: Side::Black })]);
    }
}
