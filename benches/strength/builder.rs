//! An opponent that thinks otherwise than the perfect level supposes, and that had no part in its
//! tuning. It looks 6 plies ahead and on through removals, and goes by mills and blocked men.

use std::cmp::Reverse;

use merels::{Outcome, PointSet, Position, Rules, Side, Turn};
use rand::prelude::*;

type Score = i32;

const PLIES: i8 = 6;
const WON: Score = 10_000;

/// One of the turns that score best.
pub fn choose(rules: Rules, position: &Position, rng: &mut impl Rng) -> Option<Turn> {
    let mut turns = rules.turns(position);
    turns.shuffle(rng);
    let (mut best, mut floor) = (None, -2 * WON);
    for turn in turns {
        let score = -search(rules, &position.play(turn), PLIES - 1, [-2 * WON, -floor]);
        if score > floor {
            (best, floor) = (Some(turn), score);
        }
    }
    best
}

fn search(rules: Rules, position: &Position, plies: i8, [mut floor, ceiling]: [Score; 2]) -> Score {
    if let Some(value) = rules.finished(position) {
        return if value.outcome() == Outcome::Draw { 0 } else { -WON - Score::from(plies) };
    }
    if plies <= 0 {
        floor = floor.max(lead(rules, position));
        if floor >= ceiling || plies <= -2 {
            return floor;
        }
    }
    let mut turns = rules.turns(position);
    turns.retain(|turn| plies > 0 || turn.removals().next().is_some());
    if plies > 1 {
        turns.sort_by_cached_key(|&turn| Reverse(-lead(rules, &position.play(turn))));
    }
    for turn in turns {
        floor = floor.max(-search(rules, &position.play(turn), plies - 1, [-ceiling, -floor]));
        if floor >= ceiling {
            break;
        }
    }
    floor
}

fn lead(rules: Rules, position: &Position) -> Score {
    let worth = |side: Side| {
        let (men, empty) = (position.men(side), rules.board.points() - position.occupied());
        let line = |&line: &PointSet| match ((line & men).len(), (line & empty).len()) {
            (3, _) => 8,
            (2, 1) => 5,
            _ => 0,
        };
        let blocked = men.iter().filter(|&man| (rules.board.neighbours(man) & empty).is_empty());
        30 * Score::from(men.len() + position.hand(side))
            + rules.board.lines().iter().map(line).sum::<Score>()
            - 6 * blocked.count() as Score
    };
    worth(position.side()) - worth(!position.side())
}
