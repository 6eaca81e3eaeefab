//! Putting turns in order of their values. Everything that lists or chooses turns comes here.

use std::cmp::Reverse;

use super::Tablebase;
use super::guidance::Progress;
use crate::game::{InvalidPosition, Measure, Move, Position, State, Turn, Value};
use crate::table::{Error, all_of};

/// Moves with what they are worth to the player who makes them.
#[derive(Debug)]
pub struct Ranking<M> {
    /// The best first.
    pub known: Vec<(M, Value)>,
    /// Those that the tables cannot value, and why.
    pub unknown: Vec<(M, Error)>,
    /// Why the best moves, whose values are equal, are not in the order of their progress.
    pub unguided: Option<Error>,
}

impl<M> Ranking<M> {
    fn new(Merits { moves, unguided }: Merits<M>) -> Ranking<M> {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for (played, merit) in moves {
            match merit {
                Ok(merit) => known.push((played, merit)),
                Err(error) => unknown.push((played, error)),
            }
        }
        known.sort_by_key(|&(_, merit)| Reverse(merit));
        let known = known.into_iter().map(|(played, merit)| (played, merit.value)).collect();
        Ranking { known, unknown, unguided }
    }

    /// All the moves, unless one has no value or their order is not sure.
    pub fn whole(self) -> Result<Vec<(M, Value)>, Error> {
        let unknown = self.unknown.into_iter().next().map(|(_, error)| error);
        unknown.or(self.unguided).map_or(Ok(self.known), Err)
    }
}

/// All the moves of a position, in the order that they were given in.
pub(super) struct Merits<M> {
    pub moves: Vec<(M, Result<Merit, Error>)>,
    pub unguided: Option<Error>,
}

/// What moves are ranked by. A better move is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    /// For the player who makes the move.
    pub value: Value,
    progress: Progress,
    /// Only for a win or loss that has no depth.
    sequel: Option<Sequel>,
}

/// What tells apart moves of the same dtz, as all placements and removals are. Each of them wins as
/// surely, but a player expects the one that ends the game or takes a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Sequel {
    wins_at_once: bool,
    men_left_to_opponent: Reverse<u8>,
    value_for_opponent: Reverse<Value>,
}

impl Tablebase {
    /// Every legal turn with its value for the player who makes it, the best first.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::probe`], of the position and of those that its turns lead to.
    pub fn turns(&self, position: &Position) -> Result<Vec<(Turn, Value)>, Error> {
        self.check(position)?;
        let turns = self.game().rules().turns(position).into_iter();
        let turns = turns.map(|turn| (turn, position.play(turn).into()));
        Ranking::new(self.merits(&State::from(*position), turns.collect())).whole()
    }

    /// A turn that wins soonest, or else draws, or else loses latest. `None` if the game is over.
    ///
    /// From quick tables, it is the winning turn that comes soonest to a placement,
    /// a removal or a blockade, which wins in the end as surely. From a pocket file it may be one
    /// ply slower. Where the tables hold results only, the turn keeps the result but may make no progress.
    ///
    /// # Errors
    ///
    /// As for [`Tablebase::turns`].
    pub fn best_turn(&self, position: &Position) -> Result<Option<(Turn, Value)>, Error> {
        Ok(self.turns(position)?.into_iter().next())
    }

    /// Checks that `state` is one of the game's, without reading any table.
    #[doc(hidden)]
    pub fn check_state(&self, state: &State) -> Result<(), InvalidPosition> {
        self.catalog().check_state(state)
    }

    /// The value for the side to act. A pending removal counts as the whole turn that it finishes.
    #[doc(hidden)]
    pub fn value(&self, state: &State) -> Result<Value, Error> {
        if state.owed() == 0 {
            return self.probe(state.position());
        }
        Ok(self.moves(state)?.first().expect("a removal is owed only if it can be made").1)
    }

    /// The same in `measure`, as far as the tables have it.
    #[doc(hidden)]
    pub fn value_in(&self, measure: Measure, state: &State) -> Result<Value, Error> {
        if state.owed() == 0 {
            return self.probe_for(measure, state.position());
        }
        self.check_state(state)?;
        self.worth_in(measure, state, state)
    }

    /// Every way to finish the turn, with its value for the player, the best first.
    #[doc(hidden)]
    pub fn moves(&self, state: &State) -> Result<Vec<(Move, Value)>, Error> {
        self.check_state(state)?;
        self.rank_turns(state).whole()
    }

    /// Every way to finish the turn, as far as the tables can value it.
    #[doc(hidden)]
    pub fn rank_turns(&self, state: &State) -> Ranking<Move> {
        let moves = state.moves(self.game().rules()).into_iter();
        Ranking::new(
            self.merits(state, moves.map(|(played, after)| (played, after.into())).collect()),
        )
    }

    /// Every single act of the hand, each worth the best turn that it begins.
    #[doc(hidden)]
    pub fn rank_acts(&self, state: &State) -> Ranking<Move> {
        Ranking::new(self.merits(state, state.acts(self.game().rules())))
    }

    /// What the move from `before` to `after` is worth to its player.
    #[cfg(feature = "play")]
    pub(crate) fn worth(&self, before: &State, after: &State) -> Result<Value, Error> {
        self.worth_in(self.measure_of(before), before, after)
    }

    /// The same in `measure`, as far as the tables have it.
    #[doc(hidden)]
    pub fn worth_in(
        &self,
        measure: Measure,
        before: &State,
        after: &State,
    ) -> Result<Value, Error> {
        Ok(self.merit_in(measure, before, after)?.value)
    }

    /// How all the `moves` of `before`, each with the state after it, rank among each other.
    pub(super) fn merits<M>(&self, before: &State, moves: Vec<(M, State)>) -> Merits<M> {
        let measure = self.measure_of(before);
        let (names, afters): (Vec<M>, Vec<State>) = moves.into_iter().unzip();
        let mut merits: Vec<_> =
            afters.iter().map(|after| self.merit_in(measure, before, after)).collect();
        let best = merits.iter().flatten().map(|merit| merit.value).max();
        // The best value so far may not stay the best.
        let is_early = merits.iter().any(|merit| merit.as_ref().is_err_and(Error::is_pending));
        let mut unguided = None;
        if let Some(best) = best.filter(|best| best.lacks_depth() && !is_early) {
            let is_rival =
                |merit: &Result<Merit, _>| merit.as_ref().is_ok_and(|it| it.value == best);
            let (rivals, afters): (Vec<_>, Vec<_>) =
                merits.iter_mut().zip(afters).filter(|it| is_rival(it.0)).unzip();
            match self.progress(before, best.outcome(), &afters) {
                Ok(progress) => rivals
                    .into_iter()
                    .flatten()
                    .zip(progress)
                    .for_each(|(merit, progress)| merit.progress = progress),
                Err(error) => unguided = Some(error),
            }
        }
        Merits { moves: names.into_iter().zip(merits).collect(), unguided }
    }

    /// The merit of one move without its progress, in a given measure as far as the tables have it.
    pub(super) fn merit_in(
        &self,
        measure: Measure,
        before: &State,
        after: &State,
    ) -> Result<Merit, Error> {
        if after.owed() > 0 {
            let ends = after.moves(self.game().rules()).into_iter();
            let merits = ends.map(|(_, end)| self.merit_in(measure, before, &end.into()));
            let best = all_of(merits)?.into_iter().max();
            return Ok(best.expect("a removal is owed only if it can be made"));
        }
        let (next, material) =
            (self.probe_for(measure, after.position())?, after.position().material());
        let resets = material != before.position().material().swapped();
        // Full tables may stop short of the end, as with `--keep opening`, and quick ones go on.
        let value =
            next.one_ply_back(if next.has_only_dtz() { Measure::Dtz } else { measure }, resets);
        let sequel = (value.has_only_dtz() || value.lacks_depth()).then(|| Sequel {
            wins_at_once: next == Value::LOST,
            men_left_to_opponent: Reverse(material.totals()[0]),
            value_for_opponent: Reverse(next),
        });
        Ok(Merit { value, progress: Progress::default(), sequel })
    }
}
