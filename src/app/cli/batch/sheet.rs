//! A batch whose positions are one column of a CSV file.

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Context, bail};
use csv::{ReaderBuilder, StringRecord};

use super::answer::{Answer, Tally};
use super::writer::Writer;
use crate::app::cli::lines::Lines;
use crate::probe::{HeldTable, Tablebase};
use crate::text::{LONGEST_LINE, excerpt, is_position, plain};

/// The names that a column of positions is known by without `--column`.
const USUAL_NAMES: [&str; 4] = ["position", "positions", "fen", "mfen"];
/// The last is taken if the header has only one column, since a position has commas in it.
const SEPARATORS: [u8; 3] = [b',', b'\t', b';'];
/// The most lines above the header.
const LONGEST_PREAMBLE: usize = 100;
/// More than the cache has frames, so that scattered positions are only peeked at.
const ROWS_AT_ONCE: usize = 8192;

/// Whether `lines` can only be the beginning of a CSV file, with or without a title.
pub(super) fn begins_with<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut above = lines.take(LONGEST_PREAMBLE + 1).take_while(|line| !has_position(line));
    above.any(is_header)
}

/// Whether `line` is a header with a column of positions, or announces one.
pub(super) fn is_header(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    let names_positions = USUAL_NAMES.iter().any(|name| lower.contains(name));
    is_separator_line(line)
        || names_positions && !has_position(line) && Header::of(line, None).is_some()
}

/// Whether `line` is a position, or has one in a cell.
fn has_position(line: &str) -> bool {
    is_position(line) || SEPARATORS.into_iter().any(|it| cells(line, it).iter().any(is_position))
}

/// The line that tells Excel the separator.
fn is_separator_line(line: &str) -> bool {
    line.trim_end().len() <= 5 && line.to_ascii_lowercase().starts_with("sep=")
}

pub(super) fn run(
    tables: &Tablebase,
    mut input: Lines<impl Read>,
    column: Option<&str>,
    writes_csv: bool,
) -> anyhow::Result<Tally> {
    let (header, lines_above) = Header::find(&mut input, column)?;
    // A damaged table is the concern of the rows that need it.
    let has_dtz = || tables.tables().map_or(true, |held| held.iter().any(HeldTable::has_dtz));
    let output = writes_csv.then(|| Writer::new(&header.names, header.separator, has_dtz()));
    let mut output = output.transpose()?;
    let text = Text { input, waiting: VecDeque::new(), in_row: 0 };
    let mut reader = reader(header.separator).from_reader(text);
    let mut tally = Tally::default();
    loop {
        let (mut rows, mut cells) = (Vec::new(), StringRecord::new());
        while rows.len() < ROWS_AT_ONCE && reader.read_record(&mut cells)? {
            reader.get_mut().in_row = 0;
            let inner_lines = cells.as_slice().matches('\n').count() as u64;
            // A row's own position is before any blank lines, and an open quote takes its last break.
            let from_end = reader.position().line().saturating_sub(1 + inner_lines);
            let line = lines_above + from_end.max(cells.position().map_or(1, |it| it.line()));
            if !cells.as_slice().trim().is_empty() && !cells.as_slice().starts_with("```") {
                rows.push((line, cells.clone()));
            }
        }
        let located = |(answer, (line, _)): (Answer, &(u64, _))| match answer {
            Answer::Failure { error } => Answer::failure(format!("line {line}: {error}")),
            value => value,
        };
        let answers = Answer::to_all(tables, &rows, |(_, cells)| header.position(cells));
        let answers = Vec::from_iter(answers.into_iter().zip(&rows).map(located));
        match &mut output {
            Some(output) => {
                answers.iter().for_each(|answer| tally.count(answer));
                output.write(rows.iter().map(|(_, cells)| cells).zip(&answers))?;
            }
            None => tally.print(&answers)?,
        }
        if rows.len() < ROWS_AT_ONCE {
            return Ok(tally);
        }
    }
}

struct Header {
    names: StringRecord,
    separator: u8,
    /// The place of the column of positions.
    column: usize,
}

impl Header {
    /// Reads up to the header, and gives it with the number of its line.
    fn find(input: &mut Lines<impl Read>, column: Option<&str>) -> anyhow::Result<(Header, u64)> {
        let mut first = None;
        for number in 1..=LONGEST_PREAMBLE as u64 + 1 {
            let Some(line) = input.line()? else { break };
            if has_position(&line) {
                first.get_or_insert(line);
                break;
            } else if is_separator_line(&line) || line.trim().is_empty() {
                continue;
            } else if let Some(header) = Header::of(&line, column) {
                return Ok((header, number));
            }
            first.get_or_insert(line);
        }
        let first = excerpt(&first.context("the input is empty, and CSV has at least a header")?);
        match column {
            Some(name) => bail!("no header has a column {name:?}; the first line is {first:?}"),
            None => bail!(
                "no header has a column position or FEN, so name one with --column; the first \
                 line is {first:?}"
            ),
        }
    }

    /// `line` as a header, with the separator that splits it into the most columns.
    fn of(line: &str, column: Option<&str>) -> Option<Header> {
        let key = |name: &str| plain(name).trim_matches([' ', '#', '"']).to_lowercase();
        let header = |separator| {
            let names = cells(line, separator);
            let find = |wanted: &str| names.iter().position(|name| key(name) == key(wanted));
            let numbered = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            // A spreadsheet pads a title with empty cells.
            let is_named =
                |&place: &usize| names.iter().skip(place).any(|it| !it.trim().is_empty());
            let column = match column {
                Some(name) => find(name).or(numbered(name).filter(is_named)),
                None => USUAL_NAMES.into_iter().find_map(find),
            }?;
            Some(Header { names, separator, column })
        };
        SEPARATORS.into_iter().filter_map(header).max_by_key(|header| header.names.len())
    }

    fn position<'a>(&self, cells: &'a StringRecord) -> Result<&'a str, String> {
        let hides_row = |cell: &str| cell.lines().skip(1).any(has_position);
        if cells.iter().any(hides_row) {
            Err("a quote is not closed, and the rows below are part of this one".into())
        } else if cells.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty()) {
            Err(format!(
                "the row has {} cells and the header {}; a cell with the separator in it needs quotes",
                cells.len(),
                self.names.len()
            ))
        } else {
            Ok(cells.get(self.column).unwrap_or_default())
        }
    }
}

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

fn cells(line: &str, separator: u8) -> StringRecord {
    let mut rows = reader(separator).from_reader(line.as_bytes()).into_records();
    rows.next().and_then(Result::ok).unwrap_or_default()
}

/// The lines below the header as UTF-8, with a limit on the length of a row.
struct Text<R> {
    input: Lines<R>,
    waiting: VecDeque<u8>,
    /// The bytes read since the last row ended.
    in_row: usize,
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.waiting.is_empty()
            && let Some(line) = self.input.line()?
        {
            self.in_row += line.len();
            self.waiting.extend(line.bytes().chain([b'\n']));
        }
        if self.in_row > LONGEST_LINE {
            let most = LONGEST_LINE >> 20;
            return Err(io::Error::other(format!(
                "a row has at most {most} MiB; is a quote left open?"
            )));
        }
        self.waiting.read(buffer)
    }
}
