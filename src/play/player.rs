//! Opponents, from one that moves at random to one that never errs.

use std::fmt;
use std::str::FromStr;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::search::{ANY, Eye, Search};
use super::traps::Planner;
use crate::game::{Move, Outcome, Plies, Position, Referee, Value};
use crate::probe::{Deadline, Tablebase, Timed};
use crate::table::Error;

/// How well a [`Player`] plays. Only the two highest levels read the tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Random,
    Easy,
    Medium,
    Hard,
    Expert,
    #[default]
    Perfect,
}

impl Level {
    /// Each level, its name, and how it plays.
    pub const ALL: [(Level, &str, &str); 6] = [
        (Level::Random, "random", "Any legal turn"),
        (Level::Easy, "easy", "Closes a mill when it can, and sees nothing coming"),
        (Level::Medium, "medium", "Looks 2 plies ahead"),
        (Level::Hard, "hard", "Looks 4 plies ahead"),
        (Level::Expert, "expert", "Sees every win and loss within 15 plies"),
        (
            Level::Perfect,
            "perfect",
            "Wins by the shortest way, loses by the longest, and sets traps in a draw",
        ),
    ];
    const EXPERT_HORIZON: Plies = Plies(15);

    pub fn reads_tables(self) -> bool {
        matches!(self, Level::Expert | Level::Perfect)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Level::ALL[*self as usize].1)
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Level, &'static str> {
        let level = Level::ALL.iter().find(|level| level.1.eq_ignore_ascii_case(name));
        Ok(level.ok_or("the levels are random, easy, medium, hard, expert and perfect")?.0)
    }
}

/// Where the perfect level plays for the opponent's errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Traps {
    /// It chooses among equal turns at random.
    Never,
    /// It chooses among draws by a short search, and reads no more of the tables than their values.
    Unread,
    /// In a lost position it sets them only among the turns that hold out longest.
    #[default]
    InDraws,
    /// In a lost position too, where it then need not hold out longest.
    InDrawsAndLosses,
}

impl Traps {
    /// From the two switches that callers have. The second counts only with the first.
    pub fn new(sets_traps: bool, swindles: bool) -> Traps {
        match (sets_traps, swindles) {
            (false, _) => Traps::Never,
            (true, false) => Traps::InDraws,
            (true, true) => Traps::InDrawsAndLosses,
        }
    }
}

/// Chooses turns. The same seed gives the same choices in the same games, unless a deadline cuts a
/// search short.
#[derive(Debug)]
pub struct Player {
    pub level: Level,
    pub traps: Traps,
    /// For the searches of the levels that read tables. The value of every turn is read in any case.
    pub deadline: Deadline,
    rng: ChaCha8Rng,
}

impl Player {
    pub fn new(level: Level, seed: u64) -> Player {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Player { level, traps: Traps::default(), deadline: Deadline::NONE, rng }
    }

    /// A way to finish the turn of the game that `referee` keeps, or `None` if there is none. The
    /// levels that read tables mind its move limits.
    pub fn choose(&mut self, tables: &Tablebase, referee: &Referee) -> Result<Option<Move>, Error> {
        tables.check_state(referee.state())?;
        let rules = tables.game().rules();
        let all = referee.state().moves(rules);
        let searched = |choices, plies: u8| {
            best_by(choices, |(_, after): &Choice| {
                Ok(-Search::new(rules, Eye::Men).score(after, plies - 1, ANY))
            })
        };
        let timed = || tables.timed_moves_by(referee, self.deadline);
        let best = match self.level {
            Level::Random => all,
            Level::Easy => searched(all, 1)?,
            Level::Medium => searched(all, 2)?,
            Level::Hard => searched(all, 4)?,
            Level::Expert => searched(expert(tables, timed()?)?, 2)?,
            Level::Perfect => self.perfect(tables, referee, timed()?)?,
        };
        Ok(best.choose(&mut self.rng).map(|&(chosen, _)| chosen))
    }

    fn perfect(
        &mut self,
        tables: &Tablebase,
        referee: &Referee,
        all: Vec<Timed>,
    ) -> Result<Vec<Choice>, Error> {
        let all = minding_repetition(referee, all);
        let Some(&first) = all.first() else { return Ok(Vec::new()) };
        let outcome = first.value().outcome();
        let swindles = self.traps == Traps::InDrawsAndLosses
            && first.value_in_time().outcome() == Outcome::Loss;
        let best = choices(if swindles { all } else { best_by(all, |timed| Ok(timed.rank()))? });
        if self.traps == Traps::Unread && outcome == Outcome::Draw {
            const PLIES: u8 = 3;
            let search = || Search::new(tables.game().rules(), Eye::MenAndRoom);
            best_by(best, |(_, after)| Ok(-search().score(after, PLIES, ANY)))
        } else if best.len() > 1
            && outcome != Outcome::Win
            && !matches!(self.traps, Traps::Never | Traps::Unread)
        {
            /// Turns whose chances differ by less than this share are chosen by lot.
            const WHIM: f32 = 0.05;
            let whim = |&(_, after): &Choice| (after, 1.0 + WHIM * self.rng.random::<f32>());
            let afters = Vec::from_iter(best.iter().map(whim));
            Ok(vec![best[Planner::new(tables, referee, outcome, self.deadline).choose(&afters)?]])
        } else if first.value().lacks_depth() {
            // With no depth to follow, a removal is the only sure sign of progress.
            best_by(best, |(played, _)| Ok(played.removals().count()))
        } else {
            Ok(best)
        }
    }
}

/// The tables know no repetition. A loser takes a draw by one, and a winner who has another way avoids it.
fn minding_repetition(referee: &Referee, all: Vec<Timed>) -> Vec<Timed> {
    let outcome = |timed: &Timed| timed.value_in_time().outcome();
    let (repeating, fresh): (Vec<_>, _) =
        all.iter().partition(|timed| referee.would_repeat(&timed.after));
    match all.first().map(outcome) {
        Some(Outcome::Loss) if !repeating.is_empty() => repeating,
        Some(Outcome::Win) if fresh.first().map(outcome) == Some(Outcome::Win) => fresh,
        _ => all,
    }
}

/// Those of `all`, the best first, that look best to a player who takes a far result for a draw.
fn expert(tables: &Tablebase, all: Vec<Timed>) -> Result<Vec<Choice>, Error> {
    let mut seen = Vec::new();
    for timed in &all {
        let is_near = !is_far(tables, timed.value(), timed.after)?;
        seen.push(if is_near { timed.value() } else { Value::DRAW });
    }
    let is_hurried = all.iter().any(|timed| timed.value() > all[0].value());
    // A pocket file gives all wins the same value, and only their order tells the way.
    let is_guided =
        |it: &Timed| it.value().lacks_depth() && !tables.is_aimless(&it.after.into(), it.value());
    if (is_hurried || all.first().is_some_and(is_guided))
        && seen.iter().any(|value| value.outcome() == Outcome::Win)
    {
        // He sees a win, and the limit or the file calls for this way to it.
        return Ok(choices(all[..1].to_vec()));
    }
    let in_time = |&(timed, value): &(Timed, _)| {
        Ok(if timed.is_drawn_by_limit() { Value::DRAW } else { value })
    };
    let best = best_by(all.into_iter().zip(seen).collect(), in_time)?;
    Ok(choices(best.into_iter().map(|(timed, _)| timed).collect()))
}

/// A move and the position that it leads to.
type Choice = (Move, Position);

fn choices(moves: Vec<Timed>) -> Vec<Choice> {
    moves.into_iter().map(|timed| (timed.played, timed.after)).collect()
}

/// All those `choices` that have the greatest `merit`.
fn best_by<C, M: Ord + Copy>(
    choices: Vec<C>,
    merit: impl Fn(&C) -> Result<M, Error>,
) -> Result<Vec<C>, Error> {
    let merits = choices.iter().map(merit);
    let merits = merits.collect::<Result<Vec<M>, Error>>()?;
    let greatest = merits.iter().copied().max();
    let best = choices.into_iter().zip(merits).filter(|&(_, merit)| Some(merit) == greatest);
    Ok(best.map(|(choice, _)| choice).collect())
}

/// Whether a turn of this `value`, which leads to `position`, is decided beyond the expert's sight.
///
/// A dtz does not tell, as it starts afresh with each removal, and a pocket file has none. So the
/// best line is played out.
fn is_far(tables: &Tablebase, value: Value, mut position: Position) -> Result<bool, Error> {
    if value.plies().is_some() || value == Value::DRAW || tables.is_aimless(&position.into(), value)
    {
        return Ok(value.plies() > Some(Level::EXPERT_HORIZON));
    }
    for left in (0..Level::EXPERT_HORIZON.0).rev() {
        match tables.best_turn(&position) {
            Ok(None) => return Ok(false),
            Ok(Some((turn, value))) if value.dtz() <= Some(Plies(left)) => {
                position = position.play(turn)
            }
            Ok(Some(_)) | Err(Error::Missing { .. }) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(true)
}
