//! Carrying out a solve.

use std::time::{Duration, Instant};

use super::cost::BYTES_BESIDE_ENGINE;
use super::deletion::delete_values;
use super::schedule::{Step, Survey, survey};
use super::{Estimate, Holding, Lock, Resources, Schedule, Scope, SolveError};
use crate::build::solve::{Engine, Method, Stop, Unit};
use crate::game::TableId;
use crate::table::{Error, Folder, Header};

/// What to solve, and how. It runs on the current thread pool.
#[derive(Clone, Debug)]
pub struct Job {
    pub holding: Holding,
    pub method: Method,
    /// The most memory to use, in bytes. `None` is all that the machine or its container has.
    pub memory: Option<u64>,
    /// Whether to refuse work that is estimated not to fit on the disk.
    pub check_disk: bool,
    /// Whether to check every byte of the tables that exist, and solve the damaged ones again.
    pub repair: bool,
    /// Whether `holding` was read from the folder's records. Other writers may change those until
    /// the job has the lock, so it then reads them again.
    pub follows_record: bool,
    pub stop: Stop,
}

/// What a [`Job`] reports as it goes.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// Another process is writing to the folder.
    Waiting,
    /// A table is damaged for this reason, and will be solved again.
    Damaged(TableId, &'a str),
    /// So many packed tables are needed in full, and will be solved again.
    Unpacking(usize),
    /// The work fits, and begins.
    Planned(&'a Estimate),
    Started(&'a Unit),
    Solved(&'a Unit, Duration),
}

impl Job {
    pub fn new(holding: Holding) -> Job {
        Job {
            holding,
            method: Method::default(),
            memory: None,
            check_disk: true,
            repair: false,
            follows_record: false,
            stop: Stop::default(),
        }
    }

    /// Does all that is left to do for the holding, as the folder's only writer.
    pub fn run(&self, folder: &Folder, mut report: impl FnMut(Event)) -> Result<(), SolveError> {
        let _lock = Lock::exclusive(folder, &self.stop, || report(Event::Waiting))?;
        self.stop.check(folder)?;
        let Some(holding) = self.current_holding(folder)? else { return Ok(()) };
        let schedule = if self.repair {
            // A packed table is not a damaged one, but it may lean on those that an opening deletes.
            let is_opening = holding.scope == Scope::Opening;
            let good = if is_opening { Header::is_complete } else { Header::has_values };
            let intact = intact(folder, holding.files(), &mut report)?;
            Schedule::completing(folder, holding, intact, good)?
        } else {
            Schedule::remaining(folder, holding)?
        };
        self.carry_out(folder, schedule, holding, report)
    }

    /// What to solve, or `None` if it came from a record that has since been removed.
    fn current_holding(&self, folder: &Folder) -> Result<Option<Holding>, Error> {
        if !self.follows_record {
            return Ok(Some(self.holding));
        }
        Ok(Holding::all(folder)?.into_iter().rfind(|&held| held.replaces(self.holding)))
    }

    /// Solves one unit of the holding, whose inputs must be there, beside others that do the same.
    pub fn run_unit(
        &self,
        folder: &Folder,
        unit: Unit,
        mut report: impl FnMut(Event),
    ) -> Result<(), SolveError> {
        let _lock = Lock::shared(folder, &self.stop, || report(Event::Waiting))?;
        let tables = unit.tables().to_vec();
        let found = if self.repair {
            intact(folder, tables, &mut report)?
        } else {
            survey(folder, tables)?
        };
        let solved = unit.tables().iter().all(|t| found.get(t).is_some_and(Header::is_complete));
        let units = if solved { Vec::new() } else { vec![unit] };
        // One unit says nothing about how much of the game is to be kept.
        let recorded = self.holding.recorded(folder)?.unwrap_or(self.holding);
        self.carry_out(folder, Schedule::new(units, found, |_| true), recorded, report)
    }

    /// Notes that the folder holds `recorded`, and takes the steps of `schedule`.
    fn carry_out(
        &self,
        folder: &Folder,
        schedule: Schedule,
        recorded: Holding,
        mut report: impl FnMut(Event),
    ) -> Result<(), SolveError> {
        let mut resources = Resources::of(folder, self.memory);
        resources.disk = resources.disk.filter(|_| self.check_disk);
        let estimate = Estimate::of(&schedule, self.method, &resources);
        estimate.check(&resources, folder)?;
        match recorded.record(folder) {
            Err(error) if error.is_disk_full() => {
                delete_values(folder, &schedule.first_deletions())?;
                recorded.record(folder)?;
            }
            noted => noted?,
        }
        if let unpacked @ 1.. = schedule.unpacked_tables() {
            report(Event::Unpacking(unpacked));
        }
        report(Event::Planned(&estimate));

        let memory = resources.memory.unwrap_or(u64::MAX).saturating_sub(BYTES_BESIDE_ENGINE);
        let mut engine =
            Engine::new(self.holding.game, folder.clone(), self.method, memory, self.stop.clone());
        for step in &schedule.steps {
            self.stop.check(folder)?;
            match step {
                Step::Solve(unit) => {
                    report(Event::Started(unit));
                    let started = Instant::now();
                    engine.solve(unit)?;
                    report(Event::Solved(unit, started.elapsed()));
                }
                Step::Delete(table) => delete_values(folder, &[*table])?,
            }
        }
        Ok(())
    }
}

/// The headers of those of `tables` that pass all their checksums. The others are reported.
fn intact(
    folder: &Folder,
    tables: Vec<TableId>,
    report: &mut impl FnMut(Event),
) -> Result<Survey, Error> {
    let check = |table| match folder.open(table)? {
        Some(file) => file.check_frames().map(|()| Some((table, *file.header()))),
        None => Ok(None),
    };
    let mut intact = Survey::new();
    for table in tables {
        match check(table) {
            Err(Error::Damaged { reason, .. }) => report(Event::Damaged(table, &reason)),
            checked => intact.extend(checked?),
        }
    }
    Ok(intact)
}
