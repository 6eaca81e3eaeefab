//! The equation that each position's value must satisfy.

use super::Fault;
use crate::game::{Measure, Position, TableId, Value};
use crate::table::Error;

/// Checks that `stored` is the value that the turns of `position` imply, by `probe`.
#[inline]
pub(super) fn check(
    table: TableId,
    position: &Position,
    stored: Value,
    probe: impl Fn(&Position) -> Result<Value, Error>,
) -> Result<(), Fault> {
    let implied = implied(table, position, probe)?;
    if agree(stored, implied) {
        return Ok(());
    }
    let position = table.rules().position_text(position);
    Err(Fault::Value { table, position, stored, implied })
}

/// Whether two values are the same, as far as both tell.
#[inline]
pub(super) fn agree(a: Value, b: Value) -> bool {
    let agree_in =
        |measure| a.distance(measure).zip(b.distance(measure)).is_none_or(|(a, b)| a == b);
    a.outcome() == b.outcome() && Measure::ALL.into_iter().all(agree_in)
}

/// Whether `value` is a draw or has its distance in `measure`.
#[inline]
pub(super) fn is_exact(measure: Measure, value: Value) -> bool {
    value == Value::DRAW || value.distance(measure).is_some()
}

/// The value of the best turn, with no distance if some turn's is unknown.
#[inline]
fn implied(
    table: TableId,
    position: &Position,
    probe: impl Fn(&Position) -> Result<Value, Error>,
) -> Result<Value, Error> {
    let (rules, measure) = (table.rules(), table.measure());
    let (mut best, mut exact, mut failure) = (None, true, None);
    rules.for_each_turn(position, |turn| match probe(&position.play(turn)) {
        Ok(next) => {
            let value = next.before(measure, turn);
            exact &= is_exact(measure, value);
            best = best.max(Some(value));
        }
        Err(error) => failure = Some(error),
    });
    match (failure, best) {
        (Some(error), _) => Err(error),
        (None, None) => Ok(rules.finished(position).expect("it has no turn")),
        (None, Some(best)) => Ok(if exact { best } else { Value::without_depth(best.outcome()) }),
    }
}
