//! An unfinished proof in a file.
//!
//! The file holds the open obligations with their bounds, so it stays true whatever happens to the
//! tables. It is a row of eight-byte words: the two counts of positions done; then for each stage
//! and role a heading, a count and that many keys with bounds, and the same again for the positions
//! that have a past, which follows each in a word of its own; and last a checksum.

use std::fs::{self, File};
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::ledger::{Ledger, Obligation, Role, Stage, Tally};
use super::node::Node;
use crate::check::claim::key::Key;
use crate::game::{Game, Material, Measure, Plies};
use crate::table::{AtomicFile, Error};

type Word = [u8; 8];

/// The heading that follows the last group.
const END: Word = [u8::MAX; 8];

/// Where the proof of one statement is saved.
pub(super) struct Checkpoint {
    path: PathBuf,
    /// A hash of the statement. It seeds the checksum, so that no file passes for another proof's.
    statement: u64,
}

impl Checkpoint {
    pub fn new(folder: &Path, game: Game, measure: Measure, first: Obligation) -> Checkpoint {
        let statement = format!("{} {game} {measure:?} {first:?}", env!("CARGO_PKG_VERSION"));
        let statement = xxh3_64(statement.as_bytes());
        Checkpoint { path: folder.join(format!("proof-{statement:016x}.bin")), statement }
    }

    pub fn save(&self, ledger: &Ledger) -> Result<(), Error> {
        let write = || {
            let file = AtomicFile::create(&self.path)?;
            let (mut out, mut hash) =
                (BufWriter::new(file.file()), Xxh3::with_seed(self.statement));
            for word in words(ledger) {
                hash.update(&word);
                out.write_all(&word)?;
            }
            out.write_all(&hash.digest().to_le_bytes())?;
            out.into_inner()?;
            file.commit()
        };
        write().map_err(Error::io("write", &self.path))
    }

    /// The saved ledger, unless there is none or it is not whole. The proof then starts afresh.
    pub fn load(&self) -> Option<Ledger> {
        let mut file = BufReader::new(File::open(&self.path).ok()?);
        let mut hash = Xxh3::with_seed(self.statement);
        let mut read = || {
            let mut word = Word::default();
            file.read_exact(&mut word).ok().map(|()| word)
        };
        let ledger = from_words(|| read().inspect(|word| hash.update(word)))?;
        (read()? == hash.digest().to_le_bytes()).then_some(ledger)
    }

    pub fn remove(&self) -> Result<(), Error> {
        match fs::remove_file(&self.path) {
            Err(_) if !self.path.exists() => Ok(()),
            removed => removed.map_err(Error::io("remove", &self.path)),
        }
    }
}

fn words(ledger: &Ledger) -> impl Iterator<Item = Word> {
    let groups = ledger.groups().flat_map(|group| [(group, false), (group, true)]);
    let groups = groups.flat_map(|((stage, role, bounds), has_past)| {
        let Material { men: [a, b], hands: [c, d] } = stage.material(role);
        let part = bounds.iter().filter(move |(node, _)| (node.past != [0; 3]) == has_past);
        let count = part.clone().count() as u64;
        let entry = move |(node, bound): (&Node, &Plies)| {
            let ([x, y, z], key) = (node.past, node.key.number() | u64::from(bound.0) << 48);
            [key.to_le_bytes()].into_iter().chain(has_past.then_some([x, y, z, 0, 0, 0, 0, 0]))
        };
        let heading = [[a, b, c, d, role as u8, has_past.into(), 0, 0], count.to_le_bytes()];
        heading.into_iter().chain(part.flat_map(entry))
    });
    let Tally { placing, moving } = ledger.done;
    [placing, moving].map(u64::to_le_bytes).into_iter().chain(groups).chain([END])
}

/// The inverse of [`words`].
fn from_words(mut next: impl FnMut() -> Option<Word>) -> Option<Ledger> {
    let mut ledger = Ledger::default();
    let [placing, moving] = [next()?, next()?].map(u64::from_le_bytes);
    ledger.done = Tally { placing, moving };
    loop {
        let (material, role, has_past) = match next()? {
            END => return Some(ledger),
            [a @ ..=12, b @ ..=12, c @ ..=12, d @ ..=12, role @ ..=1, past, ..] => {
                (Material { men: [a, b], hands: [c, d] }, Role::BOTH[usize::from(role)], past > 0)
            }
            _ => return None,
        };
        let stage = Stage::new(material, role);
        for _ in 0..u64::from_le_bytes(next()?) {
            let [key @ .., low, high] = next()?;
            let bound = Plies(u16::from_le_bytes([low, high]));
            let [past @ .., _, _, _, _, _] = if has_past { next()? } else { Word::default() };
            ledger.add(Obligation { stage, role, key: Node { key: Key(key), past }, bound });
        }
    }
}
