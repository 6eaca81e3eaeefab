//! All that it takes to draw a position and to act on it, without knowing the rules.
//!
//! Unlike the other routes this one answers without tables, and then says what is missing.

use serde_json::{Value as Object, json};

use super::{Answer, ApiError, Call};
use crate::game::{Arrival, Board, Ending, Move, Score, Side, Value};
use crate::play::rank_draws;
use crate::probe::{Deadline, Ranking, Replies};

pub(super) fn describe(call: Call) -> Result<Answer, ApiError> {
    let (tables, referee) = call.locate()?;
    let (rules, state) = (tables.game().rules(), *referee.state());
    let (board, position) = (rules.board, state.position());
    let mut unknown = None;
    let value = tables.appraise(&state).map_err(|cause| unknown = Some(cause)).ok();
    let mut listed = |ranking: Ranking<Move>| {
        unknown = unknown.take().or(ranking.unguided);
        let known = ranking.known.into_iter();
        let known =
            known.map(|(played, value)| (played, tables.appraise_move(&state, played, value)));
        let all =
            known.chain(ranking.unknown.into_iter().map(|(played, cause)| (played, Err(cause))));
        let mut note = |cause| _ = unknown.get_or_insert(cause);
        Vec::from_iter(all.map(|(played, value)| (played, value.map_err(&mut note).ok())))
            .into_iter()
    };

    let with_traps = !call.params.is_on("frugal")?;
    let drawn = |played, value: Value| {
        let is_ranked = with_traps && value == Value::DRAW;
        Some(*state.play(rules, played).ok().filter(|_| is_ranked)?.position())
    };
    let mut turns = tables.rank_turns(&state);
    let replies = rank_draws(&tables, Deadline::NONE, &mut turns.known, |it| drawn(it.0, it.1));
    let first_draw =
        turns.known.first().and_then(|&(first, value)| drawn(first, value).and(Some(first)));
    let moves = Vec::from_iter(listed(turns).map(|(played, value)| {
        let after = value.and_then(|value| drawn(played, *value));
        let replies = after.and_then(|after| replies.get(&after).copied());
        let (notes, trap) = (state.explain(rules, played), replies.and_then(Replies::in_words));
        let fields = json!({"value": value, "notes": notes, "replies": replies, "trap": trap});
        action(board, played, fields)
    }));

    let flies = rules.movement(position.material()) == Some(Arrival::Fly);
    let steps = Vec::from_iter(listed(tables.rank_acts(&state)).map(|(played, value)| {
        let flies = flies && played.step().is_some_and(|step| step.from().is_some());
        action(board, played, json!({"value": value, "flies": flies}))
    }));

    let played = Vec::from_iter(referee.turns().iter().map(|played| {
        let before = played.before.state;
        let notes = before.explain(rules, played.turn);
        let (side, number) = (before.side().name(), played.before.number);
        action(board, played.turn, json!({"side": side, "number": number, "notes": notes}))
    }));
    let bans = Vec::from_iter([state.side(), !state.side()].into_iter().filter_map(|side| {
        let slide = rules.ban(position, side)?;
        let fields = json!({"side": side.name(), "reason": board.why_banned(slide)});
        Some(action(board, slide.step().into(), fields))
    }));
    let quiet = json!({
        "plies": position.quiet_plies(),
        "limit": referee.quiet_limit(position.material()),
        "by_rules": rules.quiet_limit(position.material()).is_some(),
    });
    let best = tables.timed_moves(&referee).ok().and_then(|moves| Some(moves.first()?.played));
    let men = |side| Vec::from_iter(position.men(side).iter().map(|p| board.point_name(p)));
    let mut fields = json!({
        "position": rules.state_text(&state),
        "fen": referee.fen(),
        "men": {"white": men(Side::White), "black": men(Side::Black)},
        "hands": {"white": position.hand(Side::White), "black": position.hand(Side::Black)},
        "side": state.side().name(),
        "number": referee.now().number,
        "removing": state.owed() > 0,
        "ending": referee.ending().filter(|_| referee.is_finished()).map(ending),
        "referee": referee.ending().filter(|_| !referee.is_finished()).map(ending),
        "quiet": quiet,
        "bans": bans,
        "value": value,
        "warning": tables.limit_warning(&referee).ok().flatten(),
        "hint": best.map(|best| board.move_name(first_draw.unwrap_or(best))),
        "unknown": unknown.map(ApiError::from),
        "played": played,
        "moves": moves,
        "steps": steps,
    });
    if !with_traps {
        fields["frugal"] = true.into();
    }
    if let Some(milestone) = value.and_then(|value| value.milestone(rules, &state)) {
        fields["milestone"] = milestone.into();
    }
    Ok(Answer::json(&fields))
}

fn ending(ending: Ending) -> Object {
    let winner = match ending.score() {
        Score::Won(side) => Some(side.name()),
        Score::Drawn => None,
    };
    json!({"winner": winner, "reason": ending.to_string()})
}

/// Adds to `fields` the name of a turn or a part of one, and the points that it touches.
fn action(board: Board, played: Move, mut fields: Object) -> Object {
    let name = |point| board.point_name(point);
    fields["move"] = board.move_name(played).into();
    fields["from"] = played.step().and_then(|step| step.from()).map(name).into();
    fields["to"] = played.step().map(|step| name(step.to())).into();
    fields["removes"] = played.removals().map(name).collect();
    fields
}
