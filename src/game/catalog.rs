//! The tables that a game needs.

use std::collections::HashSet;

use super::{Game, InvalidPosition, Material, Position, State, TableId};

/// The tables of one game: all whose counts follow from the start, whatever the geometry.
#[derive(Clone, Debug)]
pub struct Catalog {
    game: Game,
    /// The counts of the tables, and those at which the game has just been lost.
    materials: HashSet<Material>,
}

impl Catalog {
    /// Follows the counts from the start of `game`.
    pub fn new(game: Game) -> Catalog {
        let mut materials = HashSet::new();
        let mut waiting = vec![game.start().material()];
        while let Some(material) = waiting.pop() {
            if materials.insert(material) && !material.is_lost() {
                waiting.extend(game.rules().successors(material));
            }
        }
        Catalog { game, materials }
    }

    /// The game that the tables are of.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The tables of positions with no quiet ply played and no ban, in the order of their counts.
    pub fn tables(&self) -> Vec<TableId> {
        let live = self.materials.iter().filter(|material| !material.is_lost());
        let mut tables: Vec<_> = live.map(|&m| TableId::new(self.game.rules(), m)).collect();
        tables.sort_by_key(|table| table.material());
        tables
    }

    /// The tables of an endgame database with at most `max_men` a side, or all for `None`.
    pub fn tables_up_to(&self, max_men: Option<u8>) -> Vec<TableId> {
        let mut tables = self.tables();
        if let Some(most) = max_men {
            tables.retain(|table| table.material().is_within(most));
        }
        tables
    }

    /// Checks that `position` is on this game's board and has counts that the game can reach.
    pub fn check(&self, position: &Position) -> Result<(), InvalidPosition> {
        if !self.game.rules().board.points().contains_all(position.occupied()) {
            Err(InvalidPosition::OffBoard)
        } else if !self.materials.contains(&position.material()) {
            let (material, side) = (position.material(), position.side());
            Err(InvalidPosition::Counts { game: self.game, material, side })
        } else {
            Ok(())
        }
    }

    /// The same for a `state`, in which a removal may be pending.
    pub fn check_state(&self, state: &State) -> Result<(), InvalidPosition> {
        if state.owed() == 0 {
            return self.check(state.position());
        }
        self.check(&state.position().passed())?;
        state.moves(self.game.rules()).iter().try_for_each(|(_, after)| self.check(after))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{FullBoard, Measure, Rules};

    fn tables(game: Game) -> HashSet<TableId> {
        Catalog::new(game).tables().into_iter().collect()
    }

    /// The numbers of tables are those of the Malom solution by Gévay and Danner.
    #[test]
    fn games_have_the_known_numbers_of_tables_and_positions() {
        let size = |game| {
            let tables = tables(game);
            let positions: u64 = tables.iter().map(|table| table.positions()).sum();
            (tables.len(), (positions as f64 / 1e8).round() / 10.0)
        };
        assert_eq!(size(Game::NINE), (498, 26.8));
        assert_eq!((size(Game::TWELVE).0, size(Game::LASKER).0), (1216, 3070));
    }

    #[test]
    fn games_share_the_tables_in_which_they_agree() {
        let twelve = tables(Game::TWELVE);
        assert_eq!(tables(Game::ELEVEN).difference(&twelve).count(), 1);
        let rules = Rules { full_board: FullBoard::Loss, ..Game::TWELVE.rules() };
        assert_eq!(tables(Game::new(rules, [12, 12]).unwrap()).difference(&twelve).count(), 25);
        assert_eq!(tables(Game::LASKER).intersection(&tables(Game::NINE)).count(), 49);
    }

    #[test]
    fn a_ban_or_a_limit_parts_only_the_tables_in_which_it_can_matter() {
        let shared = |a: &str, b: &str| {
            let quick = |game: &str| -> HashSet<_> {
                tables(game.parse().unwrap()).iter().map(|it| it.measured(Measure::Dtz)).collect()
            };
            quick(a).intersection(&quick(b)).count()
        };
        let of_nine = |is_such: fn(Material) -> bool| {
            tables(Game::NINE).iter().filter(|table| is_such(table.material())).count()
        };
        let has_few_men = |material: Material| material.totals().iter().all(|&men| men < 5);
        assert_eq!(shared("nine --return-ban", "nine"), of_nine(has_few_men));
        assert_eq!(shared("nine --move-limit 10 --endgame-limit 10", "nine --move-limit 10"), 498);
        assert_eq!(
            shared("nine --move-limit 40 --endgame-limit 10", "nine --endgame-limit 10"),
            of_nine(Material::is_endgame)
        );
    }
}
