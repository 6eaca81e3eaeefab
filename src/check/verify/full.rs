//! The full check: the equation in every slot, and the header's figures counted afresh.

use std::ops::Range;

use rayon::prelude::*;

use super::{Advance, Fault, Verifier, equation};
use crate::game::TableId;
use crate::probe::Tablebase;
use crate::table::index::{Index, Slot};
use crate::table::{Cells, Digest, Stats};

/// What one section of a table adds to its header.
struct Recount {
    stats: Stats,
    /// `None` if some distance is unknown.
    hash: Option<u64>,
}

impl Verifier<'_> {
    /// Checks every slot of `table` on all threads, and tells `advance` of the slots done.
    pub fn check_all(&self, table: TableId, advance: Advance) -> Result<(), Fault> {
        let header = *self.open(table)?.header();
        let values = self.tablebase(table).keeping_every_frame();
        let sections = Digest::sections(table).into_par_iter().with_max_len(1);
        let recounts: Vec<Recount> = sections
            .map(|slots| {
                check_section(table, &values, slots.clone())
                    .inspect(|_| advance(slots.len() as u64))
            })
            .collect::<Result<_, Fault>>()?;

        let (mut stats, mut digest) = (Stats::default(), Digest::default());
        for recount in &recounts {
            stats.merge(&recount.stats, 1);
            digest.push(recount.hash.unwrap_or_default());
        }
        let is_exact = recounts.iter().all(|recount| recount.hash.is_some());
        let results = |stats: Stats| [stats.wins, stats.draws, stats.losses];
        if results(stats) != results(header.stats) || (is_exact && stats != header.stats) {
            Err(Fault::Stats(table))
        } else if is_exact && digest.finish() != header.digest {
            Err(Fault::Digest(table))
        } else {
            Ok(())
        }
    }
}

fn check_section(table: TableId, values: &Tablebase, slots: Range<Slot>) -> Result<Recount, Fault> {
    let (mut stats, mut is_exact) = (Stats::default(), true);
    let mut cells = Cells { measure: table.measure(), ..Cells::default() };
    let mut slot = slots.start;
    for run in Index::of(table).runs(slots) {
        let weight = run.weight();
        for men in run.arrangements() {
            let position = table.position(men);
            let stored = values.in_slot(slot, &position)?;
            equation::check(table, &position, stored, |next| values.probe(next))?;
            stats.add(stored, weight);
            is_exact &= equation::is_exact(table.measure(), stored);
            if is_exact {
                cells.push(stored);
            }
            slot += 1;
        }
    }
    Ok(Recount { stats, hash: is_exact.then(|| Digest::hash_section(&cells)) })
}
