//! The start of each solved game, from its tables or else from its published manifest.

use std::sync::LazyLock;

use serde_json::{Value as Object, json};

use super::catalog::known;
use crate::api::Library;
use crate::api::game::named;
use crate::check::claim::draw::FullBoards;
use crate::check::manifest;
use crate::check::manifest::published::Published;
use crate::game::Game;
use crate::table::Error;

/// How the board of Twelve Men's Morris can fill without a mill, which takes no table to find.
static FILLING: LazyLock<Object> = LazyLock::new(|| {
    let board = Game::TWELVE.rules().board;
    let boards = FullBoards::of(board);
    let turns = boards.game(Game::TWELVE).into_iter().flatten();
    let moves: Object = turns.map(|turn| board.turn_name(turn)).collect();
    json!({"count": boards.count, "up_to_symmetry": boards.up_to_symmetry, "moves": moves})
});

/// All that `/api/results` says, where the games `held` may have tables.
pub(in crate::app) fn results(library: &Library, held: &[Game]) -> Object {
    let games: Vec<Game> = Published::all().iter().map(|published| published.game).collect();
    let (mut results, mut problems) = (Vec::new(), Vec::new());
    for game in known(&games, held) {
        let published = Published::all().iter().find(|published| published.game == game);
        let tables = library.glimpse(game);
        let (source, (start, first_moves)) = match manifest::openings(&tables) {
            Ok(openings) => ("tables", openings),
            Err(error) => {
                if !matches!(error, Error::Missing { .. }) {
                    problems.push(error.to_string());
                }
                let Some(Published { start, first_moves, .. }) = published else { continue };
                ("manifest", (start.clone(), first_moves.clone()))
            }
        };
        let line = published.and_then(|published| published.line.as_deref());
        let fields =
            json!({"source": source, "start": start, "first_moves": first_moves, "line": line});
        results.push(named(game, fields));
    }
    json!({"results": results, "full_boards": *FILLING, "problems": problems})
}
