//! Sheets of puzzles.

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;

use super::{ApiError, Call};
use crate::game::Plies;
use crate::play::{Recipe, Sheet, Slips};

pub(super) fn from_tables(call: Call) -> Result<impl IntoResponse, ApiError> {
    let (tables, usual) = (call.library.tables(call.params.game()?), Recipe::default());
    let plies = call.params.get("plies")?.map(|plies| Plies(plies)..=Plies(plies));
    let recipe = Recipe { plies: plies.unwrap_or(usual.plies), seed: call.seed()?, ..usual };
    Ok(download(&Sheet::new(tables.game(), recipe.puzzles(&tables)?)))
}

pub(super) fn from_slips(call: Call) -> Result<impl IntoResponse, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let mut slips = Slips::new(call.params.get::<String>("player")?.as_deref());
    for game in call.review_each(|_, game| game)? {
        slips.add(&tables, &game.record, &game.review)?;
    }
    let puzzles = slips.puzzles(None, Recipe::default().count, call.seed()?)?;
    Ok(download(&Sheet::new(tables.game(), puzzles)))
}

/// A sheet has its style in it, which a page of this server may not have. So it is a file to save.
fn download(sheet: &Sheet) -> impl IntoResponse + use<> {
    let kind = (CONTENT_TYPE, "text/html; charset=utf-8");
    ([kind, (CONTENT_DISPOSITION, "attachment; filename=puzzles.html")], sheet.to_string())
}
