//! The searches that stand in for what a pocket file leaves out.
//!
//! Each asks a question that has a yes or a no, and stops at the first turn that settles it. They
//! call each other: under a move limit a result depends on the dtz, and a dtz depends on the results
//! after placements and removals.
//!
//! Where an entry has yet to be fetched, a search takes it for a draw and goes on, so that all that it
//! is likely to need is asked for at once. Whatever it then finds is thrown away.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blocks::{Effort, Pocket};
use crate::game::{Outcome, Plies, Position, Rules, Slide, Turn, Value};
use crate::table::Error;
use crate::table::pocket::{Entry, StoredTable};

/// The work that one search may do. Only false values, which may lead it on and on, come near this.
const PATIENCE: Effort = 100_000_000;

/// What a guess counts for, which bounds how much one search asks for.
const GUESS: Effort = PATIENCE / 2000;

pub struct Search<'a> {
    pub(super) pocket: &'a Pocket,
    pub(super) rules: Rules,
    patience: Effort,
    /// For a position and a result, the numbers of plies for which [`Search::is_within`] is still open.
    known: FxHashMap<Key, Range<u16>>,
    /// Why it has had to guess, if it has.
    pub(super) pending: Option<Error>,
}

type Key = (Position, [Option<Slide>; 2], Outcome);

impl Pocket {
    /// What `run` finds, unless that rests on a guess.
    pub fn search<T>(&self, run: impl FnOnce(&mut Search) -> Result<T, Error>) -> Result<T, Error> {
        let (rules, known) = (self.file().extent().game.rules(), FxHashMap::default());
        let mut search = Search { pocket: self, rules, patience: PATIENCE, known, pending: None };
        let found = run(&mut search);
        search.pending.map_or(found, Err)
    }
}

impl Search<'_> {
    /// The value of `position`, which has no distance unless the game is over.
    pub fn value(&mut self, position: &Position) -> Result<Value, Error> {
        if let Some(value) = self.rules.finished(position) {
            return Ok(value);
        }
        Ok(Value::without_depth(if !self.reaches(position, Outcome::Draw)? {
            Outcome::Loss
        } else if self.reaches(position, Outcome::Win)? {
            Outcome::Win
        } else {
            Outcome::Draw
        }))
    }

    /// Whether the mover gets at least `goal`, which is a draw or a win.
    fn reaches(&mut self, position: &Position, goal: Outcome) -> Result<bool, Error> {
        self.spend(1)?;
        let left = self.rules.quiet_plies_left(position);
        if position.material().is_lost() || left == Some(Plies(0)) {
            return self.some_turn_reaches(position, goal);
        }
        let table = self.pocket.table_of(position)?;
        // A ban only ever harms its player.
        match self.rules.bans(position) {
            [None, None] if table.layout.stores(position.arrangement()) => {}
            [Some(_), None] if !self.reaches(&position.without_bans(), goal)? => return Ok(false),
            [None, Some(_)] if self.reaches(&position.without_bans(), goal)? => return Ok(true),
            _ => return self.some_turn_reaches(position, goal),
        }
        let at_first = self.entry(table, position)?.outcome >= goal
            || (table.layout.counts_removals()
                && self.some_removal_reaches(position, Outcome::Win)?);
        // The limit may yet make a draw of a win or a loss.
        match (left.filter(|_| position.quiet_plies() > 0), goal, at_first) {
            (Some(Plies(left)), Outcome::Win, true) => self.is_within(position, Outcome::Win, left),
            (Some(Plies(left)), Outcome::Draw, false) => {
                Ok(!self.is_within(position, Outcome::Loss, left)?)
            }
            _ => Ok(at_first),
        }
    }

    fn some_turn_reaches(&mut self, position: &Position, goal: Outcome) -> Result<bool, Error> {
        if let Some(value) = self.rules.finished(position) {
            return Ok(value.outcome() >= goal);
        }
        if self.some_removal_reaches(position, goal)? {
            return Ok(true);
        }
        let mut turns = self.rules.turns(position);
        turns.retain(|turn| turn.removals().next().is_none());
        turns.sort_by_cached_key(|&turn| Reverse(self.promise(position, turn)));
        any(turns, |turn| self.turn_reaches(position, turn, goal))
    }

    /// A guess at the worth of a turn that removes nothing, which decides what is tried first.
    fn promise(&self, position: &Position, turn: Turn) -> (u8, u8) {
        let (board, men) = (self.rules.board, position.arrangement());
        let blocked_mills = board.mills_through(turn.to(), men.opponent.with(turn.to()));
        (blocked_mills, (board.neighbours(turn.to()) - men.occupied()).len())
    }

    pub(super) fn some_removal_reaches(
        &mut self,
        position: &Position,
        goal: Outcome,
    ) -> Result<bool, Error> {
        let rules = self.rules;
        let found = rules.try_each_removal(position, |turn| {
            match self.turn_reaches(position, turn, goal) {
                Ok(false) => Ok(()),
                stop => Err(stop),
            }
        });
        found.err().unwrap_or(Ok(false))
    }

    fn turn_reaches(
        &mut self,
        position: &Position,
        turn: Turn,
        goal: Outcome,
    ) -> Result<bool, Error> {
        let spoiling = if goal == Outcome::Win { Outcome::Draw } else { Outcome::Win };
        Ok(!self.reaches(&position.play(turn), spoiling)?)
    }

    /// Whether `position` has this `outcome`, a win or a loss, with a dtz of at most `plies`.
    pub(super) fn is_within(
        &mut self,
        position: &Position,
        outcome: Outcome,
        plies: u16,
    ) -> Result<bool, Error> {
        self.spend(1)?;
        let position = &position.with_quiet_plies(0);
        match (plies, outcome) {
            (0, _) => {
                return Ok(self.rules.finished(position).is_some_and(|it| it.outcome() == outcome));
            }
            (1, _) => return self.by_turns(position, outcome, plies, None),
            _ => {}
        }
        let key = (*position, self.rules.bans(position), outcome);
        let known = self.known.get(&key).cloned().unwrap_or(0..u16::MAX);
        if !known.contains(&plies) {
            return Ok(plies >= known.end);
        }
        let told = self.told(position, outcome, plies)?;
        let is_within = self.by_turns(position, outcome, plies, told)?;
        self.known.insert(key, if is_within { known.start..plies } else { plies + 1..known.end });
        Ok(is_within)
    }

    /// What the entry of `position` says to the question of [`Search::is_within`], removals aside.
    fn told(
        &mut self,
        position: &Position,
        outcome: Outcome,
        plies: u16,
    ) -> Result<Option<bool>, Error> {
        /// Up to here, trying the turns costs less than decoding a block.
        const NEAR: u16 = 3;
        let table = self.pocket.table_of(position)?;
        let is_stored =
            table.layout.stores(position.arrangement()) && self.rules.bans(position) == [None; 2];
        let Some(scale) = table.layout.scale.filter(|_| is_stored && plies > NEAR) else {
            return Ok(None);
        };
        let entry = self.entry(table, position)?;
        if entry.outcome != outcome {
            return Ok(Some(false));
        }
        let span = scale.span(entry);
        Ok(if plies >= *span.end() { Some(true) } else { (plies < *span.start()).then_some(false) })
    }

    /// As [`Search::is_within`], from the turns, and from what the entry has `told`.
    pub(super) fn by_turns(
        &mut self,
        position: &Position,
        outcome: Outcome,
        plies: u16,
        told: Option<bool>,
    ) -> Result<bool, Error> {
        // The mover's best turn decides, so it takes one turn to show a win or to rule out a loss.
        let (settled, goal) = match outcome {
            Outcome::Win => (true, Outcome::Win),
            _ => (false, Outcome::Draw),
        };
        if told == Some(settled) {
            return Ok(settled);
        } else if told.is_some() {
            let counts_removals = position.material().hands_are_empty();
            return Ok(settled
                == (counts_removals && self.some_removal_reaches(position, Outcome::Win)?));
        }
        let turns = self.rules.turns(position);
        if turns.is_empty() {
            return self.is_within(position, outcome, 0);
        }
        let (resets, quiet): (Vec<_>, Vec<_>) = turns.into_iter().partition(|turn| turn.resets());
        let by_reset =
            |search: &mut Self| any(resets, |turn| search.turn_reaches(position, turn, goal));
        let by_quiet = |search: &mut Self| {
            any(quiet, |turn| {
                Ok(search.is_within(&position.play(turn), !outcome, plies - 1)? == settled)
            })
        };
        // A winner's removal tends to settle it, and so does a loser's quiet turn.
        Ok(match outcome {
            Outcome::Win => by_reset(self)? || by_quiet(self)?,
            _ => !(by_quiet(self)? || by_reset(self)?),
        })
    }

    pub(super) fn entry(
        &mut self,
        table: &StoredTable,
        position: &Position,
    ) -> Result<Entry, Error> {
        let (entry, effort) = match self.pocket.entry(table, position.arrangement()) {
            Err(error) if error.is_pending() => {
                self.pending = Some(error);
                (Entry { outcome: Outcome::Draw, band: 0 }, GUESS)
            }
            read => read?,
        };
        self.spend(effort)?;
        Ok(entry)
    }

    fn spend(&mut self, work: Effort) -> Result<(), Error> {
        self.patience = self.patience.checked_sub(work).ok_or_else(|| self.contradiction())?;
        Ok(())
    }

    pub(super) fn contradiction(&self) -> Error {
        Error::damaged_pocket(self.pocket.file().path(), "its values contradict each other")
    }
}

fn any(turns: Vec<Turn>, mut test: impl FnMut(Turn) -> Result<bool, Error>) -> Result<bool, Error> {
    turns.into_iter().map(&mut test).find(|it| !matches!(it, Ok(false))).unwrap_or(Ok(false))
}
