//! The start of a pocket file, which says what it holds and where.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::Layout;
use crate::game::{Catalog, Game};
use crate::table::Error;

pub(super) const MAGIC: &[u8; 8] = b"\x89POCKET\n";
const VERSION: u32 = 1;
/// The bytes of a [`Place`].
const PLACE: usize = 20;

/// A game, or its endgames with at most so many men a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub game: Game,
    pub max_men: Option<u8>,
}

impl Extent {
    /// What the names of pocket files end in.
    const EXTENSION: &'static str = "pocket";

    /// Whether `path` has the name of a pocket file.
    pub fn is_named(path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(Extent::EXTENSION))
    }

    /// Its tables, in the order of their counts.
    pub fn layouts(self) -> Vec<Layout> {
        let tables = Catalog::new(self.game).tables_up_to(self.max_men);
        tables.into_iter().map(|table| Layout::new(self.game, table)).collect()
    }

    /// The name that `pack` gives its file, such as `nine-max-men-4.pocket`.
    pub fn file_name(self) -> String {
        let name = self.to_string().replace(" --", "-").replace(' ', "-").replace(',', "v");
        format!("{name}.{}", Extent::EXTENSION)
    }

    /// Whether `path` has the name that `pack` gives a file of `game`.
    pub(in crate::table) fn may_be_named(game: Game, path: &Path) -> bool {
        let mut names =
            (3..=12).map(Some).chain([None]).map(|max_men| Extent { game, max_men }.file_name());
        names.any(|name| path.ends_with(name))
    }
}

/// It is written as the arguments of `merels pack`.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let endgames = self.max_men.map(|most| format!(" --max-men {most}"));
        f.pad(&format!("{}{}", self.game, endgames.unwrap_or_default()))
    }
}

/// Where the head of a stored table is.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub head: Range<u64>,
    pub checksum: u64,
}

#[derive(Debug)]
pub struct Opening {
    pub(super) extent: Extent,
    #[cfg_attr(not(feature = "solve"), expect(dead_code, reason = "only a writer asks"))]
    file_len: u64,
    /// One for each stored table, in order.
    pub(super) places: Vec<Place>,
}

impl Opening {
    /// The bytes that tell the length of the rest.
    pub(super) const START: u64 = 16;

    /// The length of the opening of a file that begins with `start`.
    pub(super) fn len(path: &Path, start: &[u8]) -> Result<u64, Error> {
        match start.strip_prefix(MAGIC) {
            Some(&[_, _, _, _, a, b, c, d]) => Ok(u32::from_le_bytes([a, b, c, d]).into()),
            _ => Err(Error::damaged_pocket(path, "it does not start like a pocket file")),
        }
    }

    /// Reads the opening of the file at `path`, which is `file_len` long.
    pub(super) fn decode(path: &Path, bytes: &[u8], file_len: u64) -> Result<Opening, Error> {
        let damaged = |reason: &str| Error::damaged_pocket(path, reason);
        let unsupported = |feature| Error::Unsupported { path: path.to_owned(), feature };
        // Every version keeps this checksum, which tells a newer file from a damaged one.
        let checked = bytes.split_last_chunk().filter(|it| xxh3_64(it.0).to_le_bytes() == *it.1);
        let (mut rest, _) = checked.ok_or_else(|| damaged("its opening fails its checksum"))?;
        let mut take = |len: u64| {
            rest.split_off(..len as usize).ok_or_else(|| damaged("its opening is too short"))
        };
        let version = number(&take(Opening::START)?[8..12]);
        if version != u64::from(VERSION) {
            return Err(unsupported(format!("version {version} of the pocket format")));
        }
        let (stated_len, max_men, name_len) = (number(take(8)?), take(1)?[0], number(take(1)?));
        if stated_len != file_len {
            return Err(damaged(&format!("it is {file_len} bytes long instead of {stated_len}")));
        }
        let name = str::from_utf8(take(name_len)?).ok();
        let game = name.and_then(|name| name.parse().ok());
        let game = game.ok_or_else(|| unsupported("unknown rules".into()))?;
        let place = |bytes: &[u8]| {
            let (start, len) = (number(&bytes[..8]), number(&bytes[8..12]));
            Place { head: start..start.saturating_add(len), checksum: number(&bytes[12..]) }
        };
        let extent = Extent { game, max_men: Some(max_men).filter(|&most| most > 0) };
        Ok(Opening { extent, file_len, places: rest.chunks_exact(PLACE).map(place).collect() })
    }
}

#[cfg(feature = "solve")]
impl Opening {
    /// The opening of a file that has no tables yet.
    pub fn new(extent: Extent) -> Opening {
        let stored = extent.layouts().into_iter().filter(Layout::is_stored).count();
        let empty = Opening { extent, file_len: 0, places: Vec::new() };
        Opening { file_len: (empty.encode().len() + stored * PLACE) as u64, ..empty }
    }

    /// Where the next table goes.
    pub fn file_len(&self) -> u64 {
        self.file_len
    }

    /// Notes that `part` has been put at the end of the file.
    pub fn append(&mut self, part: &super::Part) {
        let head = self.file_len..self.file_len + part.head_len as u64;
        self.places.push(Place { head, checksum: part.head_checksum });
        self.file_len += part.bytes.len() as u64;
    }

    pub fn encode(&self) -> Vec<u8> {
        let name = self.extent.game.to_string();
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4]].concat();
        bytes.extend(self.file_len.to_le_bytes());
        bytes.push(self.extent.max_men.unwrap_or(0));
        bytes.push(name.len().try_into().expect("all options together are shorter"));
        bytes.extend(name.bytes());
        for Place { head, checksum } in &self.places {
            bytes.extend(head.start.to_le_bytes());
            bytes.extend(((head.end - head.start) as u32).to_le_bytes());
            bytes.extend(checksum.to_le_bytes());
        }
        let len = (bytes.len() + size_of::<u64>()) as u32;
        bytes[12..16].copy_from_slice(&len.to_le_bytes());
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
