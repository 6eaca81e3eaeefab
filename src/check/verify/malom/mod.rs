//! Comparing tables with the files of Malom, the solver by Gábor Gévay and Gábor Danner.
//!
//! Malom calls a table a *sector*. A sector's file has a row of slots for each set of the mover's
//! men that is the least of its 16 images, and in the row a slot for each set of the opponent's.

mod file;
mod order;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::file::{Ranks, SectorFile};
use super::{Advance, Fault, Passed, Verifier, equation};
use crate::game::{Arrangement, Catalog, Game, Material, Measure, Position, TableId};
use crate::table::{Detail, Error};

/// Malom's names for the games that it solves.
const VARIANTS: [(&str, Game); 3] =
    [("std", Game::NINE), ("lask", Game::LASKER), ("mora", Game::TWELVE)];

/// A Malom file, and the table of ours that should hold the same values.
pub(crate) struct Sector {
    pub table: TableId,
    path: PathBuf,
    ranks: PathBuf,
}

/// The files in `folder` that correspond to one of `tables`, whichever game they were made for.
pub(crate) fn sectors(folder: &Path, tables: &[TableId]) -> Result<Vec<Sector>, Error> {
    let names = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let names: HashSet<_> = names.map_err(Error::io("read", folder))?;
    let mut sectors = Vec::new();
    for (variant, game) in VARIANTS {
        for table in Catalog::new(game).tables() {
            let Material { men: [a, b], hands: [c, d] } = table.material();
            let name = format!("{variant}_{a}_{b}_{c}_{d}.sec2");
            if names.contains(std::ffi::OsStr::new(&name)) {
                let (path, ranks) = (folder.join(name), folder.join(format!("{variant}.secval")));
                let ours = Measure::ALL.map(|measure| table.measured(measure)).into_iter();
                let sector = |table| Sector { table, path: path.clone(), ranks: ranks.clone() };
                sectors.extend(ours.filter(|table| tables.contains(table)).map(sector));
            }
        }
    }
    Ok(sectors)
}

impl Verifier<'_> {
    /// Compares every position of `sector` with our table, and tells `advance` of those done.
    pub fn check_malom(&self, sector: &Sector, advance: Advance) -> Result<Passed, Fault> {
        let (table, material) = (sector.table, sector.table.material());
        let ours = self.open(table)?;
        ours.check_frames()?;
        let values = self.tablebase(table).keeping_every_frame();
        let movers = order::movers(material.men[0]);
        let row_len = order::row_len(material.men);
        let ranks = Ranks::read(&sector.ranks, material)?;
        let file = SectorFile::open(&sector.path, ranks, movers.len() * row_len)?;

        let compare_row = |(row, mover)| {
            let theirs = file.values(row * row_len..(row + 1) * row_len)?;
            let mut compared = 0;
            for (opponent, malom) in order::opponents(mover, material.men[1]).zip(theirs) {
                let Some(malom) = malom else { continue };
                let men = Arrangement { mover, opponent };
                let position = Position::from_arrangement(men, material.hands);
                let stored = values.probe(&position)?;
                if !equation::agree(stored, malom) {
                    let position = table.rules().board.position_text(&position);
                    return Err(Fault::Malom { table, position, stored, malom });
                }
                compared += 1;
            }
            advance(compared);
            Ok(compared)
        };
        let rows = movers.into_par_iter().enumerate().map(compare_row);
        let positions = rows.sum::<Result<u64, Fault>>()?;
        if positions != table.positions() {
            let reason = format!("it has {positions} values instead of {}", table.positions());
            return Err(Fault::MalomFile { path: sector.path.clone(), reason });
        }
        // Malom has no dtz.
        let has_depths = ours.header().has_distances(Measure::Depth);
        Ok(Passed {
            positions,
            detail: if has_depths { Detail::Distances } else { Detail::Results },
        })
    }
}
