//! A game: its names, its board, and how far the tables hold it.

use serde_json::{Value as Object, json};

use super::{Answer, ApiError, Call, Library, Params};
use crate::game::{Catalog, Game, Measure, RuleOption, TableId};
use crate::play::Layout;
use crate::table::{Content, Header};

pub(super) fn one(call: Call) -> Result<Answer, ApiError> {
    Ok(Answer::json(&describe(call.library, call.params.game()?)))
}

/// Adds the names of `game` to `fields`.
pub fn named(game: Game, mut fields: Object) -> Object {
    fields["game"] = game.to_string().into();
    fields["name"] = game.nearest_named().0.into();
    fields["title"] = title(game).into();
    fields["query"] = json!(Params::naming(game));
    fields
}

/// A table that cannot be read counts as unsolved here. Asking for a position names the fault.
pub fn describe(library: &Library, game: Game) -> Object {
    let (tablebase, tables) = (library.glimpse(game), Catalog::new(game).tables());
    let folder = tablebase.folder();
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
        "start": tablebase.appraise(&game.start().into()).ok(),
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
