//! What can go wrong with tables.

use std::io;
use std::path::{Path, PathBuf};

use super::shell_word;
use crate::game::{Game, InvalidPosition, TableId};

/// Why there is no value. A table that is missing or damaged is always an error, never a draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position is not one of the game's.
    #[error(transparent)]
    InvalidPosition(#[from] InvalidPosition),

    /// The folder does not hold a table that is needed.
    #[error(
        "table {table} {}; build it with `{command}`",
        match (deleted, packed) {
            (true, _) => "was deleted by `--keep opening`",
            (_, true) => "is packed, and is needed in full",
            _ => "is missing",
        }
    )]
    #[non_exhaustive]
    Missing {
        /// The table.
        table: TableId,
        /// Whether it was solved, and then deleted to save space.
        deleted: bool,
        /// Whether the folder has it, but packed into less than is needed.
        packed: bool,
        /// The command that builds it.
        command: String,
    },

    /// A file is not the whole, unchanged table that its name promises.
    #[error("{} is damaged: {reason}; {remedy}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
        /// What can be done about it.
        remedy: String,
    },

    /// A file was written by a later release.
    #[error("{} uses {feature}, which needs a newer merels", path.display())]
    #[non_exhaustive]
    Unsupported {
        /// The file.
        path: PathBuf,
        /// What this release does not know.
        feature: String,
    },

    /// The operating system refused to read or write a file.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was being done, such as `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },

    /// A pocket file has no value for the position, which no game can come to from the start.
    #[error(
        "the position is not covered by {}: its mills do not fit the men that have been removed, so \
         it cannot arise in play. Tables from `merels solve` have every position",
        path.display()
    )]
    #[non_exhaustive]
    NotCovered {
        /// The file.
        path: PathBuf,
    },
}

impl Error {
    /// The error for a table of `game` that `folder` does not hold.
    pub(crate) fn missing(game: Game, folder: &Path, table: TableId, deleted: bool) -> Error {
        let command = solve_command(game, folder, table);
        Error::Missing { table, deleted, packed: false, command }
    }

    /// The error for a table of `game` that `folder` holds only as `pack` wrote it.
    pub(crate) fn packed(game: Game, folder: &Path, table: TableId) -> Error {
        let command = solve_command(game, folder, table);
        Error::Missing { table, deleted: false, packed: true, command }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Into<String>) -> Error {
        let remedy = format!("`{}` rebuilds it", repair_command(path));
        Error::Damaged { path: path.to_owned(), reason: reason.into(), remedy }
    }

    pub(crate) fn damaged_pocket(path: &Path, reason: impl Into<String>) -> Error {
        let remedy = "get a fresh copy, or make one with `merels pack --pocket`".into();
        Error::Damaged { path: path.to_owned(), reason: reason.into(), remedy }
    }

    /// Whether the bytes have been asked for and are yet to come, so that a later try may do.
    pub(crate) fn is_pending(&self) -> bool {
        matches!(self, Error::Io { cause, .. } if cause.kind() == io::ErrorKind::WouldBlock)
    }

    /// Whether the disk, or the user's share of it, has no room left.
    #[cfg(feature = "solve")]
    pub(crate) fn is_disk_full(&self) -> bool {
        use io::ErrorKind::{QuotaExceeded, StorageFull};
        matches!(self, Error::Io { cause, .. } if matches!(cause.kind(), StorageFull | QuotaExceeded))
    }

    /// A function for `map_err` that says what was being done to which file.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Io { action, path: path.to_owned(), cause }
    }
}

/// All `answers`, or the first error. It goes on past one that is pending, so that the bytes for all
/// of them are asked for at once.
pub(crate) fn all_of<T>(answers: impl Iterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let (mut all, mut pending) = (Vec::with_capacity(answers.size_hint().0), None);
    for answer in answers {
        match answer {
            Err(error) if error.is_pending() => pending = Some(error),
            answer => all.push(answer?),
        }
    }
    pending.map_or(Ok(all), Err)
}

/// The command that builds `table` of `game` in `folder`.
pub fn solve_command(game: Game, folder: &Path, table: TableId) -> String {
    // A pocket file may stand in the place of the folder.
    let folder = if folder.is_file() { folder.with_file_name(".") } else { folder.into() };
    let material = table.material();
    let mut command = format!("merels solve {game}");
    if material.hands_are_empty() {
        command += &format!(" --max-men {}", material.men[0].max(material.men[1]));
    }
    if table.measure() != game.rules().measures()[0] {
        command += " --quick";
    }
    if !folder.as_os_str().is_empty() {
        command += &format!(" --db {}", shell_word(&folder.to_string_lossy()));
    }
    command
}

/// The command that rebuilds the table at `path`, which lies in a subfolder of its database.
fn repair_command(path: &Path) -> String {
    let folder = path.ancestors().nth(2).unwrap_or(Path::new("."));
    format!("merels solve --repair --db {}", shell_word(&folder.to_string_lossy()))
}
