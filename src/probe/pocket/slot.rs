//! The pocket file of a tablebase, which is looked for when a table is missing.

use std::sync::{Once, OnceLock};

use super::Pocket;
use crate::game::Game;
use crate::table::{Error, Folder};

pub struct PocketSlot {
    /// It holds `None` if no file is wanted.
    pocket: OnceLock<Option<Pocket>>,
    cache_bytes: usize,
    first_look: Once,
}

impl PocketSlot {
    pub fn empty(cache_bytes: usize) -> PocketSlot {
        PocketSlot { pocket: OnceLock::new(), cache_bytes, first_look: Once::new() }
    }

    /// One that stays without a file.
    pub fn closed() -> PocketSlot {
        PocketSlot { pocket: None.into(), ..PocketSlot::empty(0) }
    }

    #[cfg(feature = "cli")]
    pub fn with(file: crate::table::pocket::PocketFile, cache_bytes: usize) -> PocketSlot {
        PocketSlot { pocket: Some(Pocket::new(file, cache_bytes)).into(), ..PocketSlot::empty(0) }
    }

    /// The file, if one has been found.
    #[inline]
    pub fn opened(&self) -> Option<&Pocket> {
        self.pocket.get()?.as_ref()
    }

    /// The same for a caller that can do without it, so that `folder` is looked into only once.
    pub fn if_any(&self, folder: &Folder, game: Game) -> Option<&Pocket> {
        self.first_look.call_once(|| drop(self.open(folder, game)));
        self.opened()
    }

    /// The same, after a fresh look into `folder` if need be.
    pub fn open(&self, folder: &Folder, game: Game) -> Result<Option<&Pocket>, Error> {
        if self.pocket.get().is_none()
            && let Some(file) = folder.pocket(game)?
        {
            self.pocket.get_or_init(|| Some(Pocket::new(file, self.cache_bytes)));
        }
        Ok(self.opened())
    }
}
