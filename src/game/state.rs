//! Positions as players meet them, which may be in the middle of a turn.
//!
//! The tables know whole turns only. People, records and engines first close a mill and then choose
//! a man to remove, so between the two there is a [`State`] that owes a removal, and a [`Move`] may
//! be either half of a turn.

use crate::game::{Material, Point, PointSet, Position, Rules, Side, Slide, Turn, Value};

/// A position, and the removals that the side to move has yet to make in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    position: Position,
    /// If this is not 0, there is a man that may be removed.
    owed: u8,
}

/// A turn, or any stretch of one: `g7xf4`, `g7` or `xf4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The man that is placed or moved, as a turn without removals.
    step: Option<Turn>,
    removals: [Option<Point>; 3],
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    GameOver,
    /// The game is over, by a move limit of its rules.
    LimitReached,
    RemovalOwed(Side),
    NoRemovalOwed,
    HandEmpty(Side),
    StillPlacing(Side),
    Occupied(Point),
    NoMan(Side, Point),
    NotAdjacent(Point, Point),
    Protected(Point),
    /// By the return ban.
    Banned(Slide),
}

/// A state, with the counter that some formats keep beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub state: State,
    /// The number of the move, from 1; a move is a turn of each side.
    pub number: u32,
}

impl From<State> for Setup {
    fn from(state: State) -> Setup {
        Setup { state, number: 1 }
    }
}

impl From<Position> for Setup {
    fn from(position: Position) -> Setup {
        State::from(position).into()
    }
}

impl From<Position> for State {
    fn from(position: Position) -> State {
        State { position, owed: 0 }
    }
}

impl State {
    /// The state in which the side to move in `position` has brought its man and earned `owed`
    /// removals. If it can make none, its turn is over.
    pub fn after_step(rules: Rules, position: Position, owed: u8) -> State {
        let state = State { position, owed };
        let goes_on = position.material().totals()[1] >= Material::FEWEST;
        if goes_on && !state.removable(rules).is_empty() { state } else { position.passed().into() }
    }

    /// The men as they stand, with a mill that waits for its removal already on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The same after so many plies that neither placed a man nor removed one. A pending removal
    /// has started the count afresh.
    #[must_use]
    pub fn with_quiet_plies(self, quiet: u32) -> State {
        let quiet = if self.owed > 0 { 0 } else { quiet };
        State { position: self.position.with_quiet_plies(quiet), ..self }
    }

    /// The side that acts next.
    pub fn side(&self) -> Side {
        self.position.side()
    }

    /// The removals that have yet to be made, which is 0 between turns.
    pub fn owed(&self) -> u8 {
        self.owed
    }

    /// The men that may be removed now.
    pub fn removable(&self, rules: Rules) -> PointSet {
        let victims = self.position.men(!self.side());
        if self.owed > 0 { rules.removable(victims) } else { PointSet::EMPTY }
    }

    /// The value for the side to move if the game is over.
    pub fn finished(&self, rules: Rules) -> Option<Value> {
        if self.owed == 0 { rules.finished(&self.position) } else { None }
    }

    /// Every way to finish the turn, with the position that it leads to.
    pub fn moves(&self, rules: Rules) -> Vec<(Move, Position)> {
        if self.owed == 0 {
            let turns = rules.turns(&self.position).into_iter();
            return turns.map(|turn| (turn.into(), self.position.play(turn))).collect();
        }
        let mut moves: Vec<(Move, Position)> = Vec::new();
        for point in self.removable(rules).iter() {
            let next = self.without(rules, point);
            let rests = match next.owed {
                0 => vec![(Move::default(), next.position)],
                _ => next.moves(rules),
            };
            for (rest, after) in rests {
                if moves.iter().all(|&(_, known)| known != after) {
                    moves.extend(Move::removal(point).then(rest).map(|whole| (whole, after)));
                }
            }
        }
        moves
    }

    /// Every single act of the hand, a man placed, moved or removed, with the state after it.
    pub fn acts(&self, rules: Rules) -> Vec<(Move, State)> {
        let removals = self.removable(rules).iter().map(Move::removal);
        let acts = removals.chain(rules.steps(&self.position).map(Move::from));
        acts.filter_map(|act| Some((act, self.play(rules, act).ok()?))).collect()
    }

    /// The state after `played`, which need not finish the turn.
    pub fn play(&self, rules: Rules, played: Move) -> Result<State, Illegal> {
        if self.finished(rules).is_some() {
            let could_go_on = self.with_quiet_plies(0).finished(rules).is_none();
            return Err(if could_go_on { Illegal::LimitReached } else { Illegal::GameOver });
        }
        let stepped = played.step.map_or(Ok(*self), |step| self.step(rules, step))?;
        played.removals().try_fold(stepped, |state, point| state.remove(rules, point))
    }

    fn step(&self, rules: Rules, step: Turn) -> Result<State, Illegal> {
        let (position, side, to) = (&self.position, self.side(), step.to());
        if self.owed > 0 {
            return Err(Illegal::RemovalOwed(side));
        }
        if rules.steps(position).any(|legal| legal == step) {
            let earned = rules.removals_earned(position, step);
            let mut state = State::after_step(rules, position.play(step).passed(), earned);
            if state.owed > 0 {
                // The removal is as good as made.
                let way_back = Slide::of(step).map(Slide::back);
                state.position = state.position.with_quiet_plies(0).with_way_back(side, way_back);
            }
            return Ok(state);
        }
        if let Some(ban) = rules.ban(position, side).filter(|ban| ban.step() == step) {
            return Err(Illegal::Banned(ban));
        }
        Err(match step.from() {
            None if position.hand(side) == 0 => Illegal::HandEmpty(side),
            None => Illegal::Occupied(to),
            Some(from) if !position.men(side).contains(from) => Illegal::NoMan(side, from),
            Some(_) if rules.movement(position.material()).is_none() => Illegal::StillPlacing(side),
            Some(_) if position.occupied().contains(to) => Illegal::Occupied(to),
            Some(from) => Illegal::NotAdjacent(from, to),
        })
    }

    fn remove(&self, rules: Rules, point: Point) -> Result<State, Illegal> {
        if self.owed == 0 {
            Err(Illegal::NoRemovalOwed)
        } else if !self.position.men(!self.side()).contains(point) {
            Err(Illegal::NoMan(!self.side(), point))
        } else if !self.removable(rules).contains(point) {
            Err(Illegal::Protected(point))
        } else {
            Ok(self.without(rules, point))
        }
    }

    fn without(&self, rules: Rules, point: Point) -> State {
        State::after_step(rules, self.position.without_victim(point), self.owed - 1)
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Move {
        let mut removals = turn.removals();
        let step = Some(Turn::new(turn.from(), turn.to()));
        Move { step, removals: [(); 3].map(|()| removals.next()) }
    }
}

impl Move {
    /// The move that only removes the man on `point`.
    pub fn removal(point: Point) -> Move {
        Move { step: None, removals: [Some(point), None, None] }
    }

    /// The man that is placed or moved, as a turn without removals.
    pub fn step(self) -> Option<Turn> {
        self.step
    }

    /// The men removed, in order.
    pub fn removals(self) -> impl Iterator<Item = Point> {
        self.removals.into_iter().flatten()
    }

    /// This move and then `rest`, unless that is more than one turn can hold.
    pub fn then(mut self, rest: Move) -> Option<Move> {
        if rest.step.is_some() {
            return (self == Move::default()).then_some(rest);
        }
        for point in rest.removals() {
            *self.removals.iter_mut().find(|removal| removal.is_none())? = Some(point);
        }
        Some(self)
    }

    /// The step alone, or the first removal if there is no step.
    pub fn first_part(self) -> Move {
        let removal = self.removals().next().map(Move::removal);
        self.step.map(Move::from).or(removal).unwrap_or_default()
    }

    /// The same as a turn, if it has a step.
    pub fn turn(self) -> Option<Turn> {
        self.removals().try_fold(self.step?, Turn::removing)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::random;

    /// The positions that can be reached by trying every point for each removal.
    fn completions(rules: Rules, state: State) -> HashSet<Position> {
        if state.owed == 0 {
            return HashSet::from([state.position]);
        }
        let tries = rules.board.points().iter().map(|p| state.play(rules, Move::removal(p)));
        let found: HashSet<_> = tries.flatten().flat_map(|next| completions(rules, next)).collect();
        assert_eq!(found, state.moves(rules).into_iter().map(|(_, after)| after).collect());
        found
    }

    #[test]
    fn turns_made_in_parts_are_exactly_the_legal_turns() {
        let mut rng = random::seeded(11);
        for _ in 0..400 {
            let table = random::table(&mut rng);
            let (rules, position) = (table.rules(), random::position(&mut rng, table));
            let (state, points) = (State::from(position), rules.board.points().iter());
            let origins = points.clone().map(Some).chain([None]);
            let steps = origins.flat_map(|from| points.clone().map(move |to| Turn::new(from, to)));
            let stepped = steps.flat_map(|step| state.play(rules, step.into()));
            let reached: HashSet<_> = stepped.flat_map(|next| completions(rules, next)).collect();
            let moves = state.moves(rules);
            assert_eq!(reached, moves.iter().map(|&(_, after)| after).collect());
            for (whole, after) in moves {
                assert_eq!(state.play(rules, whole), Ok(after.into()));
            }
        }
    }
}
