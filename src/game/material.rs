//! How many men each player has.

use std::fmt;

/// The counts that select a table: men on the board and in hand, the mover's first.
///
/// It is written as the four numbers with dashes, such as `5-6-3-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// Men on the board: the mover's, then the opponent's.
    pub men: [u8; 2],
    /// Men in hand: the mover's, then the opponent's.
    pub hands: [u8; 2],
}

impl Material {
    /// The fewest men, board and hand together, with which a player is still in the game.
    pub(crate) const FEWEST: u8 = 3;

    /// Each player's men, board and hand together.
    #[inline]
    pub(crate) fn totals(self) -> [u8; 2] {
        [0, 1].map(|player| self.men[player].saturating_add(self.hands[player]))
    }

    /// The same men with the other player to move.
    #[inline]
    pub(crate) fn swapped(self) -> Material {
        Material { men: [self.men[1], self.men[0]], hands: [self.hands[1], self.hands[0]] }
    }

    /// Whether the mover has too few men to go on. No table holds such positions.
    #[inline]
    pub(crate) fn is_lost(self) -> bool {
        self.totals()[0] < Material::FEWEST
    }

    /// Whether the mover is ahead: in men, or with equal men in those still to be placed. No turn
    /// from here puts the opponent ahead, so a packed game can do without these tables.
    pub(crate) fn is_ahead(self) -> bool {
        let [mover, opponent] = self.totals();
        (mover, self.hands[0]) > (opponent, self.hands[1])
    }

    /// Whether all men have been placed.
    pub(crate) fn hands_are_empty(self) -> bool {
        self.hands == [0, 0]
    }

    /// Whether these are the counts of an endgame with at most `most` men a side.
    pub(crate) fn is_within(self, most: u8) -> bool {
        self.hands_are_empty() && self.men.iter().all(|&men| men <= most)
    }

    /// Whether all men have been placed and either side is down to three, as the endgame limit asks.
    #[inline]
    pub(crate) fn is_endgame(self) -> bool {
        self.hands_are_empty() && self.men.contains(&Material::FEWEST)
    }

    /// The counts after the mover brings a man by `arrival` and removes `removed` men.
    pub(crate) fn after(self, arrival: Arrival, removed: u8) -> Material {
        let placed = u8::from(arrival == Arrival::Place);
        Material {
            men: [self.men[1] - removed, self.men[0] + placed],
            hands: [self.hands[1], self.hands[0] - placed],
        }
    }
}

/// How a man comes to a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// From the hand.
    Place,
    /// From an adjacent point.
    Slide,
    /// From any point.
    Fly,
}

impl Arrival {
    /// Whether arriving so and removing so many men starts the count of quiet plies afresh.
    pub fn resets(self, removed: u8) -> bool {
        self == Arrival::Place || removed > 0
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Material { men: [a, b], hands: [c, d] } = self;
        f.pad(&format!("{a}-{b}-{c}-{d}"))
    }
}
