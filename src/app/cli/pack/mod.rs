//! `merels pack`.

pub(super) mod pocket;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{bail, ensure};

use super::args::{GameArgs, ThreadArgs};
use super::astray::Astray;
use super::progress::{Progress, note, note_waiting, size};
use crate::build::pack::Pack;
use crate::build::store::Holding;
use crate::table::pocket::Extent;
use crate::table::{Detail, Folder};

/// Copy a solved game into another folder in a smaller form, for shipping
///
/// The copy is about half the size and gives the same answers, a little more slowly. Every command
/// reads it like the original, which is left as it is. Each table is read back and checked.
/// Full tables are copied if the folder has all of them, and otherwise quick ones. For an app or a
/// download, --pocket is far smaller.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  merels pack nine --out nine-packed
  merels pack nine --pocket --out .
  merels query nine --db nine.pocket")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Keep win, draw or loss but no distances, which takes about a tenth of the room. It cannot
    /// play a win out; --pocket can, and is smaller
    #[arg(long)]
    results_only: bool,

    /// Write one small file, with the result of every position that can arise in play and a sure way
    /// to win each won one, but no distances
    #[arg(long, conflicts_with = "results_only")]
    pocket: bool,

    /// Only the endgames: empty hands, and at most N men a side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..))]
    max_men: Option<u8>,

    #[command(flatten)]
    threads: ThreadArgs,
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        self.threads.install()?;
        let (holding, out) =
            (Holding::up_to(self.game.game()?, self.max_men), Folder::new(self.out));
        ensure!(
            self.pocket || !same_file::is_same_file(folder.root(), out.root()).unwrap_or(false),
            "`--out` names the folder that the tables are read from; give another"
        );
        if let Some(astray) = Astray::of(out.root()).filter(Astray::is_misspelt) {
            bail!("`--out` has to name one folder, but {}", astray.without_advice());
        }
        if self.pocket {
            let extent = Extent { game: holding.game, max_men: self.max_men };
            return pocket::pack(folder, extent, out.root());
        }
        let detail = if self.results_only { Detail::Results } else { Detail::Distances };
        let pack = Pack::of_best_kind(folder, &out, holding, detail)?;
        let holding = pack.holding();
        let _lock = pack.begin(|| note_waiting(&out))?;

        let tables = pack.originals().iter().map(|original| original.header().table);
        let progress = Progress::new(tables.map(Pack::work).sum());
        let (mut before, mut after) = (0, 0);
        for original in pack.originals() {
            let (table, started) = (original.header().table, Instant::now());
            progress.start(table);
            before += original.header().file_len;
            after += pack.copy(original)?.file_len;
            progress.finish(table, Pack::work(table), started.elapsed());
        }
        drop(progress);
        let (before, after, out) = (size(before), size(after), out.root().display());
        note(format_args!("Packed and checked {holding}: from {before} to {after}, in {out}"));
        Ok(())
    }
}
