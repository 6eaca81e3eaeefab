//! Puzzles from the slips in recorded games.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::task::{NoPuzzles, Puzzle};
use crate::game::{Plies, Side};
use crate::play::review::Review;
use crate::probe::Tablebase;
use crate::table::Error;
use crate::text::record::Record;
use crate::text::{excerpt, printable};

/// The positions in which somebody missed the one good turn.
pub struct Slips {
    /// Whose, in any letter case; `None` for everybody's.
    player: Option<String>,
    has_played: bool,
    puzzles: Vec<Puzzle>,
}

impl Slips {
    pub fn new(player: Option<&str>) -> Slips {
        let player = player.map(|name| Vec::from_iter(name.split_whitespace()).join(" "));
        Slips { has_played: player.is_none(), player, puzzles: Vec::new() }
    }

    /// Takes those of `record`, which has this `review`, unless it is of another game than `tables`.
    pub fn add(
        &mut self,
        tables: &Tablebase,
        record: &Record,
        review: &Review,
    ) -> Result<(), Error> {
        let is_wanted = |side| {
            let is_called =
                |name: &String| record.player_or_side(side).to_lowercase() == name.to_lowercase();
            self.player.as_ref().is_none_or(is_called)
        };
        let sides = [Side::White, Side::Black];
        let wanted = Vec::from_iter(sides.into_iter().filter(|&side| is_wanted(side)));
        self.has_played |= !wanted.is_empty();
        if record.referee.game() != tables.game() {
            return Ok(());
        }
        let names = sides.map(|side| record.player(side).map(|name| printable(&excerpt(&name))));
        let game = match names {
            [Some(white), Some(black)] => format!("{white} – {black}"),
            _ => "The game".to_owned(),
        };
        for (turn, played) in review.turns.iter().zip(record.referee.turns()) {
            let had_one_way = turn.mistake.as_ref().is_some_and(|slip| slip.better.len() == 1);
            if had_one_way && wanted.contains(&played.before.state.side()) {
                let source = Some(format!("{game} went {} {}", played.before.label(), turn.name));
                let puzzle = Puzzle::new(tables, played.before.state)?;
                self.puzzles.extend(puzzle.map(|puzzle| Puzzle { source, ..puzzle }));
            }
        }
        Ok(())
    }

    /// Up to `count` different ones. The shortest are taken first, and among equals the `seed` chooses.
    pub fn puzzles(
        self,
        plies: Option<RangeInclusive<Plies>>,
        count: usize,
        seed: u64,
    ) -> Result<Vec<Puzzle>, NoPuzzles> {
        let Slips { player, has_played, mut puzzles } = self;
        if let Some(name) = player.filter(|_| !has_played) {
            return Err(NoPuzzles::NoPlayer(excerpt(&name)));
        }
        let mut seen = HashSet::new();
        puzzles
            .retain(|it| plies.as_ref().is_none_or(|p| it.is_within(p)) && seen.insert(it.state));
        puzzles.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        puzzles.sort_by_key(|puzzle| puzzle.length().unwrap_or(Plies(u16::MAX)));
        puzzles.truncate(count);
        if puzzles.is_empty() { Err(NoPuzzles::NoSlips(plies.is_some())) } else { Ok(puzzles) }
    }
}
