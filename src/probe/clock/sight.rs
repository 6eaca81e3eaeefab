//! What depths alone show of a win's way to its next placement or removal: a search of fixed size.

use std::collections::HashMap;

use super::Deadline;
use crate::game::{Outcome, Plies, Position, Value};
use crate::probe::{Key, Tablebase};
use crate::table::Error;

/// The most probes of one search. It counts them and not time, so that a seed repeats a game.
const PROBES: u32 = 50_000;

/// Which turns the winner may choose from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Quickest,
    Any,
}

pub(super) struct Sight<'a> {
    tables: &'a Tablebase,
    way: Way,
    probes_left: u32,
    deadline: Deadline,
    known: HashMap<Key, Bounds>,
}

/// The plies that a win needs lie between these.
#[derive(Clone, Copy)]
struct Bounds {
    least: u32,
    most: u32,
}

/// Why a search has no answer.
enum Stop {
    OutOfSight,
    Failed(Error),
}

impl Sight<'_> {
    pub fn new(tables: &Tablebase, way: Way, deadline: Deadline) -> Sight<'_> {
        Sight { tables, way, probes_left: PROBES, deadline, known: HashMap::new() }
    }

    /// Whether the winner of `position`, which has this `value`, can force a placement or removal
    /// that keeps the win, or else the end, within so many `plies`. `None` if that is out of sight.
    pub fn is_in_time(
        &mut self,
        position: &Position,
        value: Value,
        plies: u32,
    ) -> Result<Option<bool>, Error> {
        match self.search(position, value, plies) {
            Ok(answer) => Ok(Some(answer)),
            Err(Stop::OutOfSight | Stop::Failed(Error::Missing { .. })) => Ok(None),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn search(&mut self, position: &Position, value: Value, plies: u32) -> Result<bool, Stop> {
        let Some(Plies(depth)) = value.plies() else {
            return value.dtz().map(|dtz| u32::from(dtz.0) <= plies).ok_or(Stop::OutOfSight);
        };
        let key = Key::of(self.tables.game().rules(), position);
        let unsearched = Bounds { least: depth.min(1).into(), most: depth.into() };
        let Bounds { least, most } = self.known.get(&key).copied().unwrap_or(unsearched);
        if plies >= most || plies < least {
            return Ok(plies >= most);
        }
        let is_in_time = match value.outcome() {
            Outcome::Win => self.some_turn(position, value, plies)?,
            _ => self.every_turn(position, plies)?,
        };
        let (least, most) = if is_in_time { (least, plies) } else { (plies + 1, most) };
        self.known.insert(key, Bounds { least, most });
        Ok(is_in_time)
    }

    fn some_turn(&mut self, position: &Position, value: Value, plies: u32) -> Result<bool, Stop> {
        let mut quiet = Vec::new();
        for turn in self.tables.game().rules().turns(position) {
            let after = position.play(turn);
            let next = self.probe(&after)?;
            let is_allowed = self.way == Way::Any || next.before_turn() == value;
            if next.outcome() == Outcome::Loss && is_allowed {
                if after.quiet_plies() == 0 {
                    return Ok(true);
                }
                quiet.push((next, after));
            }
        }
        quiet.sort_by_key(|&(next, _)| next);
        for (next, after) in quiet {
            if self.search(&after, next, plies - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn every_turn(&mut self, position: &Position, plies: u32) -> Result<bool, Stop> {
        for turn in self.tables.game().rules().turns(position) {
            let after = position.play(turn);
            if after.quiet_plies() > 0 {
                let next = self.probe(&after)?;
                if !self.search(&after, next, plies - 1)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn probe(&mut self, position: &Position) -> Result<Value, Stop> {
        let left = self.probes_left.checked_sub(1).filter(|_| !self.deadline.has_passed());
        self.probes_left = left.ok_or(Stop::OutOfSight)?;
        self.tables.probe(position).map_err(Stop::Failed)
    }
}
