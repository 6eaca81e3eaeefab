//! The chance of an error over the next turns: an expectimax that goes deepest along likely replies.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::forecast::{Care, Chance, Forecast, obscurity};
use super::meter::{Effort, Meter};
use crate::game::bitwise::{Bitwise, joined};
use crate::game::{Outcome, Position, Referee, Turn};
use crate::probe::{Deadline, Key, Tablebase};
use crate::table::Error;

/// The work for one turn.
const EFFORT: Effort = 3_000_000;

/// What a chance is worth if it comes a turn later.
const PATIENCE: f32 = 0.9;

/// How many of our own turns are followed further, beyond the first.
const WIDTH: usize = 2;

/// How far a line is followed. Each reply takes its share of it and each turn of ours a half, and
/// the line ends below 1.
type Reach = f32;

/// Why a plan stops short.
enum Stop {
    Spent,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Planner<'a> {
    meter: Meter<'a>,
    referee: &'a Referee,
    /// What we get if nobody errs.
    outcome: Outcome,
    deadline: Deadline,
    /// How often each position has arisen in the game, as far as it can come back.
    seen: FxHashMap<Position, usize>,
    forecasts: FxHashMap<Key, Rc<Forecast>>,
    /// Our turns that keep the outcome.
    options: FxHashMap<Key, Rc<[Turn]>>,
}

impl<'a> Planner<'a> {
    pub fn new(
        tables: &'a Tablebase,
        referee: &'a Referee,
        outcome: Outcome,
        deadline: Deadline,
    ) -> Planner<'a> {
        let mut seen = FxHashMap::default();
        for state in referee.repeatable() {
            *seen.entry(*state.position()).or_default() += 1;
        }
        let (forecasts, options) = Default::default();
        Planner { meter: Meter::new(tables), referee, outcome, deadline, seen, forecasts, options }
    }

    /// The place of the most dangerous of `choices`: the positions after our turns, each with a
    /// factor for its chance. Each round looks further along fewer of them, until the effort is spent.
    pub fn choose(&mut self, choices: &[(Position, f32)]) -> Result<usize, Error> {
        let mut ranked = Vec::from_iter(0..choices.len());
        let widths = [usize::MAX, 9, 6].into_iter().chain([3; 12]);
        let reaches = [0.0].into_iter().chain((0..).map(|round| 3_f32.powi(round)));
        for (width, reach) in widths.zip(reaches) {
            let mut round = Vec::new();
            for &place in ranked.iter().take(width) {
                let (after, factor) = &choices[place];
                let chance = match reach {
                    _ if self.deadline.has_passed() => Err(Stop::Spent),
                    0.0 => Ok(self.at_first_sight(after)?),
                    _ => self.after_turn(after, reach),
                };
                match chance {
                    Ok(chance) => round.push((place, chance * factor)),
                    Err(Stop::Spent) => break,
                    Err(Stop::Failed(error)) => return Err(error),
                }
            }
            // The favourite comes first in a round, so a part of one can overrule the last.
            let is_whole = round.len() == ranked.len().min(width);
            round.sort_by(|a, b| b.1.total_cmp(&a.1));
            if !round.is_empty() {
                ranked = round.into_iter().map(|(place, _)| place).collect();
            }
            if !is_whole {
                break;
            }
        }
        Ok(ranked[0])
    }

    /// The chance in the position `after` one of the turns at hand, over the next reply alone. It
    /// is worked out however much effort has been spent.
    fn at_first_sight(&mut self, after: &Position) -> Result<Chance, Error> {
        let forecast = self.forecast(after, Care::NOW)?;
        let later = self.promise(after)?;
        Ok(self.freshness(after) * either(forecast.error, later))
    }

    /// The chance in a position in which the opponent is to move.
    fn after_turn(&mut self, position: &Position, reach: Reach) -> Result<Chance, Stop> {
        if self.meter.step() > EFFORT || self.deadline.has_passed() {
            return Err(Stop::Spent);
        }
        let freshness = self.freshness(position);
        if freshness == 0.0 {
            return Ok(0.0);
        }
        let forecast = self.forecast(position, Care::LATER)?;
        // The replies that are followed stand in for the unlikely ones.
        let is_likely = |&(place, &(_, share)): &(usize, &(Turn, Chance))| {
            reach >= 1.0 && (place == 0 || (share >= 0.05 && share * reach >= 0.3))
        };
        let (mut sum, mut followed) = (0.0, 0.0);
        for (_, &(reply, share)) in forecast.sound.iter().enumerate().take_while(is_likely) {
            sum += share * self.after_reply(&position.play(reply), reach * share / 2.0)?;
            followed += share;
        }
        let later =
            if followed > 0.0 { PATIENCE * sum / followed } else { self.promise(position)? };
        Ok(freshness * either(forecast.error, later))
    }

    /// The chance in a position in which we are to move.
    fn after_reply(&mut self, position: &Position, reach: Reach) -> Result<Chance, Stop> {
        let mut ranked = Vec::new();
        for &turn in self.options(position)?.iter() {
            let after = position.play(turn);
            ranked.push((self.after_turn(&after, 0.0)?, after));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best: Chance = 0.0;
        for &(at_sight, after) in ranked.iter().take(WIDTH) {
            best = best.max(if reach < 1.0 { at_sight } else { self.after_turn(&after, reach)? });
        }
        Ok(self.freshness(position) * best)
    }

    /// A guess at the chance that is left beyond the next reply in `position`. Men and room to move
    /// make traps, and the move limit ends them. While men are placed, one that is given up is often
    /// the bait, so a lead counts for less.
    fn promise(&mut self, position: &Position) -> Result<Chance, Error> {
        let (board, material) = (self.meter.tables.game().rules().board, position.material());
        let [his_men, men] = material.totals().map(f32::from);
        let [his_room, room] =
            Bitwise::new(board).slides(joined(position.arrangement())).map(f32::from);
        let [per_man, per_slide] = if material.hands[0] > 0 { [0.1, 0.04] } else { [0.4, 0.08] };
        let lead = per_man * (men - his_men) + per_slide * (room - his_room);
        let odds = 0.18 * (lead + 0.04 * (men + his_men - 16.0)).exp();
        let chance = odds / (1.0 + odds);
        Ok(match self.outcome {
            Outcome::Loss => chance * self.meter.probe(position)?.map_or(0.0, obscurity),
            _ => {
                chance * self.plies_left(position).map_or(1.0, |left| (left as f32 / 40.0).min(1.0))
            }
        })
    }

    /// What is left of a chance in a position that ends the game, or that he has already mastered.
    /// A loser has nothing against either.
    fn freshness(&self, position: &Position) -> f32 {
        match self.seen.get(position) {
            _ if self.outcome == Outcome::Loss => 1.0,
            _ if self.plies_left(position) == Some(0) => 0.0,
            None => 1.0,
            Some(1) => 0.5,
            Some(_) => 0.0,
        }
    }

    fn plies_left(&self, position: &Position) -> Option<u32> {
        Some(self.referee.quiet_limit(position.material())?.saturating_sub(position.quiet_plies()))
    }

    fn forecast(&mut self, position: &Position, care: Care) -> Result<Rc<Forecast>, Error> {
        let key = Key::of(self.meter.tables.game().rules(), position);
        if let Some(known) = self.forecasts.get(&key) {
            return Ok(known.clone());
        }
        let forecast = Rc::new(Forecast::new(&mut self.meter, position, self.outcome, care)?);
        self.forecasts.insert(key, forecast.clone());
        Ok(forecast)
    }

    fn options(&mut self, position: &Position) -> Result<Rc<[Turn]>, Error> {
        let rules = self.meter.tables.game().rules();
        let key = Key::of(rules, position);
        if let Some(known) = self.options.get(&key) {
            return Ok(known.clone());
        }
        let mut options = Vec::new();
        for turn in rules.turns(position) {
            let theirs = self.meter.probe(&position.play(turn))?;
            options.extend(theirs.filter(|it| !it.outcome() == self.outcome).map(|_| turn));
        }
        Ok(self.options.entry(key).or_insert(options.into()).clone())
    }
}

/// The chance of one thing, or else of another.
fn either(first: Chance, second: Chance) -> Chance {
    first + (1.0 - first) * second
}
