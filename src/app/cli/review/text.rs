//! Reviews and summaries for a terminal.

use std::io::{self, Write};

use textwrap::core::display_width;

use crate::app::cli::picture::{self, BOLD};
use crate::play::{Grid, Review, Summary};
use crate::text::printable;
use crate::text::record::Record;

/// A longer cell, such as a note, pushes the rest of its own row aside and widens no column.
const WIDEST_COLUMN: usize = 40;

const LEGEND: &str = "\
A slip is a turn that changed the result, and a short one is a slip that a club player could see.
Chances are the opponent's slips; one is unpunished if the player's next slip or the score undid it.";

pub(super) fn game(
    out: &mut impl Write,
    heading: Option<&str>,
    record: &Record,
    review: &Review,
) -> io::Result<()> {
    let players = record.tag("White").zip(record.tag("Black")).map(|(w, b)| format!("{w} - {b}"));
    let titles = [heading, record.title.as_deref(), players.as_deref()];
    let title = printable(&titles.into_iter().flatten().collect::<Vec<_>>().join(": "));
    if !title.is_empty() {
        writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    }
    if let Some(verdict) = &review.verdict {
        writeln!(out, "{BOLD}{verdict}{BOLD:#}\n")?;
    }
    let mut mistakes = Vec::new();
    for (turn, played) in review.turns.iter().zip(record.referee.turns()) {
        let (label, side) = (played.before.label(), played.before.state.side());
        let name = turn.name.clone() + if turn.mistake.is_some() { "??" } else { "" };
        let row = match turn.value {
            Some(value) => picture::move_row(&name, *value, &turn.notes),
            None => format!("{name:<12}no value"),
        };
        writeln!(out, "{label:<7}{side}  {row}")?;
        if let Some(mistake) = &turn.mistake {
            writeln!(out, "{:14}{BOLD}{}{BOLD:#}", "", mistake.in_words())?;
            mistakes.push(format!("{label} {}", turn.name));
        }
    }
    writeln!(out)?;
    if !mistakes.is_empty() {
        writeln!(out, "{BOLD}The result changed at {}.{BOLD:#}", mistakes.join(", "))?;
    }
    review.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    if let Some(last_words) = review.last_words() {
        writeln!(out, "{BOLD}{}{BOLD:#}", printable(&last_words))?;
    }
    heading.map_or(Ok(()), |_| writeln!(out))
}

pub(super) fn summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    table(out, &summary.games_table())?;
    table(out, &summary.players_table())?;
    writeln!(out, "{LEGEND}")
}

/// Writes the columns that have anything in them. The words of a heading stand one above the other.
fn table(out: &mut impl Write, Grid { header, rows }: &Grid) -> io::Result<()> {
    let heading = |name: &&str| {
        let (above, below) = name.split_once('_').unwrap_or(("", name));
        (above.to_owned(), below.replace('_', " "))
    };
    let (above, below): (Vec<_>, Vec<_>) = header.iter().map(heading).unzip();
    let width = |column: usize| {
        let widest =
            rows.iter().map(|row| display_width(&row[column])).max().filter(|&it| it > 0)?;
        Some(widest.min(WIDEST_COLUMN).max(above[column].len()).max(below[column].len()))
    };
    let widths = Vec::from_iter((0..header.len()).map(width));
    let line = |cells: &[String]| {
        let padded = cells.iter().zip(&widths).filter_map(|(cell, &width)| {
            Some(cell.clone() + &" ".repeat(2 + width?.saturating_sub(display_width(cell))))
        });
        String::from_iter(padded).trim_end().to_owned()
    };
    writeln!(out, "{BOLD}{}\n{}{BOLD:#}", line(&above), line(&below))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))?;
    writeln!(out)
}
