//! Reading a packed table back as any reader would, and comparing it with its original.

use rayon::prelude::*;

use crate::game::Value;
use crate::probe::Tablebase;
use crate::table::{Cells, Error, Frame, Header, Storage, Table};
use crate::vector::Vectors;

/// The positions of a left-out table that are searched. `verify --full` searches them all.
const SAMPLES: usize = 64;

pub(super) fn header(copy: &Table, original: &Table) -> Result<(), Error> {
    let summary = |header: &Header| (header.stats, header.digest);
    require(summary(copy.header()) == summary(original.header()), copy)
}

/// Compares all values of a stored table. An `original` that was itself left out has none.
pub(super) fn every_slot(copy: &Table, original: &Table) -> Result<(), Error> {
    let (Storage::Frames { shift, .. }, true) =
        (copy.header().storage, original.header().is_complete())
    else {
        return copy.check_frames();
    };
    (0..copy.frames()).into_par_iter().try_for_each_init(
        || (original.cursor(Vectors::widest()), Cells::default()),
        |(cursor, cells), number| {
            cursor.read(number << shift..copy.index().len().min((number + 1) << shift), cells)?;
            let agrees = match copy.frame(number)? {
                Frame::Distances(copied) => copied == *cells,
                digits @ Frame::Digits(..) => {
                    (0..cells.codes.len()).all(|place| digits.value(place) == cells.value(place))
                }
                results @ Frame::Results(_) => (0..cells.codes.len())
                    .all(|place| results.value(place).outcome() == cells.value(place).outcome()),
            };
            require(agrees, copy)
        },
    )
}

/// Compares evenly spread positions of a left-out table, as two tablebases value them.
pub(super) fn sample(copy: &Table, packed: &Tablebase, original: &Tablebase) -> Result<(), Error> {
    let index = copy.index();
    (0..index.len()).into_par_iter().step_by(index.len().div_ceil(SAMPLES)).try_for_each(|slot| {
        let position = copy.header().table.position(index.arrangement(slot));
        let (found, exact) = (packed.probe(&position)?, original.probe(&position)?);
        require(found == exact || found == Value::without_depth(exact.outcome()), copy)
    })
}

fn require(agrees: bool, copy: &Table) -> Result<(), Error> {
    let reason = "it differs from the table that it was packed from";
    if agrees { Ok(()) } else { Err(Error::damaged(copy.path(), reason)) }
}
