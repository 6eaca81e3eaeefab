//! What all requests share: where each game is, and the games that are open.

use std::sync::{Arc, Mutex, PoisonError};

use crate::game::Game;
use crate::probe::Tablebase;
use crate::table::Folder;

/// How many games stay open. Each has a cache of its own, and there are thousands of rule sets.
const OPEN_GAMES: usize = 4;

/// The tables of any game.
pub struct Library {
    folders: Box<dyn Fn(Game) -> Folder + Send + Sync>,
    cache_bytes: usize,
    /// The one used last comes last.
    open: Mutex<Vec<Arc<Tablebase>>>,
}

impl Library {
    /// `folders` tells where a game is. Each open one keeps up to `cache_bytes` of unpacked values.
    pub fn new(
        folders: impl Fn(Game) -> Folder + Send + Sync + 'static,
        cache_bytes: usize,
    ) -> Library {
        Library { folders: Box::new(folders), cache_bytes, open: Mutex::default() }
    }

    pub fn tables(&self, game: Game) -> Arc<Tablebase> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let tables = match open.iter().position(|tables| tables.game() == game) {
            Some(place) => open.remove(place),
            None => Arc::new(Tablebase::in_folder((self.folders)(game), game, self.cache_bytes)),
        };
        if open.len() == OPEN_GAMES {
            open.remove(0);
        }
        open.push(Arc::clone(&tables));
        tables
    }

    /// The same for a short look, which closes no game that somebody is playing.
    pub fn glimpse(&self, game: Game) -> Tablebase {
        Tablebase::in_folder((self.folders)(game), game, 1 << 20)
    }

    /// Makes every game look for its tables anew.
    pub fn close_all(&self) {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}
