//! Telling what a check has found wrong.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::bail;

use crate::check::verify::{Fault, Passed};
use crate::game::TableId;
use crate::table::Error;

/// Each problem is told once, and absent tables in one sentence.
#[derive(Default)]
pub(in crate::app::cli) struct Problems {
    lines: Vec<String>,
    absent: HashSet<TableId>,
    first_absent: Option<Error>,
}

impl Problems {
    /// The `results` if none is a fault. Otherwise it fails with the `summary` of how many passed.
    pub(super) fn passed(
        results: Vec<Result<Passed, Fault>>,
        summary: impl FnOnce(usize) -> String,
    ) -> anyhow::Result<Vec<Passed>> {
        let mut problems = Problems::default();
        let passed =
            results.into_iter().filter_map(|it| it.map_err(|fault| problems.add(fault)).ok());
        let passed: Vec<_> = passed.collect();
        problems.fail_if_any(summary(passed.len())).map(|()| passed)
    }

    pub fn add(&mut self, fault: Fault) {
        match fault {
            Fault::Unreadable(error @ Error::Missing { table, .. }) => {
                self.absent.insert(table);
                self.first_absent.get_or_insert(error);
            }
            fault => self.add_line(fault.to_string()),
        }
    }

    pub fn add_line(&mut self, line: String) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// Lists the problems and fails with `summary`, even if nobody reads the list.
    pub fn fail_if_any(self, summary: impl Display) -> anyhow::Result<()> {
        drop(self.lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}")));
        match (self.first_absent, self.absent.len()) {
            (Some(error), 1) => bail!("{summary}; {error}"),
            (Some(error), count) => bail!("{summary}; {count} are absent, of which {error}"),
            (None, _) if self.lines.is_empty() => Ok(()),
            (None, _) => bail!("{summary}"),
        }
    }
}
