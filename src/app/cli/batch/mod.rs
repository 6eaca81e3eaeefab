//! `merels query --batch`.
//!
//! Whatever lines are waiting are answered at once, on all cores, before any more are asked for. So
//! a file is labelled at full speed, and a program that sends one line gets one line back.

mod answer;
mod sheet;
mod writer;

use std::io::{self, Read};

use super::lines::Lines;
use crate::probe::Tablebase;
use answer::{Answer, Tally};

/// Reads CSV if that is asked for, or if a header with a column of positions is above the first.
pub(super) fn run(
    tables: &Tablebase,
    column: Option<&str>,
    writes_csv: bool,
) -> anyhow::Result<()> {
    let mut input = Lines::new(io::stdin().lock());
    if column.is_some() || writes_csv || sheet::begins_with(input.peek()?) {
        sheet::run(tables, input, column, writes_csv)?.verdict("rows")
    } else {
        answer_lines(tables, input)?.verdict("lines")
    }
}

fn answer_lines(tables: &Tablebase, mut input: Lines<impl Read>) -> anyhow::Result<Tally> {
    // Blank lines at the end of a file are dropped. On a pipe somebody may be waiting for each.
    let is_file = input_is_file();
    let (mut tally, mut blanks) = (Tally::default(), 0);
    while let Some(mut lines) = if is_file { input.plenty()? } else { input.waiting()? } {
        let arrived = lines.len();
        while is_file && lines.pop_if(|line| line.trim().is_empty()).is_some() {}
        if !lines.is_empty() {
            (0..blanks).try_for_each(|_| tally.print(&answers(tables, &[String::new()])))?;
            blanks = 0;
        }
        blanks += arrived - lines.len();
        tally.print(&answers(tables, &lines))?;
    }
    Ok(tally)
}

#[cfg(not(windows))]
fn input_is_file() -> bool {
    same_file::Handle::stdin().and_then(|it| it.as_file().metadata()).is_ok_and(|it| it.is_file())
}

/// The metadata of a pipe, too, are those of a file here.
#[cfg(windows)]
fn input_is_file() -> bool {
    winapi_util::file::typ(winapi_util::HandleRef::stdin()).is_ok_and(|kind| kind.is_disk())
}

fn answers(tables: &Tablebase, lines: &[String]) -> Vec<Answer> {
    let explained = |(answer, line): (Answer, &String)| match answer {
        Answer::Failure { .. } if sheet::is_header(line) => {
            Answer::failure("this is a header, but not at the top; name its column with --column")
        }
        answer => answer,
    };
    Answer::to_all(tables, lines, |line| Ok(line)).into_iter().zip(lines).map(explained).collect()
}
