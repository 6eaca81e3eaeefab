//! A game, or a part of one, as something that a folder can be asked to hold.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::build::solve::Plan;
use crate::game::{Catalog, Game, Measure, TableId};
use crate::table::Folder;

/// How much of a game is wanted. Those that cover more tables come later in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The tables with empty hands and at most so many men a side.
    Endgames(u8),
    /// All tables, but of the large ones only the statistics.
    Opening,
    Whole,
}

/// A game, or a part of one, that a folder holds or is to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Holding {
    pub game: Game,
    pub scope: Scope,
    pub measure: Measure,
}

impl Holding {
    /// The most men on the board in a table that [`Scope::Opening`] keeps.
    const OPENING_MEN: u8 = 8;

    pub fn whole(game: Game) -> Holding {
        Holding::up_to(game, None)
    }

    /// The endgames of `game` with at most `max_men` a side, or the whole game for `None`.
    pub fn up_to(game: Game, max_men: Option<u8>) -> Holding {
        let scope = max_men.map_or(Scope::Whole, Scope::Endgames);
        Holding { game, scope, measure: game.rules().measures()[0] }
    }

    /// The same part of the game in the tables of `measure`, if the game has such.
    pub fn measured(self, measure: Measure) -> Holding {
        let measures = self.game.rules().measures();
        Holding { measure: if measures.contains(&measure) { measure } else { measures[0] }, ..self }
    }

    pub fn is_quick(self) -> bool {
        self.measure == Measure::Dtz
    }

    pub fn max_men(self) -> Option<u8> {
        match self.scope {
            Scope::Endgames(most) => Some(most),
            Scope::Opening | Scope::Whole => None,
        }
    }

    /// The tables that have to be solved.
    pub fn tables(self) -> Vec<TableId> {
        let tables = Catalog::new(self.game).tables_up_to(self.max_men());
        tables.into_iter().flat_map(|table| table.measured(self.measure).layers()).collect()
    }

    /// Those, and the tables of bans that solving them makes and deletes again.
    pub fn files(self) -> Vec<TableId> {
        match self.game.rules().return_ban {
            true => Plan::new(self.tables()).tables(),
            false => self.tables(),
        }
    }

    /// Whether the values of `table`, one of [`Holding::files`], stay once all are solved.
    pub fn keeps(self, table: TableId) -> bool {
        let [mover, opponent] = table.material().men;
        let is_small = mover + opponent <= Holding::OPENING_MEN;
        table.banned().is_none() && (self.scope != Scope::Opening || is_small)
    }

    /// Whether the two have one record between them, as a whole game and its opening do.
    pub(super) fn replaces(self, other: Holding) -> bool {
        self.in_full() == other.in_full()
    }

    /// The same with all of its tables kept.
    pub(super) fn in_full(self) -> Holding {
        Holding::up_to(self.game, self.max_men()).measured(self.measure)
    }

    /// The same as the tables in `folder` suggest it: an opening, if any of them was deleted.
    pub fn as_kept_in(self, folder: &Folder) -> Holding {
        let is_deleted = |table| matches!(folder.header(table), Ok(Some(it)) if !it.has_values());
        let is_opening = self.scope == Scope::Whole && self.tables().into_iter().any(is_deleted);
        Holding { scope: if is_opening { Scope::Opening } else { self.scope }, ..self }
    }

    /// The same in the kind of which `folder` has more tables, or in full ones if it has as many.
    pub fn as_measured_in(self, folder: &Folder) -> Holding {
        let absent = |holding: &Holding| {
            holding.tables().into_iter().filter(|&table| !folder.path(table).exists()).count()
        };
        let kinds = Measure::ALL.map(|measure| self.measured(measure));
        kinds.into_iter().min_by_key(absent).unwrap_or(self)
    }
}

/// It is written as the arguments of `merels solve`, such as `twelve --keep opening`.
impl fmt::Display for Holding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = match self.scope {
            Scope::Endgames(most) => &format!(" --max-men {most}"),
            Scope::Opening => " --keep opening",
            Scope::Whole => "",
        };
        let quick = if self.measure != self.game.rules().measures()[0] { " --quick" } else { "" };
        f.pad(&format!("{}{scope}{quick}", self.game))
    }
}
