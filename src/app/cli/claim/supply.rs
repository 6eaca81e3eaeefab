//! Offering to build the tables that a claim needs.

use std::io::{self, IsTerminal};

use crate::app::cli::progress::{note, rough_time, size, tables};
use crate::app::cli::solve::solve_holding;
use crate::build::solve::Method;
use crate::build::store::{Estimate, Holding, Resources, Schedule};
use crate::game::Catalog;
use crate::probe::{HeldTable, Tablebase};
use crate::table::{Folder, shell_word};

/// Tables are lacking, and nobody agreed to build them.
#[derive(Debug, thiserror::Error)]
#[error(
    "tables are missing, were deleted or have no depths; `--yes` builds them, as does `{command}`"
)]
pub(super) struct Declined {
    pub command: String,
}

/// Makes sure that `folder` has `holdings`. What it lacks is built if `agreed`, or if the user agrees.
pub(super) fn offer(folder: &Folder, holdings: &[Holding], agreed: bool) -> anyhow::Result<()> {
    for &holding in holdings {
        let held = Tablebase::open(folder.root(), holding.game).tables()?;
        let will_do = if holding.is_quick() { HeldTable::has_dtz } else { HeldTable::has_depths };
        let all = Catalog::new(holding.game).tables_up_to(holding.max_men());
        if held.into_iter().filter(will_do).count() == all.len() {
            continue;
        }
        let schedule = Schedule::remaining(folder, holding)?;
        let work = Estimate::of(&schedule, Method::default(), &Resources::of(folder, None));
        note(format_args!(
            "{} lacks {} of {holding}. Solving takes about {}, {} of memory and {} of disk.",
            folder.root().display(),
            tables(work.tables),
            rough_time(work.time),
            size(work.memory),
            size(work.disk.peak),
        ));
        if !agreed && !user_agrees()? {
            let db = shell_word(&folder.root().to_string_lossy());
            return Err(Declined { command: format!("merels solve {holding} --db {db}") }.into());
        }
        solve_holding(folder, holding)?;
    }
    Ok(())
}

/// Asks, if there is somebody at a terminal to answer.
fn user_agrees() -> io::Result<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(false);
    }
    note("Solve now? [y/N]");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
