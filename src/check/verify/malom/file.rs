//! Malom's two kinds of file.
//!
//! A `.sec2` file is a header of 64 bytes, three bytes for each slot, and a list of the slots whose
//! second field overflowed. The first field of a slot plus the *rank* of its sector is a score, of
//! which the two extremes mean won and lost. The ranks are in the game's `.secval` file.

use std::collections::HashMap;
use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::check::verify::Fault;
use crate::game::{Material, Plies, Value};
use crate::table::{Error, read_exact_at};

const HEADER_LEN: usize = 64;
const SLOT_LEN: usize = 3;

/// What a `.secval` file says about one sector.
#[derive(Clone, Copy)]
pub(super) struct Ranks {
    /// The score of a win, and the opposite of that of a loss.
    win: i64,
    sector: i64,
}

impl Ranks {
    pub fn read(path: &Path, material: Material) -> Result<Ranks, Fault> {
        let text = fs::read_to_string(path).map_err(Error::io("read", path))?;
        let words: Vec<&str> = text.split_whitespace().collect();
        let ["virt_loss_val:", _, "virt_win_val:", win, _count, rows @ ..] = &words[..] else {
            return Err(malformed(path, "it does not start with the scores of a loss and a win"));
        };
        let name = material.to_string();
        let row = rows.as_chunks::<5>().0.iter().find(|row| row[..4].join("-") == name);
        let number = |word: &str| word.parse::<i32>().ok().map(i64::from);
        let ranks = row.and_then(|row| Some(Ranks { win: number(win)?, sector: number(row[4])? }));
        ranks.ok_or_else(|| malformed(path, format!("it has no rank for sector {material}")))
    }
}

/// An open `.sec2` file, which may be too large to hold in memory.
pub(super) struct SectorFile {
    path: PathBuf,
    file: File,
    ranks: Ranks,
    /// The bits of a slot's first field.
    width: u32,
    overflows: HashMap<usize, i32>,
}

impl SectorFile {
    /// Opens a file that should have this many `slots`.
    pub fn open(path: &Path, ranks: Ranks, slots: usize) -> Result<SectorFile, Fault> {
        let file = File::open(path).map_err(Error::io("open", path))?;
        let len = fs::metadata(path).map_err(Error::io("read", path))?.len();
        let mut sector =
            SectorFile { path: path.to_owned(), file, ranks, width: 0, overflows: HashMap::new() };
        let wrong_length = || malformed(path, format!("{len} bytes do not fit its {slots} slots"));
        let end_of_slots = HEADER_LEN + slots * SLOT_LEN;
        if len < end_of_slots as u64 + 4 {
            return Err(wrong_length());
        }
        let &[2, 3, width @ 1..24, flag] = &sector.numbers(0, 4)?[..] else {
            return Err(malformed(path, "it is not of version 2, with three bytes a slot"));
        };
        if flag & 0xff != 0 {
            return Err(malformed(path, "it values positions by the difference in men"));
        }
        sector.width = width as u32;
        let records = sector.numbers(end_of_slots, 1)?[0] as u32;
        if len != end_of_slots as u64 + 4 + 8 * u64::from(records) {
            return Err(wrong_length());
        }
        let records = sector.numbers(end_of_slots + 4, 2 * records as usize)?;
        sector.overflows =
            records.as_chunks().0.iter().map(|&[slot, field]| (slot as usize, field)).collect();
        Ok(sector)
    }

    /// The values of `slots`, with `None` for each that only redirects to one of its images.
    pub fn values(&self, slots: Range<usize>) -> Result<Vec<Option<Value>>, Fault> {
        let bytes = self.bytes(HEADER_LEN + slots.start * SLOT_LEN, slots.len() * SLOT_LEN)?;
        slots.zip(bytes.as_chunks().0).map(|(slot, &bytes)| self.value(slot, bytes)).collect()
    }

    fn value(&self, slot: usize, [a, b, c]: [u8; SLOT_LEN]) -> Result<Option<Value>, Fault> {
        let invalid = || malformed(&self.path, format!("slot {slot} holds no valid value"));
        let both = i32::from_le_bytes([0, a, b, c]) >> 8;
        let first = both << (32 - self.width) >> (32 - self.width);
        let mut second = both >> self.width;
        if second == -1 << (23 - self.width) {
            second = *self.overflows.get(&slot).ok_or_else(invalid)?;
        }
        let score = i64::from(first) + self.ranks.sector;
        if first == 0 && second < 0 {
            Ok(None)
        } else if score.abs() != self.ranks.win {
            Ok(Some(Value::DRAW))
        } else {
            let plies = u16::try_from(second).ok().filter(|plies| (plies % 2 == 1) == (score > 0));
            Ok(Some(Value::decided_in(Plies(plies.ok_or_else(invalid)?))))
        }
    }

    fn numbers(&self, start: usize, count: usize) -> Result<Vec<i32>, Error> {
        let bytes = self.bytes(start, 4 * count)?;
        Ok(bytes.as_chunks().0.iter().map(|&number| i32::from_le_bytes(number)).collect())
    }

    fn bytes(&self, start: usize, len: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; len];
        read_exact_at(&self.file, &mut bytes, start as u64)
            .map_err(Error::io("read", &self.path))?;
        Ok(bytes)
    }
}

fn malformed(path: &Path, reason: impl Into<String>) -> Fault {
    Fault::MalomFile { path: path.to_owned(), reason: reason.into() }
}
