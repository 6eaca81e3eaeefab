//! The command line. It is public only so that the program can call it, and is not a library API.

mod args;
mod argv;
mod astray;
mod batch;
mod claim;
mod completions;
mod diagram;
mod engine;
mod find;
mod lines;
mod list;
mod manifest;
mod pack;
mod picture;
mod plan;
mod play;
mod pockets;
mod progress;
mod puzzles;
mod query;
mod records;
mod reduction;
mod remove;
mod review;
mod selection;
mod serve;
mod site;
mod solve;
mod stats;
mod threads;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{bail, ensure};
use clap::{Parser, Subcommand};

use self::astray::Astray;
use self::pockets::Pockets;
use crate::table::Folder;
use crate::text::harmless_json;

/// A solver and endgame database for Nine Men's Morris and the other mill games.
#[derive(Parser)]
#[command(name = "merels", bin_name = "merels", version)]
struct Cli {
    /// The folder of tables, which holds any number of games, or a pocket file
    #[arg(long, global = true, value_name = "DIR", env = "MERELS_DB", default_value = "databases")]
    db: std::path::PathBuf,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Stats(stats::Args),
    Plan(plan::Args),
    List(list::Args),
    Remove(remove::Args),
    Pack(pack::Args),
    Query(query::Args),
    Find(find::Args),
    Review(review::Args),
    Puzzles(puzzles::Args),
    Play(play::Args),
    Engine(engine::Args),
    Completions(completions::Args),
    Verify(verify::Args),
    Manifest(manifest::Args),
    Claim(claim::Args),
    Serve(serve::Args),
    Site(site::Args),
    Diagram(diagram::Args),
}

impl Command {
    /// Runs the command, and where `folder` is not one of tables, says so in good time.
    fn run_checked(self, folder: &Folder) -> anyhow::Result<()> {
        use Command::*;
        let is_used = !matches!(self, Completions(_) | Diagram(_));
        let pockets = if is_used { Pockets::of(folder) } else { None };
        if let Some(pockets) = pockets {
            let reads = matches!(
                self,
                Query(_)
                    | Review(_)
                    | Play(_)
                    | Engine(_)
                    | Serve(_)
                    | Site(_)
                    | Verify(_)
                    | List(_)
            ) || matches!(&self, Puzzles(args) if args.reads_records());
            ensure!(
                reads || !folder.root().is_file(),
                "{} is a pocket file, and this command needs a folder of tables",
                folder.root().display()
            );
            return self.run(folder).map_err(|error| pockets.explain(error, reads));
        }
        let Some(astray) = is_used.then(|| Astray::of(folder.root())).flatten() else {
            return self.run(folder);
        };
        match self {
            Solve(_) | Plan(_) | Claim(_) | List(_) if astray.is_misspelt() => bail!("{astray}"),
            // These have no use for a folder without tables.
            Verify(_) | Manifest(_) | Remove(_) if astray.is_suspect() => bail!("{astray}"),
            // To these, a new folder is nothing unusual.
            Solve(_) | Plan(_) if !astray.is_nested() => self.run(folder),
            // These go on without tables.
            Solve(_) | Plan(_) | Claim(_) | List(_) | Serve(_) | Engine(_) => {
                if astray.is_suspect() {
                    progress::note(format_args!("note: {astray}"));
                }
                self.run(folder)
            }
            _ => {
                self.run(folder).map_err(|e| if is_closed_pipe(&e) { e } else { astray.explain(e) })
            }
        }
    }

    fn run(self, folder: &Folder) -> anyhow::Result<()> {
        match self {
            Command::Solve(args) => args.run(folder),
            Command::Stats(args) => args.run(folder),
            Command::Plan(args) => args.run(folder),
            Command::List(args) => args.run(folder),
            Command::Remove(args) => args.run(folder),
            Command::Pack(args) => args.run(folder),
            Command::Query(args) => args.run(folder),
            Command::Find(args) => args.run(folder),
            Command::Review(args) => args.run(folder),
            Command::Puzzles(args) => args.run(folder),
            Command::Play(args) => args.run(folder),
            Command::Engine(args) => args.run(folder),
            Command::Completions(args) => args.run(),
            Command::Verify(args) => args.run(folder),
            Command::Manifest(args) => args.run(folder),
            Command::Claim(args) => args.run(folder),
            Command::Serve(args) => args.run(folder),
            Command::Site(args) => args.run(folder),
            Command::Diagram(args) => args.run(folder),
        }
    }
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect())
}

/// Runs the program with these `arguments`, of which the first is its name. On a mistake in them, or
/// after help, it ends the process.
pub fn run(arguments: Vec<OsString>) -> ExitCode {
    let cli = Cli::parse_from(argv::regrouped(arguments));
    match cli.command.run_checked(&Folder::new(cli.db)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // If standard error is closed too, the status has to say it all.
            drop(writeln!(io::stderr(), "error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Whether the reader of our output has simply had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes `value` to standard output as one line of JSON.
fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", harmless_json(serde_json::to_string(value)?))?)
}
