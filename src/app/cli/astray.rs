//! What is wrong with a `--db` that leads to no table, and which folder was probably meant.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use crate::build::store::has_tables;
use crate::game::{Measure, TableId};
use crate::table::{Error, Folder, shell_word};

/// The most folders that are looked into, so that a wrong path on a large disk fails at once.
const MOST_NEARBY: usize = 2000;

/// A path that was given for a folder of tables, and has none.
pub(super) struct Astray {
    path: PathBuf,
    fault: Fault,
    likely: Option<PathBuf>,
}

#[derive(PartialEq)]
enum Fault {
    /// It starts with a `~` that the shell left as it was, as in `--db=~/mill`.
    Tilde,
    /// It is several folders, as in a search path.
    List(Vec<PathBuf>),
    /// This file is where it needs a folder.
    File(PathBuf),
    /// It is a link to this, which does not exist.
    Link(PathBuf),
    Absent,
    Empty,
}

impl Astray {
    /// Looks at `path`, unless it has tables or is an empty folder with none nearby.
    pub fn of(path: &Path) -> Option<Astray> {
        if has_tables(path) {
            return None;
        }
        let fault = Fault::of(path);
        let likely = fault.nearby(path).find(|folder| has_tables(folder));
        (fault != Fault::Empty || likely.is_some()).then(|| Astray {
            path: path.into(),
            fault,
            likely,
        })
    }

    /// Whether tables that were written there would be in a place that nobody meant.
    pub fn is_misspelt(&self) -> bool {
        !matches!(self.fault, Fault::Absent | Fault::Empty)
    }

    /// Whether there is more to say than that it is new.
    pub fn is_suspect(&self) -> bool {
        self.is_misspelt() || self.likely.is_some()
    }

    /// Whether it lies inside a folder of tables, or around one.
    pub fn is_nested(&self) -> bool {
        let is_around = |likely: &PathBuf| likely.starts_with(&self.path);
        let is_inside = || outwards(&self.path).any(|folder| has_tables(&folder));
        self.likely.as_ref().is_some_and(is_around) || is_inside()
    }

    /// The same for a path that was not given with `--db`.
    pub fn without_advice(self) -> Astray {
        Astray { likely: None, ..self }
    }

    /// Replaces the `error` of a command by its cause, or else adds that as a second line.
    pub fn explain(self, error: anyhow::Error) -> anyhow::Error {
        let text = match error.downcast_ref() {
            Some(Error::Missing { table, command, .. }) => match self.lacking(*table) {
                astray if astray.is_suspect() => astray.to_string(),
                astray if astray.fault == Fault::Empty => return error,
                astray => format!(
                    "{astray}, so table {table} is missing; name the right folder with `--db`, \
                     or start a new one with `{command}`"
                ),
            },
            Some(Error::Io { path, .. } | Error::Damaged { path, .. })
                if path.starts_with(&self.path) && self.is_misspelt() =>
            {
                self.to_string()
            }
            _ => format!("{error:#}\nnote: {self}"),
        };
        anyhow::Error::msg(text)
    }

    /// The same, with a likely folder only if it has `table` in some kind.
    fn lacking(self, table: TableId) -> Astray {
        let has_it = |root: &PathBuf| {
            let folder = Folder::new(root);
            Measure::ALL.iter().any(|&kind| folder.path(table.measured(kind)).exists())
        };
        let likely = self.fault.nearby(&self.path).find(has_it);
        Astray { likely, ..self }
    }
}

impl Fault {
    fn of(path: &Path) -> Fault {
        let text = path.to_string_lossy();
        let separators: &[char] = if cfg!(windows) { &[';', ','] } else { &[':', ';', ','] };
        let parts: Vec<PathBuf> = text.split(separators).map(|part| part.trim().into()).collect();
        let is_list = parts.len() > 1
            && (parts.iter().all(|part| part.is_dir())
                || parts.iter().any(|part| has_tables(&expanded(part))));
        if path.is_dir() {
            Fault::Empty
        } else if let Some(file) = path.ancestors().find(|it| it.exists() && !it.is_dir()) {
            Fault::File(file.into())
        } else if let Ok(target) = path.read_link() {
            Fault::Link(target)
        } else if is_list {
            Fault::List(parts)
        } else if text.starts_with('~') {
            Fault::Tilde
        } else {
            Fault::Absent
        }
    }

    /// The folders that `path` may have been meant for, the most likely first.
    fn nearby(&self, path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let folders: Vec<_> = match self {
            Fault::Tilde => vec![expanded(path)],
            Fault::List(parts) => parts.iter().map(|part| expanded(part)).collect(),
            Fault::File(_) | Fault::Link(_) => outwards(path).collect(),
            Fault::Absent => outwards(path).chain(alike(path)).collect(),
            Fault::Empty => outwards(path).chain(inwards(path)).collect(),
        };
        folders.into_iter()
    }
}

/// `path` as a shell would have passed it on.
fn expanded(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The folders that `path` lies in, as far out as a table's file lies deep.
fn outwards(path: &Path) -> impl Iterator<Item = PathBuf> {
    // On Windows a canonical path begins with `\\?\`, which is nothing to suggest.
    let resolved = path.canonicalize().ok().filter(|_| !cfg!(windows));
    let whole = resolved.or_else(|| std::path::absolute(path).ok()).unwrap_or_default();
    Vec::from_iter(whole.ancestors().skip(1).take(2).map(PathBuf::from)).into_iter()
}

/// The folders in `path`, and then those in them.
fn inwards(path: &Path) -> impl Iterator<Item = PathBuf> {
    let children = subfolders(path);
    let grandchildren = children.clone().into_iter().flat_map(|child| subfolders(&child));
    children.into_iter().chain(grandchildren).take(MOST_NEARBY)
}

/// `path` with another name for its first part that does not exist, the most alike first.
fn alike(path: &Path) -> impl Iterator<Item = PathBuf> {
    let wrong = path.ancestors().take_while(|it| it.file_name().is_some() && !it.exists()).last();
    let wrong = wrong.unwrap_or(path);
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut others = subfolders(wrong.parent().unwrap_or(wrong));
    others.sort_by_cached_key(|other| strsim::damerau_levenshtein(&name(other), &name(wrong)));
    let rest = path.strip_prefix(wrong).unwrap_or(path);
    others.into_iter().map(move |other| other.iter().chain(rest).collect())
}

/// The folders in `path`, which may be empty for the current one, by name.
fn subfolders(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(path)).into_iter().flatten().flatten();
    let paths = entries.take(MOST_NEARBY).map(|entry| path.join(entry.file_name()));
    let mut folders: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}

impl fmt::Display for Astray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |path: &Path| shell_word(&path.to_string_lossy());
        let path = word(&self.path);
        match &self.fault {
            Fault::Tilde => write!(f, "{path} starts with a `~` that the shell did not expand"),
            Fault::List(_) => write!(f, "{path} is a list, and one folder has to hold all tables"),
            Fault::File(file) => write!(f, "{} is a file, not a folder", word(file)),
            Fault::Link(to) => write!(f, "{path} is a link to {}, which does not exist", word(to)),
            Fault::Absent => write!(f, "the folder {path} does not exist"),
            Fault::Empty => write!(f, "the folder {path} holds no tables"),
        }?;
        match (&self.likely, &self.fault) {
            (Some(likely), _) => {
                write!(f, "; there are tables in {0}, so try `--db {0}`", word(likely))
            }
            (None, Fault::Tilde) => write!(f, "; write the path in full"),
            (None, _) => Ok(()),
        }
    }
}
