//! Solving a table of positions under the return ban, from the sources of its exits.

use rayon::prelude::*;

use super::banned::{Replies, Way};
use super::exits::Exits;
use super::kernel::Byte;
use super::score::Window;
use super::spot::Scores;
use crate::game::{Banned, Grade, Outcome, Plies, TableId, Value};
use crate::table::index::BanIndex;
use crate::table::{Cells, Code, Digest, Error};
use crate::vector::Translation;

impl Exits<'_> {
    /// The cells of `table`, in which `banned` is under a ban, found window by window.
    pub fn of_banned(
        &mut self,
        table: TableId,
        banned: Banned,
        mut window: Window,
    ) -> Result<Cells, Error> {
        let longest = self.inputs.iter().filter_map(|input| input.header().stats.longest()).max();
        let deepest = Plies(longest.map_or(0, |plies| plies.0) + 1);
        let highest = table.measure().grade(Value::new(Outcome::Win, table.measure(), deepest));
        let values = BanIndex::of(table).len() * if banned == Banned::Mover { 1 } else { 2 };

        let mut codes = self.banned_scores(table, banned, window)?;
        let translation = Translation::new(|it| window.grade(it).map_or(Code::DRAW, Code::of));
        let sections = codes[..values].par_chunks_mut(Digest::SECTION);
        sections.for_each(|scores| translation.apply(self.simd, scores));
        let mut cells = Cells { measure: table.measure(), codes, deep: Vec::new() };
        while highest >= Some(Grade(window.grades().end)) {
            window = window.next();
            for (slot, &score) in self.banned_scores(table, banned, window)?.iter().enumerate() {
                if slot >= values {
                    // A slide may be seen to be the best in one window alone.
                    cells.codes[slot] |= score;
                } else if let Some(grade) = window.grade(score) {
                    cells.codes[slot] = Code::of(grade);
                    cells.deep.extend((Code::of(grade) == Code::DEEP).then_some((slot, grade)));
                }
            }
        }
        cells.deep.par_sort_unstable();
        Ok(cells)
    }

    fn banned_scores(
        &mut self,
        table: TableId,
        banned: Banned,
        window: Window,
    ) -> Result<Vec<u8>, Error> {
        if banned == Banned::Mover {
            return Ok(self.by_closing_moves(table, window)?.0);
        }
        let (rules, material) = (table.rules(), table.material());
        let mut loaded = Vec::new();
        for arrival in rules.arrivals(material) {
            let sources = self.sources::<Byte>(table, arrival, window)?;
            loaded.push((arrival, sources, self.ban_gains(table, arrival, Banned::Mover, window)?));
        }
        let ways = loaded.iter().map(|(arrival, sources, still_banned)| Way {
            arrival: *arrival,
            sources: sources.iter().flatten().map(Scores::of).collect(),
            still_banned,
        });
        let (new_bans, stuck) = (&self.new_bans(table, window)?, window.score(Value::LOST));
        Ok(Replies { simd: self.simd, table, ways: ways.collect(), new_bans, stuck }.scores())
    }
}
