//! Discharging one obligation. All that the proof asserts about the game is in this file.

use smallvec::SmallVec;

use super::ledger::{Ledger, Obligation, Role};
use super::{Unproved, preference};
use crate::game::{Material, Measure, Outcome, Plies, Position, Rules, Value};
use crate::probe::Tablebase;

/// The bound where it starts afresh, after a placement or removal, if there is no limit.
const UNBOUNDED: Plies = Plies(u16::MAX);

/// Whether so many men are left that a chain of bans makes a tight bound too costly to find.
pub(super) fn has_long_bans(rules: Rules, position: &Position) -> bool {
    rules.return_ban && position.material().totals().iter().sum::<u8>() > 10
}

/// What an obligation comes down to, one ply on.
pub(super) enum Step {
    /// It holds if all of these do, and so outright if there is none.
    All(Vec<Obligation>),
    /// It holds if one of these does. The most promising is the first.
    Any(Vec<Obligation>),
}

impl Step {
    /// Puts what remains to be shown into `ledger`, and calls `on_new` with all that is new there.
    pub fn enter(self, ledger: &mut Ledger, on_new: impl FnMut(Obligation)) {
        let needed = match &self {
            Step::All(all) => &all[..],
            Step::Any(any) if any.iter().any(|&one| ledger.implies(one)) => &[],
            Step::Any(any) => &any[..1],
        };
        needed.iter().copied().filter(|&one| ledger.add(one)).for_each(on_new);
    }
}

/// Reduces `obligation` to others with lower bounds, or in later stages.
pub(super) fn examine(
    rules: Rules,
    measure: Measure,
    values: &Tablebase,
    ledger: &Ledger,
    obligation: Obligation,
) -> Result<Step, Unproved> {
    let (position, bound) = (obligation.position(rules), obligation.bound);
    let mut after = SmallVec::<[_; 64]>::new();
    rules.for_each_turn(&position, |turn| after.push(position.play(turn)));
    let refuted = |reason| Unproved::Refuted { position: rules.position_text(&position), reason };
    let counts = position.material().swapped();
    let is_loose = measure == Measure::Depth && has_long_bans(rules, &position);
    let allowed = |next: &Position, left| match (next.material() != counts, measure) {
        (true, Measure::Dtz) => rules.quiet_limit(next.material()).unwrap_or(UNBOUNDED),
        (true, Measure::Depth) if is_loose => UNBOUNDED,
        _ => left,
    };
    let is_limited = rules.quiet_limit(counts).is_some();
    match (obligation.role, bound.0.checked_sub(1).map(Plies)) {
        (Role::Loser, _) if after.is_empty() => match rules.finished(&position) {
            Some(Value::LOST) => Ok(Step::All(Vec::new())),
            _ => Err(refuted("the game ends here in a draw".to_owned())),
        },
        (_, None) => Err(refuted("the game should be won by now, and is not".to_owned())),
        (Role::Loser, Some(left)) => Ok(Step::All(
            after
                .iter()
                // Under a limit these would be the greater part, once for each count of quiet plies.
                .filter(|next| !(is_limited && left > Plies(0) && wins_at_once(rules, next)))
                .map(|next| {
                    Obligation::new(rules, measure, next, Role::Winner, allowed(next, left))
                })
                .collect(),
        )),
        (Role::Winner, Some(left)) => {
            let step = choose(rules, measure, values, ledger, &after, |next| allowed(next, left))?;
            step.ok_or_else(|| {
                let how = match (measure, bound) {
                    (_, UNBOUNDED) => String::new(),
                    (Measure::Depth, _) => format!(" in {bound}"),
                    (Measure::Dtz, _) => format!(" with a dtz of at most {bound}"),
                };
                refuted(format!("the side to move should win{how}, and no turn does"))
            })
        }
    }
}

/// Whether the side to move can bring the other down to two men.
fn wins_at_once(rules: Rules, position: &Position) -> bool {
    let goes_on = |turn| if position.play(turn).material().is_lost() { Err(()) } else { Ok(()) };
    position.material().totals()[1] == Material::FEWEST
        && rules.try_each_removal(position, goes_on).is_err()
}

/// Picks among the positions `after` the winner's turns one that is lost within the plies `allowed`.
///
/// Any will do, so the choice is the one that keeps the proof small: a position that it has to walk
/// anyway, or else that of our [`preference`].
fn choose(
    rules: Rules,
    measure: Measure,
    values: &Tablebase,
    ledger: &Ledger,
    after: &[Position],
    allowed: impl Fn(&Position) -> Plies,
) -> Result<Option<Step>, Unproved> {
    let obligation = |next, bound| Obligation::new(rules, measure, next, Role::Loser, bound);
    // Most positions need no table. They are listed first, so that the look-ups can overlap.
    let enough: SmallVec<[_; 64]> = after.iter().map(|it| obligation(it, allowed(it))).collect();
    if after.iter().any(|it| it.material().is_lost()) || enough.iter().any(|&it| ledger.implies(it))
    {
        return Ok(Some(Step::All(Vec::new())));
    }
    // The value behind a ban takes a search, so those turns come last, the most promising first.
    let (mut candidates, mut to_search) = (Vec::<Obligation>::new(), Vec::new());
    let in_time = |next, value: Value| match value.outcome() {
        Outcome::Loss => match value.distance(measure) {
            Some(distance) => Ok(Some(distance).filter(|&it| it <= allowed(next))),
            None => Err(Unproved::NoDepths),
        },
        Outcome::Draw | Outcome::Win => Ok(None),
    };
    for (next, &loose) in after.iter().zip(&enough) {
        let unbanned = values.probe(&next.without_bans())?;
        match (rules.bans(next), in_time(next, unbanned)?) {
            // The loser's ban can only shorten the game, so the bound holds with it too.
            ([_, None], Some(bound)) => candidates.push(Obligation { bound, ..loose }),
            ([None, _], None) => {}
            (_, distance) => to_search.push((unbanned, distance, next)),
        }
    }
    to_search.sort_by_key(|&(unbanned, ..)| unbanned);
    let quickest = candidates.iter().map(|one| one.bound).min();
    for (_, distance, next) in to_search {
        if quickest.is_some_and(|quickest| distance.is_none_or(|it| it >= quickest)) {
            break;
        }
        let goal = Value::new(Outcome::Loss, measure, allowed(next));
        if let Some(distance) = in_time(next, values.bound(measure, next, goal)?)? {
            // A search with so loose a goal gives a bound that is no guide to the quickest win.
            if measure == Measure::Depth && allowed(next) == UNBOUNDED {
                return Ok(Some(Step::Any(vec![obligation(next, UNBOUNDED)])));
            }
            candidates.push(obligation(next, distance));
            break;
        }
    }
    preference::narrow(rules, measure, values, &mut candidates)?;
    Ok((!candidates.is_empty()).then_some(Step::Any(candidates)))
}
