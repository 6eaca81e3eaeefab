//! `merels pack --pocket`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::ensure;

use crate::app::cli::progress::{Progress, note, rough_time, size};
use crate::app::cli::solve::solve_holding;
use crate::build::pocket::Packer;
use crate::check::verify::Sample;
use crate::check::verify::pocket::first_difference;
use crate::game::TableId;
use crate::probe::Tablebase;
use crate::table::pocket::{Extent, PocketFile};
use crate::table::{Error, Folder};

/// Writes `extent`, which is solved in `folder`, as a file in the folder `out`.
pub(in crate::app::cli) fn pack(folder: &Folder, extent: Extent, out: &Path) -> anyhow::Result<()> {
    let path = out.join(extent.file_name());
    let scratch = Folder::new(path.with_added_extension("quick"));
    let (packer, is_scratch_used) = match Packer::new(extent, folder, folder) {
        Err(missing @ Error::Missing { .. }) => {
            let holding = Packer::dtz_for_full_tables(extent, folder)?.ok_or(missing)?;
            note(format_args!(
                "Full tables have no dtz, so that is found in {}",
                scratch.root().display()
            ));
            solve_holding(&scratch, holding)?;
            (Packer::new(extent, folder, &scratch)?, true)
        }
        packer => (packer?, false),
    };
    let (progress, started) = (Progress::new(packer.work()), Instant::now());
    let packed = |table: TableId, took| progress.finish(table, table.positions(), took);
    let bytes = packer.write(&path, packed, |written| compare(written, folder))?;
    drop((progress, packer));
    if is_scratch_used && !same_file::is_same_file(scratch.root(), folder.root()).unwrap_or(true) {
        fs::remove_dir_all(scratch.root()).map_err(Error::io("delete", scratch.root()))?;
    }
    let took = rough_time(started.elapsed());
    note(format_args!(
        "Packed and checked {extent} in {took}: {}, in {}",
        size(bytes),
        path.display()
    ));
    Ok(())
}

/// Reads the file back as any reader would, and compares a sample of each table with `folder`.
fn compare(written: &Path, folder: &Folder) -> anyhow::Result<()> {
    let file: PocketFile = Folder::new(written).pockets()?.remove(0)?;
    let original = Tablebase::open(folder.root(), file.extent().game);
    let difference = first_difference(
        &Tablebase::of_pocket(file, 64 << 20),
        &original,
        Sample { size: 32, seed: 0 },
    )?;
    ensure!(
        difference.is_none(),
        "the pocket file differs from the tables in \"{}\", and is not kept",
        difference.unwrap_or_default()
    );
    Ok(())
}
