//! What only a server can do for a game: tell what it costs to solve, and solve it.

use std::convert::Infallible;
use std::sync::{Mutex, TryLockError};

use quick_cache::sync::Cache;
use serde_json::{Value as Object, json};

use crate::api::{self, ApiError, Library, StatusCode};
use crate::build::solve::Method;
use crate::build::store::{self, Estimate, Holding, Resources, Schedule};
use crate::game::{Game, TableId};
use crate::table::{Error, Folder, solve_command};

/// How many estimates are remembered.
const ESTIMATES: usize = 256;
/// The most positions in a game that a request may have solved.
const SMALL_GAME: u64 = 100_000_000;

/// A folder of tables that is being served.
pub(crate) struct Workshop {
    pub(super) library: Library,
    folder: Folder,
    read_only: bool,
    estimates: Cache<Game, Estimate>,
    solving: Mutex<()>,
}

impl Workshop {
    /// Each open game keeps up to `cache_bytes` of unpacked frames.
    pub fn new(folder: Folder, cache_bytes: usize, read_only: bool) -> Workshop {
        let (shared, estimates) = (folder.clone(), Cache::new(ESTIMATES));
        let library = Library::new(move |_| shared.clone(), cache_bytes);
        Workshop { library, folder, read_only, estimates, solving: Mutex::default() }
    }

    /// The games that the folder has a record or a pocket file of.
    pub(super) fn held_games(&self) -> Result<Vec<Game>, Error> {
        let recorded = Holding::all(&self.folder)?.into_iter().map(|holding| holding.game);
        let pockets = self.folder.pockets()?.into_iter().flatten();
        Ok(recorded.chain(pockets.map(|file| file.extent().game)).collect())
    }

    /// All that `/api/game` says.
    pub(super) fn describe(&self, game: Game) -> Object {
        let (mut fields, estimate) = (api::game::describe(&self.library, game), self.cost(game));
        fields["cost"] = json!({
            "positions": estimate.positions,
            "memory_bytes": estimate.memory,
            "disk_bytes": estimate.disk.lasting,
            "seconds": estimate.time.as_secs_f64(),
        });
        fields["solvable"] = self.objection(game).is_none().into();
        fields["command"] = self.command(game).into();
        fields
    }

    /// What it takes to solve `game` from nothing on this machine.
    fn cost(&self, game: Game) -> Estimate {
        let Ok(estimate) = self.estimates.get_or_insert_with(&game, || {
            let schedule = Schedule::from_nothing(Holding::whole(game));
            let resources = Resources::of(&self.folder, None);
            Ok::<_, Infallible>(Estimate::of(&schedule, Method::default(), &resources))
        });
        estimate
    }

    /// The command that solves `game` into this folder.
    fn command(&self, game: Game) -> String {
        let start = TableId::new(game.rules(), game.start().material());
        solve_command(game, self.folder.root(), start)
    }

    /// Why no request may have `game` solved, if none may.
    ///
    /// The whole game counts, and not what is left of it, or small steps would add up to a large one.
    fn objection(&self, game: Game) -> Option<String> {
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
        self.library.close_all();
        solved.map_err(|error| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error))
    }
}
