//! What an opponent without tables is likely to play.
//!
//! The numbers are rounded from a fit of the choices of several searching engines in drawn positions
//! of `nine` (conditional logit). The dtz added nothing to that fit, so it plays no part.

use std::cmp::Reverse;

use super::meter::Meter;
use crate::game::{Arrival, Outcome, Position, Turn, Value};
use crate::play::search::{ANY, MAN, Score};
use crate::table::Error;

/// A probability.
pub(super) type Chance = f32;

/// The replies in one position.
#[derive(Debug)]
pub(super) struct Forecast {
    /// That he gives something away.
    pub error: Chance,
    /// The other replies, the likeliest first, with their shares of the rest.
    pub sound: Vec<(Turn, Chance)>,
}

/// A reply that looks worse than the best by more than this is no less likely for it.
const FAR_BEHIND: Score = 2 * MAN;

/// How much work a forecast gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Care {
    /// How far the search looks beyond a reply. Where men only slide, it can afford one ply more.
    plies: u8,
    /// Replies are not probed once they weigh less than this share of the sound ones.
    negligible: f32,
}

impl Care {
    /// For the replies to a turn at hand.
    pub const NOW: Care = Care { plies: 2, negligible: 0.05 };
    pub const LATER: Care = Care { plies: 1, ..Care::NOW };
    /// For a list of turns, which a server gives many times a second. Even the least likely error counts.
    pub const WHOLE: Care = Care { negligible: 0.0, ..Care::LATER };
}

impl Forecast {
    /// For the opponent, who is to move in `position`. We stand to get `outcome` if he is right.
    pub fn new(
        meter: &mut Meter,
        position: &Position,
        outcome: Outcome,
        care: Care,
    ) -> Result<Forecast, Error> {
        // He throws no win away whose end he can see.
        let distraction = match outcome {
            Outcome::Loss => meter.probe(position)?.map_or(0.0, obscurity),
            _ => 1.0,
        };
        let replies = by_appeal(meter, position, care);
        let mut unprobed: f32 = replies.iter().map(|&(_, appeal)| appeal).sum();
        let (mut wrong, mut right, mut sound) = (0.0, 0.0, Vec::new());
        for (turn, appeal) in replies {
            if unprobed.max(appeal) < care.negligible * right {
                break;
            }
            unprobed -= appeal;
            match meter.probe(&position.play(turn))? {
                Some(ours) if ours.outcome() > outcome => {
                    wrong += appeal * distraction * obscurity(ours)
                }
                Some(_) => {
                    right += appeal;
                    sound.push((turn, appeal));
                }
                None => right += appeal,
            }
        }
        sound.iter_mut().for_each(|(_, share)| *share /= right);
        Ok(Forecast { error: if wrong > 0.0 { wrong / (wrong + right) } else { 0.0 }, sound })
    }
}

/// Every turn, with a weight for how good it looks to a short search. The best is first, with 1.
fn by_appeal(meter: &mut Meter, position: &Position, care: Care) -> Vec<(Turn, f32)> {
    let (rules, material) = (meter.tables.game().rules(), position.material());
    let slides = |material| rules.arrivals(material).eq([Arrival::Slide]);
    let plies = care.plies + u8::from(slides(material) && slides(material.swapped()));
    let mut turns = rules.turns(position);
    turns.sort_by_cached_key(|&turn| meter.search.glance(&position.play(turn)));
    let mut best = ANY.start + FAR_BEHIND;
    let score = |turn| {
        let score = -meter.search.score(&position.play(turn), plies, ANY.start..FAR_BEHIND - best);
        best = best.max(score);
        (turn, score)
    };
    let mut scored = Vec::from_iter(turns.into_iter().map(score));
    scored.sort_by_key(|&(_, score)| Reverse(score));
    // A short search foretells a long one better while men are placed than once they slide.
    let steepness = if position.hand(position.side()) > 0 { 2.7 } else { 1.4 };
    let appeal = |score: Score| f32::from(1 + (best - score).min(FAR_BEHIND)).powf(-steepness);
    scored.into_iter().map(|(turn, score)| (turn, appeal(score))).collect()
}

/// How easily a result of this `value` is overlooked: 1 for a draw, in which there is nothing to see.
pub(super) fn obscurity(value: Value) -> f32 {
    match value.plies().map(|plies| f32::from(plies.0)) {
        Some(depth @ ..16.0) => depth / 2000.0,
        Some(depth) => (0.15 * (depth / 40.0).powf(1.7)).min(0.5),
        None if value == Value::DRAW => 1.0,
        None => 0.1,
    }
}
