//! What all requests share: the folder, and what has been learnt about the games asked for.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use axum::http::StatusCode;
use quick_cache::sync::Cache;

use super::error::ApiError;
use crate::build::solve::Method;
use crate::build::store::{self, Estimate, Holding, Resources, Schedule};
use crate::game::{Game, TableId};
use crate::probe::Tablebase;
use crate::table::{Folder, solve_command};

/// How many games stay open. Each has a cache of its own, and there are thousands of rule sets.
const OPEN_GAMES: usize = 4;
/// How many estimates are remembered.
const ESTIMATES: usize = 256;
/// The most positions in a game that a request may have solved.
const SMALL_GAME: u64 = 100_000_000;

/// The tables in a folder, of any game.
pub(crate) struct Library {
    folder: Folder,
    cache_bytes: usize,
    read_only: bool,
    /// The one used last comes last.
    open: Mutex<Vec<Arc<Tablebase>>>,
    estimates: Cache<Game, Estimate>,
    solving: Mutex<()>,
}

impl Library {
    /// Each open game keeps up to `cache_bytes` of unpacked frames.
    pub fn new(folder: Folder, cache_bytes: usize, read_only: bool) -> Library {
        let (open, solving) = Default::default();
        Library { folder, cache_bytes, read_only, open, estimates: Cache::new(ESTIMATES), solving }
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    pub(super) fn tables(&self, game: Game) -> Arc<Tablebase> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let tables = match open.iter().position(|tables| tables.game() == game) {
            Some(place) => open.remove(place),
            None => Arc::new(Tablebase::in_folder(self.folder.clone(), game, self.cache_bytes)),
        };
        if open.len() == OPEN_GAMES {
            open.remove(0);
        }
        open.push(Arc::clone(&tables));
        tables
    }

    /// What it takes to solve `game` from nothing on this machine.
    pub(super) fn cost(&self, game: Game) -> Estimate {
        let Ok(estimate) = self.estimates.get_or_insert_with(&game, || {
            let schedule = Schedule::from_nothing(Holding::whole(game));
            let resources = Resources::of(&self.folder, None);
            Ok::<_, Infallible>(Estimate::of(&schedule, Method::default(), &resources))
        });
        estimate
    }

    /// The command that solves `game` into this folder.
    pub(super) fn command(&self, game: Game) -> String {
        let start = TableId::new(game.rules(), game.start().material());
        solve_command(game, self.folder.root(), start)
    }

    /// Why no request may have `game` solved, if none may.
    ///
    /// The whole game counts, and not what is left of it, or small steps would add up to a large one.
    pub(super) fn objection(&self, game: Game) -> Option<String> {
        if self.read_only {
            Some("this server is read-only".to_owned())
        } else if self.folder.root().is_file() {
            Some("this server reads a pocket file, and has no folder to solve into".to_owned())
        } else {
            let large = self.cost(game).positions > SMALL_GAME;
            large.then(|| format!("{game} is too large to solve on request"))
        }
    }

    /// Solves a small game, unless another is being solved.
    pub(super) fn solve(&self, game: Game) -> Result<(), ApiError> {
        if let Some(objection) = self.objection(game) {
            let refusal = ApiError::new(StatusCode::FORBIDDEN, objection);
            return Err(refusal.with_command(self.command(game)));
        }
        let alone = self.solving.try_lock();
        if matches!(alone, Err(TryLockError::WouldBlock)) {
            return Err(ApiError::new(StatusCode::CONFLICT, "another game is being solved"));
        }
        let solved = store::solve(self.folder.root(), game);
        // Tables without depths may have been replaced, in any game that shares them.
        self.open.lock().unwrap_or_else(PoisonError::into_inner).clear();
        Ok(solved?)
    }
}
