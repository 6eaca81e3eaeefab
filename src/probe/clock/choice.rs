//! Choosing among the tables of a folder those that know the most of a referee's limits.

use std::path::Path;

use crate::game::{Game, Limits, State};
use crate::probe::Tablebase;
use crate::table::Error;

/// The tables of a game with the referee's move limits as rules, with one of them, and with neither.
#[derive(Debug)]
pub struct TableChoice {
    /// The most exact first.
    all: Vec<Tablebase>,
    /// The place of those whose errors count if none will do.
    named: usize,
}

impl TableChoice {
    /// The tables that can serve `game` under `limits`. Nothing is read yet.
    pub fn open(folder: &Path, game: Game, limits: Limits) -> TableChoice {
        let mut all: Vec<Tablebase> = Vec::new();
        let [no_general, no_endgame] =
            [Limits { quiet: None, ..limits }, Limits { endgame_quiet: None, ..limits }];
        let limited = [limits, no_general, no_endgame].map(|limits| limits.as_rules_of(game));
        for game in limited.into_iter().chain([game]) {
            all.retain(|earlier| earlier.game() != game);
            all.push(Tablebase::open(folder, game));
        }
        TableChoice { named: all.len() - 1, all }
    }

    /// The same, but if no tables will do, the errors ask for those of `game`.
    #[must_use]
    pub fn naming(self, game: Game) -> TableChoice {
        let named = self.all.iter().position(|tables| tables.game() == game);
        TableChoice { named: named.unwrap_or(self.named), ..self }
    }

    /// The tables to ask for if the folder has none.
    pub fn named(&self) -> &Tablebase {
        &self.all[self.named]
    }

    /// The most exact tables of which the folder has all that `state` and its turns need. One that
    /// is damaged is not passed over.
    pub fn for_state(&self, state: &State) -> &Tablebase {
        // A pending removal has no table of its own, and its ends may need none.
        let position = if state.owed() > 0 { state.position().passed() } else { *state.position() };
        let is_held = |tables: &&Tablebase| {
            let answer = tables.probe(&position).and_then(|_| tables.moves(state));
            !matches!(answer, Err(Error::Missing { .. }))
        };
        self.all.iter().find(is_held).unwrap_or(self.named())
    }
}
