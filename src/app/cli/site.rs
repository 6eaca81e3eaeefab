//! `merels site`.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, bail, ensure};

use super::args::RuleArgs;
use super::pack::pocket::pack;
use super::progress::{note, size};
use super::solve::parse_size;
use crate::app::site::{Module, Site, Volume};
use crate::game::Game;
use crate::table::Folder;
use crate::table::pocket::{Extent, PocketFile};

/// Write the page as static files, which any web host can serve
///
/// The page then plays by WebAssembly, and fetches only the parts of a game's file that it needs. A
/// solved game that has no pocket file in the folder yet gets one there. The module is not inside the
/// program: scripts/build-wasm.sh builds it, and scripts/site.sh does the whole job.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels site nine --out public
  merels site five --tables five --out public --split 25MB")]
pub(super) struct Args {
    /// The games. Rules count for all, unless quoted with one: "nine --no-flying" [default: those
    /// that have a pocket file]
    #[arg(value_name = "GAME")]
    named: Vec<Game>,

    #[command(flatten)]
    rules: RuleArgs,

    /// The folder to write to. An earlier site in it is replaced, and other files stay
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Give GAME its tables in place of a pocket file, for depths and Practise at many times the size
    #[arg(long, value_name = "GAME")]
    tables: Vec<Game>,

    /// Cut a game's file into parts of at most this size, such as 25MB
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    split: Option<u64>,

    /// The WebAssembly module [default: merels.wasm, beside the program]
    #[arg(long, value_name = "FILE", env = "MERELS_WASM")]
    module: Option<PathBuf>,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        let site = Site::new(&self.out, self.module()?, self.split)?;
        let ruled = |games: &[Game]| -> Result<Vec<Game>, _> {
            games.iter().map(|&game| self.rules.applied_to(game)).collect()
        };
        let (mut games, with_tables) = (ruled(&self.named)?, ruled(&self.tables)?);
        if games.is_empty() && with_tables.is_empty() {
            for file in folder.pockets()? {
                games.push(file?.extent().game);
            }
            ensure!(
                !games.is_empty(),
                "name a game, as {} has no pocket file",
                folder.root().display()
            );
        }
        let mut volumes: Vec<Volume> = Vec::new();
        for &game in with_tables.iter().chain(&games) {
            if volumes.iter().all(|volume| volume.game != game) {
                let has_tables = with_tables.contains(&game);
                volumes.push(if has_tables {
                    Volume::of_tables(folder, game)?
                } else {
                    pocket(folder, game, !self.named.is_empty())?
                });
            }
        }
        let bytes = site.write(&volumes)?;
        note(format_args!("Wrote the site to {}: {}", self.out.display(), size(bytes)));
        Ok(())
    }

    fn module(&self) -> anyhow::Result<Module> {
        let beside = || env::current_exe().map(|program| program.with_file_name("merels.wasm"));
        let path = self.module.clone().map_or_else(beside, Ok)?;
        let advice =
            "scripts/build-wasm.sh, in the source of merels, builds it, and `--module` names it";
        match fs::read(&path) {
            Ok(bytes) => Module::new(&bytes).with_context(|| {
                format!("{} is not the WebAssembly module of this merels; {advice}", path.display())
            }),
            Err(cause) => {
                bail!("cannot read the WebAssembly module {}: {cause}; {advice}", path.display())
            }
        }
    }
}

/// The pocket file of `game`, which is packed first if need be. Of a game that `is_named` the whole
/// is meant, unless the folder is itself a file.
fn pocket(folder: &Folder, game: Game, is_named: bool) -> anyhow::Result<Volume> {
    let (whole, root) = (Extent { game, max_men: None }, folder.root());
    let will_do = |file: PocketFile| file.extent() == whole || !is_named || root.is_file();
    if !folder.pocket(game)?.is_some_and(will_do) {
        ensure!(!root.is_file(), "{} is not a pocket file of {game}", root.display());
        pack(folder, whole, root)?;
    }
    let file = folder.pocket(game)?.context("the pocket file has gone")?;
    if file.extent() != whole {
        note(format_args!("The site gets only endgames: {}", file.extent()));
    }
    Ok(Volume::of_pocket(&file)?)
}
