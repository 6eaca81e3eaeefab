//! All that a site has of one game, as one run of bytes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::build::store::Holding;
use crate::game::{Game, Measure};
use crate::table::pocket::{Extent, PocketFile};
use crate::table::{AtomicFile, Error, Folder};

/// A pocket file, or the tables of a game one after another. All have passed their checksums.
pub(in crate::app) struct Volume {
    pub game: Game,
    /// Where a reader on this machine finds the same.
    pub(super) folder: Folder,
    extent: Extent,
    members: Vec<Member>,
}

#[derive(Clone, Serialize)]
struct Member {
    #[serde(skip)]
    origin: PathBuf,
    /// Its path in a folder of tables.
    name: String,
    start: u64,
    size: u64,
}

/// How a volume lies on the site, as `site.json` has it.
#[derive(Serialize)]
pub(super) struct Listing {
    game: String,
    /// It changes with the bytes, so no cache can mix two files up.
    id: String,
    pub size: u64,
    /// Whether a visitor would not mind fetching all of it unasked.
    is_small: bool,
    files: Vec<Member>,
    /// Relative to the site.
    pub parts: Vec<Part>,
    /// A download is checked and kept in pieces of so many bytes. None reaches into two parts.
    piece: u64,
    checksums: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Part {
    pub url: String,
    size: u64,
}

impl Volume {
    /// The subfolder of a site that has the volumes.
    pub(super) const FOLDER: &'static str = "games";
    const PIECE: u64 = 1 << 20;
    const SMALL: u64 = 8 << 20;

    pub fn of_pocket(file: &PocketFile) -> Result<Volume, Error> {
        file.tables().iter().try_for_each(|table| file.check(table))?;
        let (extent, origin) = (file.extent(), file.path().to_owned());
        let member = Member { origin, name: extent.file_name(), start: 0, size: file.size() };
        Ok(Volume {
            game: extent.game,
            folder: Folder::new(file.path()),
            extent,
            members: vec![member],
        })
    }

    /// The tables of `game` that `folder` has, of both kinds.
    pub fn of_tables(folder: &Folder, game: Game) -> Result<Volume, Error> {
        let mut ids = Measure::ALL.map(|kind| Holding::whole(game).measured(kind).files()).concat();
        let usual = Holding::whole(game)
            .tables()
            .into_iter()
            .find(|id| id.material() == game.start().material());
        ids.sort();
        ids.dedup();
        let (mut members, mut start) = (Vec::new(), 0);
        for id in ids.into_iter().filter(|id| id.banned().is_none()) {
            let Some(table) = folder.open(id)? else { continue };
            table.check_frames()?;
            let name = format!("{}/{}.{}", id.family(), id.stem(), Folder::EXTENSION);
            let size = table.header().file_len;
            members.push(Member { origin: table.path().to_owned(), name, start, size });
            start += size;
        }
        if members.is_empty() {
            return Err(Error::missing(
                game,
                folder.root(),
                usual.expect("a game has its start"),
                false,
            ));
        }
        Ok(Volume { game, folder: folder.clone(), extent: Extent { game, max_men: None }, members })
    }

    /// Writes it into the folder `site`, in parts of at most `split` bytes.
    pub(super) fn write(&self, site: &Path, split: Option<u64>) -> Result<Listing, Error> {
        let size = self.members.iter().map(|member| member.size).sum();
        let piece = split.map_or(Volume::PIECE, |most| most.min(Volume::PIECE));
        let part_size = split.map_or(size, |most| most - most % piece);
        let mut checksums = Vec::new();
        for start in (0..size).step_by(piece as usize) {
            let mut bytes = Vec::new();
            self.copy(start, piece, &mut bytes).map_err(Error::io("read", self.folder.root()))?;
            checksums.push(format!("{:016x}", xxh3_64(&bytes)));
        }
        let name = self.extent.file_name();
        let stem = name.trim_end_matches(".pocket");
        let kind = if self.members[0].name == name { "pocket" } else { "tables" };
        let id = format!("{stem}-{:016x}", xxh3_64(checksums.concat().as_bytes()));

        let (count, mut parts) = (size.div_ceil(part_size), Vec::new());
        for number in 0..count {
            // A name must never stand for other bytes, whatever the split.
            let part = format!(".by-{part_size}.{}-of-{count}", number + 1);
            let ending = if count > 1 { &part } else { "" };
            let (url, start) =
                (format!("{}/{id}.{kind}{ending}", Volume::FOLDER), number * part_size);
            let path = site.join(&url);
            let written = AtomicFile::create(&path).and_then(|file| {
                self.copy(start, part_size, &mut file.file())?;
                file.commit()
            });
            written.map_err(Error::io("write", &path))?;
            parts.push(Part { url, size: part_size.min(size - start) });
        }
        let (game, files) = (self.game.to_string(), self.members.clone());
        Ok(Listing {
            game,
            id,
            size,
            is_small: size <= Volume::SMALL,
            files,
            parts,
            piece,
            checksums,
        })
    }

    /// Copies `len` bytes from `start` on, or as many as there are.
    fn copy(&self, start: u64, len: u64, out: &mut impl Write) -> io::Result<()> {
        for member in &self.members {
            let (from, to) =
                (start.max(member.start), (start + len).min(member.start + member.size));
            if from < to {
                let mut file = File::open(&member.origin)?;
                io::Seek::seek(&mut file, io::SeekFrom::Start(from - member.start))?;
                if io::copy(&mut file.take(to - from), out)? < to - from {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
        }
        Ok(())
    }
}
