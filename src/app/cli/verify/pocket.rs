//! `merels verify` on a pocket file.

use std::io::{self, Write};

use indicatif::HumanCount;
use rayon::prelude::*;

use super::Problems;
use crate::app::cli::progress::{self, Progress};
use crate::check::verify::{Sample, pocket};
use crate::probe::Tablebase;
use crate::table::pocket::{PocketFile, StoredTable};

/// A check of all positions comes back to the same blocks many times.
const CACHE_BYTES: usize = 1 << 30;

/// Checks the tables of `file` with at most `max_men` a side: a `sample` of each, or else all of it.
pub(super) fn verify(
    file: PocketFile,
    max_men: Option<u8>,
    sample: Option<Sample>,
) -> anyhow::Result<()> {
    let tablebase = Tablebase::of_pocket(file, CACHE_BYTES);
    let file = tablebase.pocket_file().expect("it was made of one");
    let is_wanted = |table: &&StoredTable| {
        table.layout.is_stored()
            && max_men.is_none_or(|most| table.layout.table.material().is_within(most))
    };
    let tables: Vec<_> = file.tables().iter().filter(is_wanted).collect();
    let work =
        |table: &StoredTable| if sample.is_some() { 1 } else { table.layout.index().len() as u64 };
    let progress = Progress::new(tables.iter().map(|table| work(table)).sum());
    let check = |table: &&StoredTable| {
        progress.start(table.layout.table);
        let passed = pocket::check(&tablebase, table, sample, &|slots| progress.advance(slots));
        progress.advance(sample.is_some().into());
        passed
    };
    let results: Vec<_> = tables.par_iter().map(check).collect();
    drop(progress);

    let (name, all) = (file.path().display(), tables.len());
    let passed =
        Problems::passed(results, |passed| format!("{name}: {passed} of {all} tables pass"))?;
    let positions = HumanCount(passed.iter().map(|table| table.positions).sum());
    let (tables, how) = (progress::tables(all), super::how_checked(sample));
    Ok(writeln!(io::stdout(), "{name}: no fault. {positions} stored positions of {tables} {how}.")?)
}
