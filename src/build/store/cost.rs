//! What solving costs. Memory is known; disk and time are estimates from the constants below.

use std::collections::HashMap;
use std::time::Duration;

use super::schedule::{Schedule, Step};
use super::{Resources, SolveError};
use crate::build::solve::{Method, Unit};
use crate::game::{Measure, TableId};
use crate::table::Folder;

/// What one position costs.
struct Price {
    nanos: u64,
    /// In the finished file.
    bits: f64,
}

impl Price {
    /// A table in which the mover only places takes a single pass. Others take a sweep for each ply.
    fn of(table: TableId) -> Price {
        let moves = table.rules().movement(table.material()).is_some();
        match (table.measure(), moves) {
            _ if table.banned().is_some() => Price { nanos: 15, bits: 1.0 },
            _ if table.is_layered() => Price { nanos: 20, bits: 1.0 },
            (Measure::Depth, false) => Price { nanos: 10, bits: 3.15 },
            (Measure::Depth, true) => Price { nanos: 36, bits: 3.15 },
            (Measure::Dtz, false) => Price { nanos: 5, bits: 0.7 },
            (Measure::Dtz, true) => Price { nanos: 24, bits: 1.4 },
        }
    }
}

/// The time to set up a table and to sync its file, however small it is.
const NANOS_PER_TABLE: u64 = 5_000_000;
/// The least room that a file takes on a disk.
const BYTES_PER_FILE: u64 = 4096;
/// The memory that the process takes beside its engine: code, stacks, indexes and the schedule.
pub(super) const BYTES_BESIDE_ENGINE: u64 = 64_000_000;

/// The least memory in which a process can solve `unit`, in bytes.
pub fn memory(unit: &Unit, method: Method, threads: usize) -> u64 {
    method.memory(unit, threads) + BYTES_BESIDE_ENGINE
}

/// The processor time that solving `unit` takes, roughly.
pub fn cpu_time(unit: &Unit) -> Duration {
    let nanos = |&table: &TableId| table.positions() * Price::of(table).nanos + NANOS_PER_TABLE;
    Duration::from_nanos(unit.tables().iter().map(nanos).sum())
}

/// The bytes that the values of `table` take on the disk, roughly.
pub(super) fn value_bytes(table: TableId) -> u64 {
    (table.positions() as f64 * Price::of(table).bits / 8.0) as u64
}

/// By how many bytes a folder grows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Growth {
    /// At the worst moment.
    pub peak: u64,
    /// In the end.
    pub lasting: u64,
}

impl Growth {
    /// The growth during `schedule`.
    pub(super) fn of(Schedule { steps, found }: &Schedule) -> Growth {
        let mut lengths: HashMap<_, _> =
            found.iter().map(|(&t, header)| (t, header.file_len)).collect();
        let start: u64 = lengths.values().sum();
        let (mut now, mut peak) = (start, start);
        let mut replace = |table, length| {
            // The old file goes only when the new one is whole.
            peak = peak.max(now + length);
            now = now + length - lengths.insert(table, length).unwrap_or(0);
        };
        for step in steps {
            match step {
                Step::Solve(unit) => unit.tables().iter().for_each(|&table| {
                    replace(table, BYTES_PER_FILE + value_bytes(table));
                }),
                Step::Delete(table) if table.banned().is_some() => replace(*table, 0),
                Step::Delete(table) => replace(*table, BYTES_PER_FILE),
            }
        }
        Growth { peak: peak - start, lasting: now.saturating_sub(start) }
    }
}

/// What a [`Schedule`] costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub tables: usize,
    /// Up to symmetry.
    pub positions: u64,
    /// The least memory that can work, in bytes.
    pub memory: u64,
    pub disk: Growth,
    /// Summed over all threads.
    pub cpu_time: Duration,
    /// On the clock.
    pub time: Duration,
    /// The table that needs all of `memory`.
    largest: Option<TableId>,
}

impl Estimate {
    pub fn of(schedule: &Schedule, method: Method, resources: &Resources) -> Estimate {
        let mut estimate = Estimate { disk: Growth::of(schedule), ..Estimate::default() };
        for unit in schedule.units() {
            estimate.tables += unit.tables().len();
            estimate.positions += unit.positions();
            estimate.cpu_time += cpu_time(unit);
            let memory = memory(unit, method, resources.threads);
            if memory > estimate.memory {
                (estimate.memory, estimate.largest) = (memory, Some(unit.tables()[0]));
            }
        }
        Estimate { time: estimate.cpu_time.div_f64(resources.cores() as f64), ..estimate }
    }

    /// Checks that the work fits into `resources`. `folder` is for the message if it does not.
    pub fn check(&self, resources: &Resources, folder: &Folder) -> Result<(), SolveError> {
        match (self.largest, resources.memory, resources.disk) {
            (Some(table), Some(limit), _) if self.memory > limit => {
                Err(SolveError::Memory { table, needed: self.memory, limit })
            }
            // With nothing to solve, a full disk is no reason not to delete.
            (Some(_), _, Some(free)) if self.disk.peak > free => {
                Err(SolveError::Disk { folder: folder.root().into(), needed: self.disk.peak, free })
            }
            _ => Ok(()),
        }
    }
}
