//! The answer to one position of a batch, and the count of those that failed.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use crate::game::Setup;
use crate::probe::{Appraisal, Tablebase};
use crate::text::printable;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Answer {
    Value(Appraisal),
    Failure { error: String },
}

impl Answer {
    /// The answers to `items`, each of which has the text of a `position`, or the reason why not.
    pub fn to_all<T: Sync>(
        tables: &Tablebase,
        items: &[T],
        position: impl Fn(&T) -> Result<&str, String> + Sync,
    ) -> Vec<Answer> {
        let read = |item| tables.game().parse_setup(position(item)?).map_err(|it| it.to_string());
        let setups: Vec<Result<Setup, String>> = items.par_iter().map(read).collect();
        let answer = |tables: &Tablebase, _, setup: &Result<Setup, String>| match setup {
            Ok(setup) => tables.appraise(&setup.state).map_or_else(Answer::failure, Answer::Value),
            Err(cause) => Answer::failure(cause),
        };
        tables.map_in_file_order(&setups, |it| Some(it.as_ref().ok()?.state.position()), answer)
    }

    pub fn failure(cause: impl ToString) -> Answer {
        Answer::Failure { error: printable(&cause.to_string()) }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    read: usize,
    failed: usize,
    /// The cause of the first failure.
    first: Option<String>,
}

impl Tally {
    pub fn count(&mut self, answer: &Answer) {
        self.read += 1;
        if let Answer::Failure { error } = answer {
            self.failed += 1;
            self.first.get_or_insert_with(|| error.clone());
        }
    }

    /// Counts `answers`, and writes each to standard output as a line of JSON.
    pub fn print(&mut self, answers: &[Answer]) -> anyhow::Result<()> {
        let mut text = Vec::new();
        for answer in answers {
            self.count(answer);
            serde_json::to_writer(&mut text, answer)?;
            text.push(b'\n');
        }
        io::stdout().write_all(&text)?;
        Ok(io::stdout().flush()?)
    }

    /// Fails if any of the lines or rows did.
    pub fn verdict(self, unit: &str) -> anyhow::Result<()> {
        let Tally { read, failed, first: Some(first) } = self else { return Ok(()) };
        anyhow::bail!("{failed} of {read} {unit} could not be answered; the first: {first}")
    }
}
