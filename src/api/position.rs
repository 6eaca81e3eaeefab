//! A position's value, its best line and its picture.

use serde::Serialize;
use serde_json::json;

use super::{Answer, ApiError, Call, Form};
use crate::game::Side;
use crate::play::{Diagram, analyse_with_traps};
use crate::probe::{Analysis, Tablebase};
use crate::text::record::Note;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    analysis: Analysis,
    /// How the moves were read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

pub(super) fn value(call: Call) -> Result<Answer, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let (referee, notes) = call.params.read_moves(&tables)?;
    let analyse =
        if call.params.is_on("frugal")? { Tablebase::analyse } else { analyse_with_traps };
    Ok(Answer::json(&Report { analysis: analyse(&tables, &referee)?, notes }))
}

pub(super) fn line(call: Call) -> Result<Answer, ApiError> {
    let (tables, referee) = call.locate()?;
    Ok(Answer::json(&tables.line(referee.state())?))
}

pub(super) fn setup(call: Call) -> Result<Answer, ApiError> {
    let tables = call.library.tables(call.params.game()?);
    let text: String = call.params.get("position")?.unwrap_or_default();
    let fitted = tables.with_fitting_hands(&tables.game().parse_position(&text)?)?;
    Ok(Answer::json(&json!({
        "position": tables.game().rules().position_text(&fitted),
        "hands": {"white": fitted.hand(Side::White), "black": fitted.hand(Side::Black)},
        "side": fitted.side().name(),
    })))
}

pub(super) fn diagram(call: Call) -> Result<Answer, ApiError> {
    let (tables, referee) = call.locate()?;
    let state = (!call.params.is_on("empty")?).then_some(*referee.state());
    let diagram = Diagram::new(tables.game().rules(), state);
    Ok(Answer::new(Form::Svg, diagram))
}
