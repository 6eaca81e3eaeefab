//! Discharging one obligation. All that the proof asserts about the game is in this file.

use super::Unproved;
use super::ledger::{Ledger, Obligation, Role};
use crate::game::{Measure, Outcome, Plies, Position, Rules, Value};
use crate::probe::Tablebase;

/// The bound after a placement or removal, where a dtz starts afresh, if there is no limit.
const UNBOUNDED: Plies = Plies(u16::MAX);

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
    let mut after = Vec::with_capacity(32);
    rules.for_each_turn(&position, |turn| after.push(position.play(turn)));
    let refuted = |reason| Unproved::Refuted { position: rules.position_text(&position), reason };
    let counts = position.material().swapped();
    let starts_afresh = |next: &Position| measure == Measure::Dtz && next.material() != counts;
    let allowed = |next: &Position, left| match starts_afresh(next) {
        true => rules.quiet_limit(next.material()).unwrap_or(UNBOUNDED),
        false => left,
    };
    match (obligation.role, bound.0.checked_sub(1).map(Plies)) {
        (Role::Loser, _) if after.is_empty() => match rules.finished(&position) {
            Some(Value::LOST) => Ok(Step::All(Vec::new())),
            _ => Err(refuted("the game ends here in a draw".to_owned())),
        },
        (_, None) => Err(refuted("the game should be won by now, and is not".to_owned())),
        (Role::Loser, Some(left)) => Ok(Step::All(
            after
                .iter()
                .map(|next| {
                    Obligation::new(rules, measure, next, Role::Winner, allowed(next, left))
                })
                .collect(),
        )),
        (Role::Winner, Some(left)) => {
            let step = choose(rules, measure, values, ledger, &after, |next| allowed(next, left))?;
            step.ok_or_else(|| {
                let how = match (measure, bound) {
                    (Measure::Depth, _) => format!(" in {bound}"),
                    (Measure::Dtz, UNBOUNDED) => String::new(),
                    (Measure::Dtz, _) => format!(" with a dtz of at most {bound}"),
                };
                refuted(format!("the side to move should win{how}, and no turn does"))
            })
        }
    }
}

/// Picks among the positions `after` the winner's turns one that is lost within the plies `allowed`.
///
/// Any will do, so the choice is the one that keeps the proof small: a position that it has to walk
/// anyway, or else the quickest win, with the fewest men.
fn choose(
    rules: Rules,
    measure: Measure,
    values: &Tablebase,
    ledger: &Ledger,
    after: &[Position],
    allowed: impl Fn(&Position) -> Plies,
) -> Result<Option<Step>, Unproved> {
    /// More would seldom be taken up by the rest of a batch, and would slow the one thread that looks.
    const MOST_CANDIDATES: usize = 4;
    let nothing_more = Ok(Some(Step::All(Vec::new())));
    if after.iter().any(|next| next.material().is_lost()) {
        return nothing_more;
    }
    // The value behind a ban takes a search, so those turns come last, and the first that is as
    // good as it could be will do.
    let (mut candidates, mut turns) = (Vec::<Obligation>::new(), Vec::with_capacity(after.len()));
    for next in after {
        turns.push((rules.bans(next) != [None; 2], values.probe(&next.without_bans())?, next));
    }
    turns.sort_by_key(|&(has_ban, at_best, _)| has_ban.then_some(at_best));
    for (_, at_best, next) in turns {
        let is_matched = || candidates.iter().any(|it| Some(it.bound) <= at_best.distance(measure));
        let is_loss = at_best.outcome() == Outcome::Loss;
        let is_in_time = is_loss && at_best.distance(measure) <= Some(allowed(next));
        let value = match rules.bans(next).map(|ban| ban.is_some()) {
            [false, false] => at_best,
            // The loser's ban can only shorten the game, so the bound holds without a search.
            [true, false] if is_in_time => at_best,
            // A search that promises nothing is worth it only if the loser's ban is the last hope.
            [may_help, _]
                if (!is_in_time || is_matched()) && !(may_help && candidates.is_empty()) =>
            {
                continue;
            }
            _ => values.probe(next)?,
        };
        if value.outcome() != Outcome::Loss {
            continue;
        }
        let distance = value.distance(measure).ok_or(Unproved::NoDepths)?;
        if distance <= allowed(next) {
            let candidate = Obligation::new(rules, measure, next, Role::Loser, distance);
            if ledger.implies(candidate) {
                return nothing_more;
            }
            candidates.push(candidate);
        }
    }
    candidates.sort_unstable_by_key(|one| {
        // A dtz says little about the length of a win, and the number of men more.
        let stage_first = (measure == Measure::Dtz).then_some(one.stage);
        (stage_first, one.bound, one.stage, one.key.order())
    });
    candidates.truncate(MOST_CANDIDATES);
    Ok((!candidates.is_empty()).then_some(Step::Any(candidates)))
}
