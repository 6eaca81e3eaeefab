//! The statistics and the checksum that describe a table's values, however they are stored.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use super::Cells;
use crate::game::{Outcome, Plies, TableId, Value};
use crate::table::index::{Slot, slots};

/// Figures over all arrangements of a table, with no reduction by symmetry. Distances are in the
/// table's measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest_win: Option<Plies>,
    pub longest_loss: Option<Plies>,
    /// The sum of the distances of all wins and losses.
    pub total_plies: u64,
}

impl Stats {
    /// The greatest distance, if any position is decided.
    pub fn longest(&self) -> Option<Plies> {
        self.longest_win.max(self.longest_loss)
    }

    /// Counts `count` more arrangements of this value, which is in one measure.
    pub fn add(&mut self, value: Value, count: u64) {
        let distance = value.plies().or(value.dtz());
        self.total_plies += count * distance.map_or(0, |plies| u64::from(plies.0));
        let (total, longest) = match value.outcome() {
            Outcome::Win => (&mut self.wins, &mut self.longest_win),
            Outcome::Loss => (&mut self.losses, &mut self.longest_loss),
            Outcome::Draw => (&mut self.draws, &mut None),
        };
        *total += count;
        *longest = distance.max(*longest);
    }

    /// Counts the arrangements of `other`, `weight` times each.
    pub fn merge(&mut self, other: &Stats, weight: u64) {
        self.wins += other.wins * weight;
        self.draws += other.draws * weight;
        self.losses += other.losses * weight;
        self.total_plies += other.total_plies * weight;
        self.longest_win = self.longest_win.max(other.longest_win);
        self.longest_loss = self.longest_loss.max(other.longest_loss);
    }
}

/// The checksum of a table's values: a hash of the hashes of its sections.
#[derive(Default)]
pub struct Digest(Xxh3);

impl Digest {
    /// The number of slots in each section but the last.
    pub const SECTION: Slot = 1 << 18;

    /// The slots of each section of a table.
    pub fn sections(table: TableId) -> Vec<Range<Slot>> {
        let len = slots(table);
        (0..len).step_by(Digest::SECTION).map(|it| it..len.min(it + Digest::SECTION)).collect()
    }

    pub fn hash_section(cells: &Cells) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.update(&cells.codes);
        cells.deep.iter().for_each(|(_, grade)| hasher.update(&grade.0.to_le_bytes()));
        hasher.digest()
    }

    /// Takes in the hash of the next section.
    pub fn push(&mut self, section: u64) {
        self.0.update(&section.to_le_bytes());
    }

    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}
