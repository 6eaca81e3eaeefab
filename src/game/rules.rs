//! The rule options, and what they allow given only the counts of men.

use std::num::{NonZeroU8, NonZeroU16};

use super::{Arrival, Board, Material, Measure, Plies};

/// A board and the options that decide which turns are legal on it.
///
/// How many men the players start with is not a rule but part of a [`Game`](super::Game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The board.
    pub board: Board,
    /// Whether a player with exactly three men may move to any empty point.
    pub flying: bool,
    /// Which men a mill may remove.
    pub capture: Capture,
    /// How many men a turn removes when it closes several mills.
    pub double_mill: DoubleMill,
    /// What a full board means for the player to move.
    pub full_board: FullBoard,
    /// Whether a player may move while men are still in hand.
    pub lasker: bool,
    /// Whether three men fly only once none of them is in hand. It matters only with `lasker`.
    pub late_flying: bool,
    /// Whether a man that has slid out of a mill, closed another and removed a man may not slide
    /// straight back into a mill.
    pub return_ban: bool,
    /// The game is drawn after this many plies in a row without a placement or a removal.
    pub move_limit: Option<NonZeroU16>,
    /// The same, but only while both hands are empty and either side has three men.
    pub endgame_limit: Option<NonZeroU8>,
}

/// Which men a mill may remove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Capture {
    /// A man outside a mill; any man if all stand in mills.
    #[default]
    OutsideMillsFirst,
    /// A man outside a mill; none if all stand in mills.
    OutsideMillsOnly,
    /// Any man.
    Any,
}

/// How many men a turn removes when it closes several mills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DoubleMill {
    /// One man.
    #[default]
    One,
    /// One man for each mill, each judged on the board as it then stands.
    Each,
}

/// What a full board means for the player to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// The game is drawn.
    #[default]
    Draw,
    /// The player is blocked, and loses.
    Loss,
}

impl Rules {
    /// The usual rules on `board`.
    pub const fn standard(board: Board) -> Rules {
        Rules {
            board,
            flying: true,
            capture: Capture::OutsideMillsFirst,
            double_mill: DoubleMill::One,
            full_board: FullBoard::Draw,
            lasker: false,
            late_flying: false,
            return_ban: false,
            move_limit: None,
            endgame_limit: None,
        }
    }

    /// The quiet plies in a row that draw a game with these counts: the lower of the two limits.
    #[inline]
    pub(crate) fn quiet_limit(self, material: Material) -> Option<Plies> {
        let endgame = self.endgame_limit.filter(|_| material.is_endgame()).map(NonZeroU16::from);
        self.move_limit.into_iter().chain(endgame).min().map(|limit| Plies(limit.get()))
    }

    /// The kinds of table that a game can have, the best first. Depths under a move limit would
    /// take every table anew for each count of quiet plies.
    pub(crate) fn measures(self) -> &'static [Measure] {
        if self.move_limit.is_some() { &[Measure::Dtz] } else { &Measure::ALL }
    }

    /// Whether and how the mover may move a man that is on the board.
    #[inline]
    pub(crate) fn movement(self, material: Material) -> Option<Arrival> {
        let may_move = material.men[0] > 0 && (self.lasker || material.hands[0] == 0);
        let has_to_wait = self.late_flying && material.hands[0] > 0;
        let flies = self.flying && material.totals()[0] == Material::FEWEST && !has_to_wait;
        may_move.then_some(if flies { Arrival::Fly } else { Arrival::Slide })
    }

    /// The ways in which the mover may bring a man to a point.
    pub(crate) fn arrivals(self, material: Material) -> impl Iterator<Item = Arrival> {
        let place = (material.hands[0] > 0).then_some(Arrival::Place);
        place.into_iter().chain(self.movement(material))
    }

    /// The most men that one turn can remove, judged by the counts alone.
    pub(crate) fn most_removals(self, material: Material, arrival: Arrival) -> u8 {
        let mills = match self.double_mill {
            DoubleMill::One => 1,
            DoubleMill::Each => {
                let placed = u8::from(arrival == Arrival::Place);
                // A man that moves is a flyer with one mill at most, or has left one of the lines.
                let lines = if self.board == Board::Diagonal { 2 } else { 1 } + placed;
                let other_men = material.men[0] + placed - 1;
                lines.min(other_men / 2).max(1)
            }
        };
        mills.min(material.men[1]).min(material.totals()[1] + 1 - Material::FEWEST)
    }

    /// Each way of arriving with each number of removals, those with more removals first.
    pub(crate) fn kinds_of_turn(self, material: Material) -> impl Iterator<Item = (Arrival, u8)> {
        self.arrivals(material).flat_map(move |arrival| {
            (0..=self.most_removals(material, arrival)).rev().map(move |removed| (arrival, removed))
        })
    }

    /// The counts that can follow one turn, those with more removals first.
    pub(crate) fn successors(self, material: Material) -> impl Iterator<Item = Material> {
        self.kinds_of_turn(material).map(move |(arrival, removed)| material.after(arrival, removed))
    }

    /// These rules, with each option that can no longer matter from `material` on at its default.
    pub(crate) fn relevant_to(self, material: Material) -> Rules {
        let totals = material.totals();
        let mut rules = self;
        rules.lasker &= !material.hands_are_empty();
        rules.late_flying &= rules.lasker && rules.flying;
        if totals[0] + totals[1] < self.board.points().len() {
            rules.full_board = FullBoard::default();
        }
        // Of three men, either all stand in a mill or none does.
        if self.capture == Capture::Any && totals == [Material::FEWEST; 2] {
            rules.capture = Capture::default();
        }
        // Two mills take five men, and a second removal needs an opponent who survives the first.
        let can_remove_two = |player: usize| {
            (material.hands[player] > 0 || self.board == Board::Diagonal)
                && totals[player] >= 5
                && totals[1 - player] > Material::FEWEST
        };
        rules.return_ban &= totals.iter().any(|&men| men >= Rules::FEWEST_FOR_BAN);
        // Two removals on the way here leave bans that one cannot, and the solver must know of them.
        if !can_remove_two(0) && !can_remove_two(1) && !rules.return_ban {
            rules.double_mill = DoubleMill::default();
        }
        match self.move_limit.zip(self.endgame_limit) {
            Some((always, endgame)) if always <= endgame.into() => rules.endgame_limit = None,
            Some(_) if material.is_endgame() => rules.move_limit = None,
            _ => {}
        }
        rules
    }
}
