//! The games: which there are, what they cost, and how far the folder holds them.

use std::collections::HashSet;

use axum::Json;
use serde_json::{Value as Object, json};

use super::{ApiError, Call, Library, Params};
use crate::build::store::Holding;
use crate::game::{Catalog, Game, Measure, RuleOption, TableId};
use crate::play::{Layout, Level};
use crate::probe::Tablebase;
use crate::table::{Content, Error, Folder, Header};

/// The `first` games, the named ones, and those that the folder has a record or a pocket file of,
/// each once.
pub(super) fn known_games(first: &[Game], folder: &Folder) -> Result<Vec<Game>, Error> {
    let held = Holding::all(folder)?.into_iter().map(|holding| holding.game);
    let held = held.chain(folder.pockets()?.into_iter().flatten().map(|file| file.extent().game));
    let all = first.iter().copied().chain(Game::NAMED.map(|(_, game)| game)).chain(held);
    let mut seen = HashSet::new();
    Ok(all.filter(|&game| seen.insert(game)).collect())
}

pub(super) fn all(call: Call) -> Result<Json<Object>, ApiError> {
    let games = known_games(&[], call.library.folder())?;
    let games: Object = games.into_iter().map(|game| entry(&call.library, game)).collect();
    let levels = Level::ALL.map(|(level, name, about)| {
        json!({"name": name, "about": about, "reads_tables": level.reads_tables()})
    });
    let menu = |o: &RuleOption| json!({"name": o.name, "label": o.label, "choices": o.choices});
    let options: Object = RuleOption::ALL.iter().map(menu).collect();
    Ok(Json(json!({"games": games, "levels": levels, "options": options})))
}

pub(super) fn one(call: Call) -> Result<Json<Object>, ApiError> {
    Ok(Json(entry(&call.library, call.params.game()?)))
}

pub(super) fn solve(call: Call) -> Result<Json<Object>, ApiError> {
    call.library.solve(call.params.game()?)?;
    one(call)
}

/// Adds the names of `game` to `fields`.
pub(super) fn named(game: Game, mut fields: Object) -> Object {
    fields["game"] = game.to_string().into();
    fields["name"] = game.nearest_named().0.into();
    fields["title"] = title(game).into();
    fields["query"] = json!(Params::naming(game));
    fields
}

/// A table that cannot be read counts as unsolved here. Asking for a position names the fault.
fn entry(library: &Library, game: Game) -> Object {
    let (folder, estimate) = (library.folder(), library.cost(game));
    let tables = Catalog::new(game).tables();
    let best_kind = |table: &TableId| {
        let headers = Measure::ALL.map(|measure| folder.header(table.measured(measure)).ok()?);
        let solved = headers.into_iter().flatten().filter(Header::has_values);
        solved.min_by_key(|header| header.content() == Content::Results)
    };
    let solved: Vec<_> = tables.iter().filter_map(best_kind).collect();
    let pocket = folder.pocket(game).ok().flatten();
    let is_in_pocket = |counts| pocket.as_ref().is_some_and(|file| file.table(counts).is_some());
    let is_unsolved =
        |counts| solved.iter().all(|header: &Header| header.table.material() != counts);
    let counts = tables.iter().map(|table| table.material());
    let in_pocket = counts.filter(|&counts| is_in_pocket(counts) && is_unsolved(counts)).count();
    let rules = RuleOption::ALL.iter().map(|option| (option.name, option.word(game.rules())));
    let mut fields = json!({
        "men": game.men(),
        "rules": rules.collect::<Object>(),
        "layout": Layout::of(game.rules().board),
        "tables": tables.len(),
        "solved_tables": solved.len() + in_pocket,
        "results_only": in_pocket > 0 || solved.iter().any(|header| header.content() == Content::Results),
        // A tablebase of its own, so that a listing closes no game that somebody is playing.
        "start": Tablebase::with_cache(folder.root(), game, 0).appraise(&game.start().into()).ok(),
        "cost": {
            "positions": estimate.positions,
            "memory_bytes": estimate.memory,
            "disk_bytes": estimate.disk.lasting,
            "seconds": estimate.time.as_secs_f64(),
        },
        "solvable": library.objection(game).is_none(),
        "command": library.command(game),
    });
    if solved.iter().any(|header| header.has_distances(Measure::Dtz)) {
        fields["quick"] = true.into();
    }
    if in_pocket > 0 {
        fields["pocket"] = true.into();
    }
    named(game, fields)
}

/// Such as `Nine Men’s Morris (9 v 8 men, no flying)`.
fn title(game: Game) -> String {
    let (name, named) = game.nearest_named();
    let kind = match named {
        Game::MORABARABA => "",
        Game::LASKER => " Morris",
        _ => " Men’s Morris",
    };
    let title = format!("{}{}{kind}", name[..1].to_uppercase(), &name[1..]);
    let phrase = |(parameter, value): (&str, String)| match parameter {
        "game" => None,
        "men" => Some(format!("{} men", value.replace(',', " v "))),
        "lasker" => Some("place or move".to_owned()),
        _ if value == "true" => Some(parameter.replace('-', " ")),
        _ => Some(format!("{parameter}: {value}").replace('-', " ")),
    };
    match &Params::naming(game).into_iter().filter_map(phrase).collect::<Vec<_>>()[..] {
        [] => title,
        phrases => format!("{title} ({})", phrases.join(", ")),
    }
}
