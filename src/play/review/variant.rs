//! Which game a record is reviewed as.

use std::cell::LazyCell;

use super::Review;
use crate::game::Game;
use crate::probe::Tablebase;
use crate::text::record::{Fault, Format, Record};

impl Review {
    /// The games in a file, as records of the game of `tables` or of Morabaraba.
    ///
    /// That name is also used for `twelve`, so one is easily asked for in place of the other. A
    /// record with it in its `Variant` tag is read as Morabaraba, unless some form of that game is
    /// asked for anyway, or the folder has tables only for the game that is asked for.
    ///
    /// # Errors
    ///
    /// As for [`Record::read_all`].
    pub fn records(tables: &Tablebase, bytes: &[u8], format: Format) -> Result<Vec<Record>, Fault> {
        let is_unsolved = |tables: &Tablebase| tables.tables().is_ok_and(|held| held.is_empty());
        let is_better = LazyCell::new(|| {
            let other = Tablebase::in_folder(tables.folder().clone(), Game::MORABARABA, 0);
            tables.game().nearest_named().1 != Game::MORABARABA
                && (!is_unsolved(&other) || is_unsolved(tables))
        });
        let follows = |game| game == Game::MORABARABA && *is_better;
        Record::read_by_variant(tables.game(), bytes, format, &follows)
    }
}
