//! The values that no file holds: those of a table that was left out, and those under the return ban.
//!
//! Each is the best of its turns. A ban lapses within two plies, but one of those may start another,
//! and so on for as long as there are men to remove. So this is an alpha-beta search, which remembers
//! its bounds. The tables give the first of them, since a ban only ever harms its player.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::game::{Measure, Position, Rules, Slide, Value};
use crate::table::Error;

/// Whether a look-up may come to a table that was left out. Directly after one, it is a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LeftOut {
    Searched,
    Refused,
}

/// One search, which has the value of any position without a ban from `unbanned`.
pub(super) struct Search<'a> {
    rules: Rules,
    measure: Measure,
    unbanned: &'a dyn Fn(&Position, LeftOut) -> Result<Value, Error>,
    known: FxHashMap<(Position, [Option<Slide>; 2], u32), Bounds>,
}

/// What is known of a value.
#[derive(Clone, Copy, Default)]
struct Bounds {
    floor: Option<Value>,
    ceiling: Option<Value>,
}

/// The values that the turns so far have made it needless to know exactly. They are tests and not
/// numbers, as a dtz cannot be carried forward over a removal.
#[derive(Clone, Copy)]
struct Window<'w> {
    /// The mover had a way to as much before.
    is_too_low: &'w dyn Fn(Value) -> bool,
    /// The opponent had a way to allow no more.
    is_too_high: &'w dyn Fn(Value) -> bool,
}

impl Window<'_> {
    const OPEN: Window<'static> = Window { is_too_low: &|_| false, is_too_high: &|_| false };
}

impl<'a> Search<'a> {
    pub fn new(
        rules: Rules,
        measure: Measure,
        unbanned: &'a dyn Fn(&Position, LeftOut) -> Result<Value, Error>,
    ) -> Search<'a> {
        Search { rules, measure, unbanned, known: FxHashMap::default() }
    }

    /// The value of a position without a ban, in a table that was left out.
    pub fn left_out(&mut self, position: &Position) -> Result<Value, Error> {
        self.best_turn(position, None, Window::OPEN, LeftOut::Refused)
    }

    /// The value of a position in which either player is under a ban.
    pub fn banned(&mut self, position: &Position) -> Result<Value, Error> {
        self.within(position, None, Window::OPEN)
    }

    /// A bound on that value which shows whether it is above `goal`.
    #[cfg(feature = "cli")]
    pub fn beside(&mut self, position: &Position, goal: Value) -> Result<Value, Error> {
        let window = Window { is_too_low: &|it| it <= goal, is_too_high: &|it| it > goal };
        self.within(position, None, window)
    }

    /// The value if that lies in `window`, and otherwise a bound which shows that it does not.
    /// `probed` is the value without the bans, if the caller has it.
    fn within(
        &mut self,
        position: &Position,
        probed: Option<Value>,
        window: Window,
    ) -> Result<Value, Error> {
        let key @ (_, bans, _) = (*position, self.rules.bans(position), position.quiet_plies());
        let probe = || (self.unbanned)(&position.without_bans(), LeftOut::Searched);
        let unbanned = || probed.map_or_else(probe, Ok).map(Some);
        let mut bounds = match (self.known.get(&key), bans) {
            (Some(&known), _) => known,
            (None, [_, None]) => Bounds { floor: None, ceiling: unbanned()? },
            (None, [None, _]) => Bounds { floor: unbanned()?, ceiling: None },
            (None, _) => Bounds::default(),
        };
        let floor =
            bounds.floor.filter(|&it| bounds.ceiling == Some(it) || (window.is_too_high)(it));
        if let Some(enough) = floor.or(bounds.ceiling.filter(|&it| (window.is_too_low)(it))) {
            return Ok(enough);
        }
        let value = self.best_turn(position, bounds.ceiling, window, LeftOut::Searched)?;
        if !(window.is_too_low)(value) {
            bounds.floor = Some(value);
        }
        if !(window.is_too_high)(value) {
            bounds.ceiling = Some(value);
        }
        self.known.insert(key, bounds);
        Ok(value)
    }

    /// As [`Search::within`], from the turns, of which none is better than `ceiling`. It has no
    /// distance if it rests on a value that has none.
    fn best_turn(
        &mut self,
        position: &Position,
        ceiling: Option<Value>,
        window: Window,
        left_out: LeftOut,
    ) -> Result<Value, Error> {
        let measure = self.measure;
        let has_distance = |value: Value| value == Value::DRAW || value.distance(measure).is_some();
        let will_do = |best: Option<Value>| {
            best.is_some_and(|best| {
                ceiling.is_some_and(|it| best >= it) || (window.is_too_high)(best)
            })
        };
        let (mut best, mut is_exact) = (None, ceiling.is_none_or(has_distance));
        // A removal is the likeliest to do, and then the many other turns need no probe.
        let mut kinds: [SmallVec<[_; 64]>; 2] = Default::default();
        self.rules.for_each_turn(position, |turn| {
            kinds[usize::from(turn.removals().next().is_none())].push(turn);
        });
        let mut banning = SmallVec::<[_; 32]>::new();
        for turn in kinds.into_iter().flatten() {
            let next = position.play(turn);
            if will_do(best) {
                break;
            } else if self.rules.bans(&next) != [None; 2] {
                banning.push((Value::DRAW, turn));
            } else {
                let value = (self.unbanned)(&next, left_out)?.before(measure, turn);
                (best, is_exact) = (best.max(Some(value)), is_exact && has_distance(value));
            }
        }
        // What a turn would be worth without bans is a good guess.
        for (probed, turn) in banning.iter_mut().filter(|_| !will_do(best)) {
            *probed = (self.unbanned)(&position.play(*turn).without_bans(), left_out)?;
        }
        banning.sort_by_key(|&(probed, turn)| Reverse(probed.before(measure, turn)));
        for (probed, turn) in banning {
            if will_do(best) {
                break;
            }
            let worth = |next: Value| next.before(measure, turn);
            let is_too_high = |next| Some(worth(next)) <= best || (window.is_too_low)(worth(next));
            let is_too_low = |next| (window.is_too_high)(worth(next));
            let reply = Window { is_too_low: &is_too_low, is_too_high: &is_too_high };
            let value = worth(self.within(&position.play(turn), Some(probed), reply)?);
            (best, is_exact) = (best.max(Some(value)), is_exact && has_distance(value));
        }
        let best = best.or_else(|| self.rules.finished(position)).expect("it has no turn");
        Ok(if is_exact { best } else { Value::without_depth(best.outcome()) })
    }
}
