//! Many games at a glance: a row for each game, and one for each player.

mod grid;
mod row;
mod tally;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::grid::Grid;
pub use self::row::GameRow;
use self::tally::{Standing, Tally};

/// As JSON it is what `review --summary --json` writes.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub games: Vec<GameRow>,
    /// In the order of their names. Those that differ only in letter case are one player's.
    pub players: Vec<Standing>,
}

impl Summary {
    pub fn new(games: Vec<GameRow>) -> Summary {
        let mut players = BTreeMap::new();
        for Standing { name, tally } in games.iter().flat_map(|game| [&game.white, &game.black]) {
            let new = || Standing { name: name.clone(), tally: Tally::default() };
            players.entry(name.to_lowercase()).or_insert_with(new).tally += tally;
        }
        Summary { games, players: players.into_values().collect() }
    }

    pub fn games_table(&self) -> Grid {
        Grid::of_games(&self.games)
    }

    pub fn players_table(&self) -> Grid {
        Grid::of_players(&self.players)
    }
}
