//! Writing a game as a pocket file. `docs/pocket.md` has the method.

mod encode;
mod sample;
mod train;
mod truth;

use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::store::Holding;
use crate::game::{Measure, TableId};
use crate::table::pocket::{Extent, Layout, Opening, Part};
use crate::table::{AtomicFile, Content, Error, Folder, Table};

/// Tables are packed side by side up to so many slots, since a model is trained on one thread.
const BATCH: usize = 1 << 30;

/// The making of one pocket file.
pub struct Packer {
    extent: Extent,
    originals: Vec<(Layout, Table)>,
}

impl Packer {
    /// Opens the stored tables of `extent`. Those with a scale are the quick ones of `quick`. Of the
    /// others only results are kept, so they may be of either kind, in either folder.
    pub fn new(extent: Extent, folder: &Folder, quick: &Folder) -> Result<Packer, Error> {
        let require =
            |folder: &Folder, table| folder.require(extent.game, table, Content::Complete);
        let open = |layout: Layout| {
            let table = layout.table;
            let original = match require(quick, table.measured(Measure::Dtz)) {
                Err(Error::Missing { .. })
                    if layout.scale.is_none() && folder.path(table).exists() =>
                {
                    require(folder, table)
                }
                original => original,
            };
            Ok((layout, original?))
        };
        let stored = extent.layouts().into_iter().filter(Layout::is_stored);
        let originals = stored.map(open).collect::<Result<_, Error>>()?;
        Ok(Packer { extent, originals })
    }

    /// If `folder` has `extent` in full tables: the quick ones that it takes besides.
    pub fn dtz_for_full_tables(extent: Extent, folder: &Folder) -> Result<Option<Holding>, Error> {
        let (game, layouts) = (extent.game, extent.layouts());
        for table in layouts.iter().filter(|layout| layout.is_stored()).map(|layout| layout.table) {
            if table.measure() != Measure::Depth
                || !folder.header(table)?.is_some_and(|it| it.is_complete())
            {
                return Ok(None);
            }
        }
        let moves_early =
            |it: &Layout| it.scale.is_some() && !it.table.material().hands_are_empty();
        let endgames = extent.max_men.unwrap_or(game.men()[0].max(game.men()[1]));
        let max_men = (!layouts.iter().any(moves_early)).then_some(endgames);
        Ok(Some(Holding::up_to(game, max_men).measured(Measure::Dtz)))
    }

    /// The positions of all that there is to pack.
    pub fn work(&self) -> u64 {
        self.originals.iter().map(|(layout, _)| layout.table.positions()).sum()
    }

    /// Writes the file, which gets its `path` once it is whole and has passed `check`. `packed` is
    /// told of each table and the time that it took, from any thread.
    pub fn write<E: From<Error>>(
        &self,
        path: &Path,
        packed: impl Fn(TableId, Duration) + Sync,
        check: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<u64, E> {
        let failed = Error::io("write", path);
        let (atomic, mut opening) =
            (AtomicFile::create(path).map_err(&failed)?, Opening::new(self.extent));
        let write_at = |offset, bytes: &[u8]| {
            let mut file = atomic.file();
            file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)).map_err(&failed)
        };
        for batch in self.batches() {
            let part = |(layout, original): &(Layout, Table)| {
                let started = Instant::now();
                let part = encode::encode(layout, original)?;
                packed(layout.table, started.elapsed());
                Ok(part)
            };
            for part in batch.par_iter().map(part).collect::<Result<Vec<Part>, Error>>()? {
                write_at(opening.file_len(), &part.bytes)?;
                opening.append(&part);
            }
        }
        write_at(0, &opening.encode())?;
        check(atomic.partial_path())?;
        atomic.commit().map_err(&failed)?;
        Ok(opening.file_len())
    }

    fn batches(&self) -> impl Iterator<Item = &[(Layout, Table)]> {
        let mut slots = 0;
        self.originals.chunk_by(move |(layout, _), _| {
            slots += layout.index().len();
            let goes_on = slots < BATCH;
            slots = if goes_on { slots } else { 0 };
            goes_on
        })
    }
}
