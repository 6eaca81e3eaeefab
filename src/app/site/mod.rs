//! The page as a folder of static files. `docs/site.md` describes them.

mod shell;
mod volume;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde_json::{Value as Object, json};

pub(in crate::app) use shell::Module;
pub(in crate::app) use volume::Volume;

use super::web::catalog::catalog;
use super::web::results::results;
use crate::api::{self, Library};
use crate::table::{AtomicFile, Error, Folder, entries, remove_file};

/// A site that is about to be written.
pub(in crate::app) struct Site<'a> {
    root: &'a Path,
    module: Module,
    split: Option<u64>,
}

impl Site<'_> {
    /// Below this, a part would hold less than one read takes.
    const SMALLEST_PART: u64 = 4000;

    /// Fails if the site would overwrite files of anyone else's in `root`.
    pub fn new(root: &Path, module: Module, split: Option<u64>) -> anyhow::Result<Site<'_>> {
        ensure!(
            split.is_none_or(|most| most >= Site::SMALLEST_PART),
            "`--split` is at least 4kB, such as 25MB"
        );
        let index = fs::read_to_string(root.join(shell::ENTRANCES[0]));
        let is_ours = index.is_ok_and(|text| text.contains(shell::MARK));
        for path in shell::ENTRANCES.map(|name| root.join(name)) {
            ensure!(
                is_ours || !path.exists(),
                "{} is not from `merels site`, and would be lost; give `--out` another folder",
                path.display()
            );
        }
        Ok(Site { root, module, split })
    }

    /// Writes all files, and gives their size. An earlier site works until this one does.
    pub fn write(self, volumes: &[Volume]) -> Result<u64, Error> {
        let listings = volumes.iter().map(|volume| volume.write(self.root, self.split));
        let listings = listings.collect::<Result<Vec<_>, _>>()?;
        let mut listing = known_answers(volumes);
        listing["volumes"] = json!(listings);
        let files = shell::files(self.module, &listing);
        for (name, bytes) in &files {
            let path = self.root.join(name);
            AtomicFile::write(&path, bytes).map_err(Error::io("write", &path))?;
        }
        let parts = listings.iter().flat_map(|listing| &listing.parts).map(|part| &part.url);
        let names = files.iter().map(|(name, _)| name).chain(parts);
        remove_earlier(self.root, &names.map(|name| self.root.join(name)).collect())?;
        let sizes = files.iter().map(|(_, bytes)| bytes.len() as u64);
        Ok(sizes.chain(listings.iter().map(|listing| listing.size)).sum())
    }
}

/// The answers that go through every game, which a browser would have to fetch a part of each for.
fn known_answers(volumes: &[Volume]) -> Object {
    let folders = Vec::from_iter(volumes.iter().map(|volume| (volume.game, volume.folder.clone())));
    let folder = move |game| match folders.iter().find(|(held, _)| *held == game) {
        Some((_, folder)) => folder.clone(),
        None => Folder::empty(),
    };
    let (library, held) =
        (Library::new(folder, 0), Vec::from_iter(volumes.iter().map(|it| it.game)));
    let games = catalog(&held, |game| api::game::describe(&library, game));
    json!({"games": games, "results": results(&library, &held)})
}

/// Removes the earlier versions of the page, and the games that they list, but for the `current` files.
fn remove_earlier(root: &Path, current: &HashSet<PathBuf>) -> Result<(), Error> {
    let games = entries(&root.join(Volume::FOLDER))?;
    for app in entries(root)? {
        let name = app.file_name().unwrap_or_default().to_string_lossy();
        let path = app.join(shell::LISTING);
        if !shell::is_version(&name) || current.contains(&path) {
            continue;
        }
        let Some(listed) = parts_in(&path) else { continue };
        let is_listed = |part: &&PathBuf| listed.iter().any(|url| **part == root.join(url));
        for part in
            games.iter().filter(is_listed).filter(|&it| !current.contains(it) && it.exists())
        {
            remove_file(part).map_err(Error::io("remove", part))?;
        }
        fs::remove_dir_all(&app).map_err(Error::io("remove", &app))?;
    }
    Ok(())
}

/// The parts that the listing at `path` names, or `None` if it is none of ours.
fn parts_in(path: &Path) -> Option<Vec<String>> {
    let listing: Object = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    let parts =
        listing["volumes"].as_array()?.iter().filter_map(|it| it["parts"].as_array()).flatten();
    parts.map(|part| Some(part["url"].as_str()?.to_owned())).collect()
}
