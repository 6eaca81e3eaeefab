//! What is left to do before a folder holds a game.

use std::collections::{HashMap, HashSet};

use super::{Holding, Record, Scope, Unrecorded};
use crate::build::solve::{Plan, Unit};
use crate::game::TableId;
use crate::table::{Error, Folder, Header};

/// The headers of those of a holding's tables that a folder has.
pub(super) type Survey = HashMap<TableId, Header>;

pub(super) enum Step {
    Solve(Unit),
    /// Give up the values of a table, and keep its statistics. Of a table of bans nothing stays.
    Delete(TableId),
}

/// The steps that lead from the tables in a folder to those that a holding asks for.
pub struct Schedule {
    pub(super) steps: Vec<Step>,
    pub(super) found: Survey,
}

impl Schedule {
    /// All the work for `holding`, in an empty folder.
    pub fn from_nothing(holding: Holding) -> Schedule {
        Schedule::new(in_order(holding), Survey::new(), |table| holding.keeps(table))
    }

    /// The work for `holding` that `folder` has not seen yet.
    pub fn remaining(folder: &Folder, holding: Holding) -> Result<Schedule, Error> {
        let found = survey(folder, holding.files())?;
        Schedule::completing(folder, holding, found, Header::is_complete)
    }

    /// The work that adds to the tables `found`, of which those that are not `good` are replaced.
    pub(super) fn completing(
        folder: &Folder,
        holding: Holding,
        found: Survey,
        good: impl Fn(&Header) -> bool,
    ) -> Result<Schedule, Error> {
        let mut spared = HashSet::new();
        if holding.scope == Scope::Opening {
            let mut others: Vec<_> = Record::known(folder)?.iter().flat_map(Record::most).collect();
            others.retain(|&other| !holding.replaces(other));
            spared = needed_by(folder, &others);
            spared.extend(Unrecorded::beside(folder, others.into_iter().chain([holding]))?.needs());
        }
        let units = unsolved(holding, &found, good);
        Ok(Schedule::new(units, found, |table| holding.keeps(table) || spared.contains(&table)))
    }

    /// Solving `units` in their order, and deleting each table that is not `kept` after its last use.
    pub(super) fn new(units: Vec<Unit>, found: Survey, kept: impl Fn(TableId) -> bool) -> Schedule {
        let mut steps = Vec::new();
        // Going backwards, the first sight of a table is its last use.
        let mut seen = HashSet::new();
        for unit in units.into_iter().rev() {
            let used = unit.inputs().into_iter().chain(unit.tables().iter().copied());
            steps.extend(used.filter(|&t| seen.insert(t) && !kept(t)).map(Step::Delete));
            steps.push(Step::Solve(unit));
        }
        let present = found.values().filter(|header| header.has_values());
        let unused = present.map(|header| header.table).filter(|t| !seen.contains(t) && !kept(*t));
        steps.extend(unused.map(Step::Delete));
        steps.reverse();
        Schedule { steps, found }
    }

    /// The units to solve, each after those that it reads.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.steps.iter().filter_map(|step| match step {
            Step::Solve(unit) => Some(unit),
            Step::Delete(_) => None,
        })
    }

    /// The tables that it deletes before it solves any.
    pub(super) fn first_deletions(&self) -> Vec<TableId> {
        let deleted =
            |step: &Step| if let Step::Delete(table) = step { Some(*table) } else { None };
        self.steps.iter().map_while(deleted).collect()
    }

    /// How many packed tables it solves again in full.
    pub(super) fn unpacked_tables(&self) -> usize {
        let replaced = self.units().flat_map(Unit::tables).filter_map(|t| self.found.get(t));
        replaced.filter(|header| !header.is_complete() && header.has_values()).count()
    }
}

/// Reads the headers of `tables`. A damaged one is an error.
pub(super) fn survey(folder: &Folder, tables: Vec<TableId>) -> Result<Survey, Error> {
    let headers = tables.into_iter().filter_map(|table| folder.header(table).transpose());
    headers.map(|header| header.map(|header| (header.table, header))).collect()
}

/// The tables whose values `holdings` keep, or have yet to read because they are unfinished.
pub(super) fn needed_by(folder: &Folder, holdings: &[Holding]) -> HashSet<TableId> {
    let mut needed = HashSet::new();
    for &holding in holdings {
        needed.extend(holding.tables().into_iter().filter(|&table| holding.keeps(table)));
        if holding.scope == Scope::Opening {
            // A table that cannot be read will have to be solved again.
            let readable = |table| Some((table, folder.header(table).ok()??));
            let found = holding.files().into_iter().filter_map(readable).collect();
            let units = unsolved(holding, &found, Header::is_complete);
            needed.extend(units.iter().flat_map(Unit::inputs));
        }
    }
    needed
}

/// The units that `holding` lacks, and those that they read which are not in the folder in full.
fn unsolved(holding: Holding, found: &Survey, good: impl Fn(&Header) -> bool) -> Vec<Unit> {
    let (mut units, mut read) = (Vec::new(), HashSet::new());
    for unit in in_order(holding).into_iter().rev() {
        let will_do = |&table: &TableId| match found.get(&table) {
            Some(header) if read.contains(&table) => header.is_complete(),
            Some(header) => good(header) || !holding.keeps(table),
            None => table.banned().is_some() && !read.contains(&table),
        };
        if !unit.tables().iter().all(will_do) {
            read.extend(unit.inputs());
            units.push(unit);
        }
    }
    units.reverse();
    units
}

/// All units of `holding`, each after those that it reads.
fn in_order(holding: Holding) -> Vec<Unit> {
    let mut units = Plan::new(holding.tables()).units().to_vec();
    // Lasker's tables are each read by many others, and stay for long in the plan's own order.
    // Going by the weaker player's men lets a whole layer go before the next but one begins.
    if holding.scope == Scope::Opening && holding.game.rules().lasker {
        // No turn raises any part of the key, and ties keep their order, so inputs still come first.
        units.sort_by_key(|unit| {
            let material = unit.tables()[0].material();
            let ([a, b], [c, d]) = (material.totals(), material.hands);
            (a.min(b), c.max(d), a + b)
        });
    }
    units
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{DoubleMill, Game, Rules};

    fn opening(game: Game) -> Holding {
        Holding { scope: Scope::Opening, ..Holding::whole(game) }
    }

    #[test]
    fn no_table_is_deleted_before_its_last_use_and_only_the_opening_stays() {
        let each = Rules { double_mill: DoubleMill::Each, lasker: true, ..Game::TWELVE.rules() };
        let odd = [each, Game::NINE.rules()].map(|rules| Game::new(rules, [5, 8]).unwrap());
        for game in Game::NAMED.map(|(_, game)| game).into_iter().chain(odd) {
            let mut present = HashSet::new();
            for step in Schedule::from_nothing(opening(game)).steps {
                match step {
                    Step::Solve(unit) => {
                        assert!(unit.inputs().iter().all(|t| present.contains(t)), "{unit}");
                        assert!(unit.tables().iter().all(|&t| present.insert(t)), "{unit}");
                    }
                    Step::Delete(table) => assert!(present.remove(&table), "{table}"),
                }
            }
            let small = |table: &TableId| table.material().men.iter().sum::<u8>() <= 8;
            assert_eq!(present, opening(game).tables().into_iter().filter(small).collect());
            assert!(present.iter().all(|table| table.banned().is_none()));
        }
    }

    #[test]
    fn keeping_the_opening_takes_less_than_a_fifth_of_the_disk() {
        for game in [Game::TWELVE, Game::LASKER] {
            let peak =
                |holding| super::super::cost::Growth::of(&Schedule::from_nothing(holding)).peak;
            assert!(5 * peak(opening(game)) < peak(Holding::whole(game)), "{game}");
        }
    }
}
