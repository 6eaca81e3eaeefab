//! Which of the winner's sufficient turns leaves the least to prove. The proof's truth rests on none
//! of this.

use super::ledger::Obligation;
use crate::game::{Measure, Plies, Rules};
use crate::probe::Tablebase;
use crate::table::Error;

/// More would seldom be taken up by the rest of a batch, and would slow the one thread that looks.
const MOST_CANDIDATES: usize = 4;

/// From this depth on so much lies behind a choice that it pays to probe the replies.
const DEEP: Plies = Plies(9);

/// Keeps the most promising of the loser's obligations in `candidates`, the best first.
pub(super) fn narrow(
    rules: Rules,
    measure: Measure,
    values: &Tablebase,
    candidates: &mut Vec<Obligation>,
) -> Result<(), Error> {
    let quickest = candidates.iter().map(|one| one.bound).min().unwrap_or(DEEP);
    match measure {
        // A dtz says little about the length of a win, and the number of men more.
        Measure::Dtz => candidates.sort_by_key(|one| (one.stage, one.bound, one.key.order())),
        Measure::Depth => {
            // Beside the quickest wins, a deep choice has those that take a turn longer.
            let slack = if quickest >= DEEP { 2 } else { 0 };
            candidates.retain(|one| one.bound.0 - quickest.0 <= slack);
            if candidates.len() > 1 {
                candidates.sort_by_cached_key(|&one| {
                    (one.bound, looseness(rules, one), one.stage, one.key.order())
                });
            }
        }
    }
    candidates.truncate(MOST_CANDIDATES);
    if measure == Measure::Depth && quickest >= DEEP && candidates.len() > 1 {
        let mut best = (0, f64::INFINITY);
        for (place, &one) in candidates.iter().enumerate() {
            let size = size_behind(rules, values, one, best.1)?;
            if size < best.1 {
                best = (place, size);
            }
        }
        candidates[..=best.0].rotate_right(1);
    }
    Ok(())
}

/// Less if the loser has few replies. Less too if the winner's men have many neighbours: any fixed
/// liking makes different games run together.
fn looseness(rules: Rules, obligation: Obligation) -> i32 {
    let (position, mut replies) = (obligation.position(rules), 0);
    rules.for_each_turn(&position, |_| replies += 1);
    let men = position.arrangement().opponent.iter();
    replies - men.map(|man| i32::from(rules.board.neighbours(man).len())).sum::<i32>()
}

/// A guess at the size of the proof, which doubles with each ply that a reply holds out. The count
/// stops at `enough`.
fn size_behind(
    rules: Rules,
    values: &Tablebase,
    obligation: Obligation,
    enough: f64,
) -> Result<f64, Error> {
    let (position, mut size) = (obligation.position(rules), 0.0);
    for reply in rules.turns(&position) {
        let plies = values.probe(&position.play(reply).without_bans())?.plies();
        size += 2_f64.powi(plies.unwrap_or(obligation.bound).0.into());
        if size >= enough {
            break;
        }
    }
    Ok(size)
}
