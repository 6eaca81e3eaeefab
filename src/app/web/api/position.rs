//! A position's value, its best line and its picture.

use axum::Json;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Serialize;
use serde_json::{Value as Object, json};

use super::{ApiError, Call};
use crate::game::Side;
use crate::play::{Diagram, analyse_with_traps};
use crate::probe::{Analysis, Line};
use crate::text::record::Note;

#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    analysis: Analysis,
    /// How the moves were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

pub(super) fn value(call: Call) -> Result<Json<Report>, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let (referee, notes) = call.params.read_moves(&tables)?;
    Ok(Json(Report { analysis: analyse_with_traps(&tables, &referee)?, notes }))
}

pub(super) fn line(call: Call) -> Result<Json<Line>, ApiError> {
    let (tables, referee) = call.locate()?;
    Ok(Json(tables.line(referee.state())?))
}

pub(super) fn setup(call: Call) -> Result<Json<Object>, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let text: String = call.params.get("position")?.unwrap_or_default();
    let fitted = tables.with_fitting_hands(&tables.game().parse_position(&text)?)?;
    Ok(Json(json!({
        "position": tables.game().rules().position_text(&fitted),
        "hands": {"white": fitted.hand(Side::White), "black": fitted.hand(Side::Black)},
        "side": fitted.side().name(),
    })))
}

pub(super) fn diagram(call: Call) -> Result<impl IntoResponse, ApiError> {
    let (tables, referee) = call.locate()?;
    let state = (call.params.get("empty")? != Some(true)).then_some(*referee.state());
    let diagram = Diagram::new(tables.game().rules(), state);
    Ok(([(CONTENT_TYPE, "image/svg+xml")], diagram.to_string()))
}
