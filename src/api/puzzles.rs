//! Sheets of puzzles.

use super::{Answer, ApiError, Call, Form};
use crate::game::Plies;
use crate::play::{Recipe, Sheet, Slips};

pub(super) fn from_tables(call: Call) -> Result<Answer, ApiError> {
    let (tables, usual) = (call.library.tables(call.params.game()?), Recipe::default());
    let plies = call.params.get("plies")?.map(|plies| Plies(plies)..=Plies(plies));
    let recipe = Recipe { plies: plies.unwrap_or(usual.plies), seed: call.seed()?, ..usual };
    Ok(Answer::new(Form::Sheet, Sheet::new(tables.game(), recipe.puzzles(&tables)?)))
}

pub(super) fn from_slips(call: Call) -> Result<Answer, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let mut slips = Slips::new(call.params.get::<String>("player")?.as_deref());
    for game in call.review_each(|_, game| game)? {
        slips.add(&tables, &game.record, &game.review)?;
    }
    let puzzles = slips.puzzles(None, Recipe::default().count, call.seed()?)?;
    Ok(Answer::new(Form::Sheet, Sheet::new(tables.game(), puzzles)))
}
