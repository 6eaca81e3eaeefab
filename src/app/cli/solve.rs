//! `merels solve`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use bytesize::ByteSize;

use super::args::{GameArgs, ThreadArgs, one_of};
use super::progress::{Progress, note, note_waiting, rough_time, size, tables};
use crate::build::solve::{Method, Unit};
use crate::build::store::{Event, Holding, Job, Scope, SolveError, Ulimit, Unrecorded, cpu_time};
use crate::game::{Game, Measure};
use crate::table::{Error, Folder};

/// Build the tables of a game, going on where an earlier run stopped
///
/// It may be stopped at any moment, and then loses only the table in hand. It says at once if the
/// game will not fit into the memory or onto the disk; `merels plan` gives the figures.
#[derive(clap::Args)]
#[command(
    mut_arg("named", |game| game.required(false).required_unless_present("repair")),
    after_help = "Examples:
  merels solve five
  merels solve nine --quick
  merels solve nine --memory 4GB
  merels solve nine --no-flying --max-men 5
  merels solve twelve --keep opening
  merels solve --repair"
)]
pub(super) struct Args {
    #[command(flatten)]
    game: Option<GameArgs>,

    #[command(flatten)]
    work: WorkArgs,

    /// Check every table and rebuild the damaged ones; without GAME, of all games in the folder
    #[arg(long)]
    repair: bool,

    /// Solve only the unit of work with this table, such as standard/4-3-0-0; see `plan --json`
    #[arg(long, value_name = "TABLE", requires = "named", conflicts_with = "keep")]
    unit: Option<String>,

    /// Add a line of JSON to FILE for each unit of work, with the seconds that it took
    #[arg(long, value_name = "FILE")]
    timings: Option<PathBuf>,

    /// Start even if the tables are estimated not to fit on the disk
    #[arg(long)]
    no_disk_check: bool,
}

/// How much of a game to solve, and with what. `plan` takes the same.
#[derive(clap::Args)]
pub(super) struct WorkArgs {
    /// Quick tables: the result and the plies to the next removal, but not to the end of the game
    #[arg(long, requires = "named")]
    quick: bool,

    /// Only the endgames: empty hands, and at most N men a side
    #[arg(long, value_name = "N", requires = "named", value_parser = clap::value_parser!(u8).range(3..))]
    max_men: Option<u8>,

    /// Which tables stay on the disk [default: all]
    #[arg(long, value_enum, value_name = "WHAT", requires = "named", conflicts_with = "max_men")]
    keep: Option<Keep>,

    #[command(flatten)]
    pub threads: ThreadArgs,

    /// The most memory to use, such as 4GB or 512MiB [default: all of the machine or container]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<u64>,

    /// How to solve; all methods write the same bytes
    #[arg(long, value_parser = one_of(METHODS), default_value = "auto")]
    pub method: Method,
}

const METHODS: [(Method, &str, &str); 4] = [
    (Method::Auto, "auto", "Hundreds of positions at a time, with this processor's widest vectors"),
    (Method::Avx2, "avx2", "The same, but with nothing beyond AVX2"),
    (Method::Portable, "portable", "The same, with the instructions that every processor has"),
    (Method::Plain, "plain", "One position at a time"),
];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Keep {
    /// Every table
    All,
    /// Those with at most 8 men on the board, and the statistics of the others
    Opening,
}

impl WorkArgs {
    pub fn holding(&self, game: Game) -> Holding {
        let scope = match self.keep {
            Some(Keep::Opening) => Scope::Opening,
            Some(Keep::All) | None => self.max_men.map_or(Scope::Whole, Scope::Endgames),
        };
        let measure = if self.quick { Measure::Dtz } else { Measure::Depth };
        Holding { scope, ..Holding::whole(game).measured(measure) }
    }
}

pub(super) fn parse_size(text: &str) -> Result<u64, &'static str> {
    let size = text.parse::<ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| "expected a size such as 4GB or 512MiB")
}

impl Args {
    pub fn run(self, folder: &Folder) -> anyhow::Result<()> {
        self.work.threads.install()?;
        let asked = self.game.as_ref().map(GameArgs::game).transpose()?;
        let asked = asked.map(|game| self.work.holding(game));
        let (recorded, others) = match asked {
            Some(holding) if !self.repair || self.unit.is_some() => (Vec::new(), vec![holding]),
            Some(holding) => self.to_repair(folder, holding)?,
            None => all_to_repair(folder)?,
        };
        for &holding in recorded.iter().chain(&others) {
            let job = Job {
                method: self.work.method,
                memory: self.work.memory,
                check_disk: !self.no_disk_check,
                repair: self.repair,
                follows_record: recorded.contains(&holding),
                ..Job::new(holding)
            };
            let unit = self.unit.as_deref().map(|name| unit_named(holding, name)).transpose()?;
            let timings = self.timings.as_deref().map(|path| {
                let file = File::options().append(true).create(true).open(path);
                file.map_err(Error::io("write", path))
            });
            run_job(folder, &job, unit, timings.transpose()?)?;
        }
        Ok(())
    }

    /// What a repair of `asked` covers: holdings as the folder has recorded them, and others.
    ///
    /// It keeps to the scope and the kinds of table that the folder has, unless it is told otherwise.
    fn to_repair(&self, folder: &Folder, asked: Holding) -> anyhow::Result<ToRepair> {
        let mut recorded = Holding::all(folder)?;
        recorded.retain(|held| held.game == asked.game && (held.is_quick() || !asked.is_quick()));
        if recorded.is_empty() {
            let held = if asked.is_quick() { asked } else { asked.as_measured_in(folder) };
            let kept = if self.work.keep.is_some() { held } else { held.as_kept_in(folder) };
            return Ok((Vec::new(), vec![kept]));
        }
        if self.work.keep.is_none() && self.work.max_men.is_none() {
            return Ok((recorded, Vec::new()));
        }
        let kinds: BTreeSet<_> = recorded.iter().map(|held| asked.measured(held.measure)).collect();
        Ok((Vec::new(), kinds.into_iter().collect()))
    }
}

/// The holdings that come from records, and those that do not.
type ToRepair = (Vec<Holding>, Vec<Holding>);

/// Every game in `folder`, with those whose tables were copied there.
fn all_to_repair(folder: &Folder) -> anyhow::Result<ToRepair> {
    let (recorded, root) = (Holding::all(folder)?, folder.root().display());
    let copied = Unrecorded::beside(folder, recorded.iter().copied())?.games(folder);
    ensure!(folder.root().exists(), "the folder {root} does not exist");
    ensure!(
        recorded.len() + copied.len() > 0,
        "{root} has no record of any game; name the game to repair"
    );
    let left = Unrecorded::beside(folder, recorded.iter().chain(&copied).copied())?.usage();
    if left.tables > 0 {
        let count = tables(left.tables);
        note(format_args!("This leaves out {count} of no known game; name a game to repair it"));
    }
    Ok((recorded, copied))
}

fn unit_named(holding: Holding, name: &str) -> anyhow::Result<Unit> {
    let find = |holding: Holding| holding.files().into_iter().find(|it| it.to_string() == name);
    if let Some(table) = find(holding) {
        return Ok(Unit::of(table));
    }
    match Measure::ALL.map(|kind| holding.measured(kind)).into_iter().find(|&it| find(it).is_some())
    {
        Some(other) => bail!("{holding} has no table {name:?}, but {other} has"),
        None => {
            bail!("{holding} has no table {name:?}; `merels plan {holding} --json` lists the units")
        }
    }
}

/// Solves `holding` on the current thread pool, as `merels solve` does.
pub(super) fn solve_holding(folder: &Folder, holding: Holding) -> anyhow::Result<()> {
    run_job(folder, &Job::new(holding), None, None)
}

/// Runs `job`, or only one `unit` of it, and shows its progress.
fn run_job(
    folder: &Folder,
    job: &Job,
    unit: Option<Unit>,
    mut timings: Option<File>,
) -> anyhow::Result<()> {
    let subject = unit.as_ref().map_or(job.holding.to_string(), Unit::to_string);
    let (mut running, mut logged) = (None, Ok(()));
    let report = |event: Event| match (event, &running) {
        (Event::Waiting, _) => note_waiting(folder),
        (Event::Damaged(table, reason), _) => {
            note(format_args!("{} is damaged: {reason}", folder.path(table).display()));
        }
        (Event::Unpacking(count), _) => note(format_args!(
            "This brings {} back to full size; `merels pack` from the original keeps a copy small",
            tables(count)
        )),
        (Event::Planned(work), _) if work.tables > 0 => {
            let (count, disk) = (tables(work.tables), size(work.disk.peak));
            note(format_args!("Solving {subject}: {count}, about {disk} of disk"));
            running = Some((Progress::new(work.cpu_time.as_nanos() as u64), Instant::now()));
        }
        (Event::Started(unit), Some((progress, _))) => progress.start(unit),
        (Event::Solved(unit, took), Some((progress, _))) => {
            // The two tables of a unit are of one size.
            let parts = unit.tables().len() as u32;
            for table in unit.tables() {
                progress.finish(table, (cpu_time(unit) / parts).as_nanos() as u64, took / parts);
            }
            if let (Some(file), Ok(())) = (&mut timings, &logged) {
                logged = file.write_all(timing(unit, took).as_bytes());
            }
        }
        _ => {}
    };
    let result = match unit {
        Some(unit) => job.run_unit(folder, unit, report),
        None => job.run(folder, report),
    };
    let took = running.map(|(_, started)| started.elapsed());
    result.map_err(|error| with_advice(error, job.holding, rayon::current_num_threads()))?;
    match took {
        Some(took) => note(format_args!("Solved {subject} in {}", rough_time(took))),
        None => note(format_args!("Nothing is left to solve for {subject}")),
    }
    logged.context("the tables are whole, but the timings could not be written")
}

/// A line for `--timings`. It is written in one go, so that several processes can share a file.
fn timing(unit: &Unit, took: Duration) -> String {
    let line = serde_json::json!({
        "unit": unit.to_string(),
        "positions": unit.positions(),
        "cycles": unit.has_cycles(),
        "threads": rayon::current_num_threads(),
        "seconds": took.as_secs_f64(),
    });
    format!("{line}\n")
}

/// Adds to the refusal of a solve on so many `threads` what the command line can do about it.
pub(super) fn with_advice(error: SolveError, holding: Holding, threads: usize) -> anyhow::Error {
    let advice = match error {
        SolveError::Table(error) => return error.into(),
        SolveError::Memory { needed, limit, .. } => match Ulimit::tightest(threads) {
            Some(ulimit @ Ulimit { option, bytes, reserved }) if ulimit.room() == limit => format!(
                "that is what `ulimit {option} {}` leaves beside the threads, and \
                 `ulimit {option} {}` is enough",
                bytes / bytesize::KIB,
                (needed + reserved).div_ceil(bytesize::KIB),
            ),
            _ => "`--memory` sets the limit".to_owned(),
        },
        SolveError::Disk { .. } => {
            let smaller = match (holding.scope, holding.is_quick()) {
                (Scope::Whole, false) => "`--keep opening` needs less, as does `--quick`, and ",
                (Scope::Whole, true) => "`--keep opening` needs less, and ",
                (_, false) => "`--quick` needs less, and ",
                (_, true) => "",
            };
            format!("{smaller}`--no-disk-check` tries anyway")
        }
    };
    anyhow!("{error}; {advice}")
}
