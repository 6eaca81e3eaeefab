//! The computer's turn, and positions to practise.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{Answer, ApiError, Call};
use crate::game::{Outcome, Plies, Value};
use crate::play::{Exercise, Player, Traps};

pub(super) fn turn(call: Call) -> Result<Answer, ApiError> {
    let (tables, referee) = call.locate()?;
    let level = call.params.get("level")?.unwrap_or_default();
    let mut player = Player::new(level, call.seed()?);
    player.traps = Traps::new(!call.params.is_on("no-traps")?, call.params.is_on("swindle")?);
    if call.params.is_on("frugal")? && player.traps != Traps::Never {
        player.traps = Traps::Unread;
    }
    let chosen = player.choose(&tables, &referee)?;
    let chosen = chosen.ok_or_else(|| ApiError::bad_input("the game is over"))?;
    Ok(Answer::json(&json!({"move": tables.game().rules().board.move_name(chosen)})))
}

pub(super) fn practice(call: Call) -> Result<Answer, ApiError> {
    const USUAL_LENGTH: u16 = 5;
    let game = call.params.game()?;
    let plies = Plies(call.params.get("plies")?.unwrap_or(USUAL_LENGTH));
    if Value::decided_in(plies).outcome() != Outcome::Win {
        return Err(ApiError::bad_input(format!(
            "a win takes an odd number of plies, not {plies}"
        )));
    }
    let (tables, mut rng) = (call.library.tables(game), ChaCha8Rng::seed_from_u64(call.seed()?));
    let Exercise { position, turns, winning } = Exercise::find(&tables, plies, &mut rng)?;
    let mut fields = json!(tables.appraise(&position.into())?);
    fields["position"] = game.rules().position_text(&position).into();
    fields["side"] = position.side().name().into();
    fields["turns"] = turns.into();
    fields["winning"] = winning.into();
    Ok(Answer::json(&fields))
}
