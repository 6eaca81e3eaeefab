//! A file whose bytes come only after they have been asked for, as in a browser.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use merels::unstable::{Bytes, Folder, Source};
use merels::{Error, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{SIX, materials, random_position};

#[derive(Clone, Debug)]
struct Slow {
    bytes: Arc<[u8]>,
    /// The ranges that have come, and those that have been asked for since.
    ranges: Arc<Mutex<[HashSet<Range<u64>>; 2]>>,
}

impl Source for Slow {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>> {
        if path == "six.pocket" {
            Ok(Box::new(self.clone()))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn list(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(vec!["six.pocket".into()])
    }
}

impl Bytes for Slow {
    fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let [come, asked] = &mut *self.ranges.lock().unwrap();
        if come.contains(&range) {
            return Ok(self.bytes[range.start as usize..range.end as usize].into());
        }
        asked.insert(range);
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn no_guess_is_given_out_and_each_round_asks_for_more() {
    let ([_, whole], bytes) = (SIX.open(), Arc::<[u8]>::from(fs::read(SIX.file()).unwrap()));
    let (mut rng, mut most_at_once) = (ChaCha8Rng::seed_from_u64(20), 0);
    for material in materials(&whole) {
        let position = random_position(SIX.game, material, &mut rng);
        let Ok(expected) = whole.turns(&position) else { continue };
        let slow = Slow { bytes: bytes.clone(), ranges: Arc::default() };
        let tables = Tablebase::in_folder(Folder::of(slow.clone(), ""), SIX.game, 1 << 20);
        let turns = loop {
            match tables.turns(&position) {
                Err(Error::Io { cause, .. }) if cause.kind() == io::ErrorKind::WouldBlock => {}
                turns => break turns.unwrap(),
            }
            let [come, asked] = &mut *slow.ranges.lock().unwrap();
            assert!(!asked.is_empty());
            most_at_once = most_at_once.max(asked.len());
            come.extend(asked.drain());
        };
        assert_eq!(turns, expected, "{position:?}");
    }
    assert!(most_at_once > 1);
}
