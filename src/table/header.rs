//! The fixed part at the start of every table file.

use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Codec, Detail, Stats};
use crate::game::{
    Banned, Board, Game, Material, Measure, Plies, RuleOption, Rules, Setting, TableId,
};
use crate::table::Error;

const MAGIC: &[u8; 8] = b"\x89MERELS\n";
/// The latest. A file gets the first version that has all it needs.
const VERSION: u8 = 2;
const NO_DEPTH: u16 = u16::MAX;
const QUIET_BYTE: usize = 85;
const BANNED_BYTE: usize = 86;
const BANNED: [Option<Banned>; 3] = [None, Some(Banned::Mover), Some(Banned::Opponent)];
const MEASURE_BYTE: usize = 87;

/// What a file can answer. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    /// No position at all.
    Statistics,
    /// Win, draw or loss.
    Results,
    /// Exact values, from the file or by a search.
    Distances,
    /// Exact values from the file itself, as the solver needs.
    Complete,
}

/// Where a table's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// Nowhere: only the statistics were kept.
    Deleted,
    /// They follow from the tables that one turn leads to.
    LeftOut,
    /// In the file, in frames of `1 << shift` slots.
    Frames { codec: Codec, shift: u8 },
}

/// What a file says about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub table: TableId,
    pub detail: Detail,
    pub storage: Storage,
    /// Of the exact values, whatever the detail and storage.
    pub stats: Stats,
    /// The [`Digest`](super::Digest) of the exact values, whatever the detail and storage.
    pub digest: u64,
    /// The length of the whole file in bytes.
    pub file_len: u64,
}

impl Header {
    pub const LEN: usize = 96;
    /// The sizes that a frame may have, which bound what a reader allocates.
    const SHIFTS: std::ops::RangeInclusive<u8> = 8..=18;

    pub fn content(&self) -> Content {
        match (self.storage, self.detail) {
            (Storage::Deleted, _) => Content::Statistics,
            (_, Detail::Results) => Content::Results,
            (Storage::LeftOut, Detail::Distances) => Content::Distances,
            (Storage::Frames { .. }, Detail::Distances) => Content::Complete,
        }
    }

    pub fn has_values(&self) -> bool {
        self.content() > Content::Statistics
    }

    /// Whether its wins and losses come with their distance in `measure`.
    pub fn has_distances(&self, measure: Measure) -> bool {
        self.table.measure() == measure && self.content() >= Content::Distances
    }

    pub fn is_complete(&self) -> bool {
        self.content() == Content::Complete
    }

    /// What the checksum of frame `number` is seeded with, so that no frame passes for another.
    pub(super) fn frame_seed(table: TableId, number: usize) -> u64 {
        let bytes = blank(table);
        let later_options = u64::from_le_bytes(bytes.as_chunks().0[10]);
        xxh3_64_with_seed(&bytes[12..22], later_options).wrapping_add(number as u64)
    }

    #[cfg(feature = "solve")]
    pub(super) fn encode(&self) -> Vec<u8> {
        let (storage, codec, shift) = match self.storage {
            Storage::Deleted => (0, 0, 0),
            Storage::LeftOut => (1, 0, 0),
            Storage::Frames { codec, shift } => (2, codec as u8, shift),
        };
        let stats = &self.stats;
        let blank = blank(self.table);
        let mut bytes = blank[..22].to_vec();
        if codec > Codec::Zstd as u8 {
            bytes[8] = VERSION;
        }
        bytes.extend([self.detail as u8, storage, codec, shift, 0, 0]);
        for longest in [stats.longest_win, stats.longest_loss] {
            bytes.extend(longest.map_or(NO_DEPTH, |plies| plies.0).to_le_bytes());
        }
        let counts = [stats.wins, stats.draws, stats.losses, stats.total_plies];
        for number in counts.into_iter().chain([self.digest, self.file_len]) {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(&blank[80..]);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the header from the first bytes of the file at `path`, which is `file_len` long.
    pub(super) fn decode(path: &Path, bytes: &[u8], file_len: u64) -> Result<Header, Error> {
        let unsupported = |feature| Error::Unsupported { path: path.to_owned(), feature };
        let Some(bytes) = bytes.first_chunk::<{ Header::LEN }>() else {
            return Err(Error::damaged(path, format!("it is only {file_len} bytes long")));
        };
        let number = |at: usize, len: usize| {
            bytes[at..at + len].iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        if !bytes.starts_with(MAGIC) {
            return Err(Error::damaged(path, "it does not start like a table"));
        }
        // Every version keeps this checksum, which tells a newer file from a damaged one.
        if xxh3_64(&bytes[..88]) != number(88, 8) {
            return Err(Error::damaged(path, "its header fails its checksum"));
        }
        if !(1..=VERSION.into()).contains(&number(8, 4)) {
            return Err(unsupported(format!("format version {}", number(8, 4))));
        }
        if number(72, 8) != file_len {
            let reason = format!("it is {file_len} bytes long instead of {}", number(72, 8));
            return Err(Error::damaged(path, reason));
        }
        let table = table_of(bytes).ok_or_else(|| unsupported("unknown rules".into()))?;
        // Reserved bytes are for what a reader must understand, so none may pass unread.
        if bytes[26..28] != [0, 0] {
            return Err(unsupported("reserved bytes of its header".into()));
        }
        let detail = match bytes[22] {
            0 => Detail::Distances,
            1 => Detail::Results,
            other => return Err(unsupported(format!("level of detail {other}"))),
        };
        let storage = match (bytes[23], Codec::from_number(bytes[24]), bytes[25]) {
            (0, ..) => Storage::Deleted,
            (1, ..) => Storage::LeftOut,
            (2, Some(codec), shift) if Header::SHIFTS.contains(&shift) => {
                Storage::Frames { codec, shift }
            }
            (2, None, _) => return Err(unsupported(format!("codec {}", bytes[24]))),
            (2, _, shift) => return Err(unsupported(format!("frames of 2^{shift} slots"))),
            (other, ..) => return Err(unsupported(format!("kind of storage {other}"))),
        };
        let longest = |at| Some(number(at, 2) as u16).filter(|&n| n != NO_DEPTH).map(Plies);
        let stats = Stats {
            longest_win: longest(28),
            longest_loss: longest(30),
            wins: number(32, 8),
            draws: number(40, 8),
            losses: number(48, 8),
            total_plies: number(56, 8),
        };
        Ok(Header { table, detail, storage, stats, digest: number(64, 8), file_len })
    }
}

/// A header without its checksum, in which only the version and the table are filled in.
fn blank(table: TableId) -> [u8; 88] {
    let (rules, Material { men, hands }) = (table.rules(), table.material());
    let mut bytes = [0; 88];
    bytes[..8].copy_from_slice(MAGIC);
    bytes[12] = rules.board as u8;
    bytes[18..22].copy_from_slice([men, hands].as_flattened());
    for option in RuleOption::ALL {
        let field = &mut bytes[option.header_bytes()];
        field.copy_from_slice(&(option.get)(rules).to_le_bytes()[..field.len()]);
    }
    bytes[QUIET_BYTE] = table.quiet();
    bytes[BANNED_BYTE] = table.banned().map_or(0, |banned| banned as u8 + 1);
    bytes[MEASURE_BYTE] = table.measure() as u8;
    bytes[8] = if bytes[80..] == [0; 8] { 1 } else { VERSION };
    bytes
}

/// The table that a header is for, unless it has rules that this release does not know.
fn table_of(bytes: &[u8]) -> Option<TableId> {
    let mut rules = Rules::standard(*Board::ALL.get(usize::from(bytes[12]))?);
    for option in RuleOption::ALL {
        let field = bytes[option.header_bytes()].iter().rev();
        let setting = field.fold(0, |setting, &byte| setting << 8 | Setting::from(byte));
        (option.set)(&mut rules, option.allows(setting).then_some(setting)?);
    }
    let material = Material { men: [bytes[18], bytes[19]], hands: [bytes[20], bytes[21]] };
    Game::new(rules, material.totals()).ok()?;
    let measure = Measure::ALL.get(usize::from(bytes[MEASURE_BYTE]));
    let table = TableId::new(rules, material)
        .measured(*measure.filter(|measure| rules.measures().contains(measure))?)
        .after_quiet(bytes[QUIET_BYTE].into())
        .under_ban(*BANNED.get(usize::from(bytes[BANNED_BYTE]))?);
    [12..22, 80..88].into_iter().all(|at| blank(table)[at.clone()] == bytes[at]).then_some(table)
}
