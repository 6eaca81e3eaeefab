//! The rows of a CSV file written back, each with its answer.

use std::io::{self, Stdout};

use csv::{StringRecord, WriterBuilder};

use super::answer::Answer;
use crate::text::harmless_cell;

/// The fields of an answer's JSON, which become columns.
const FIELDS: [&str; 4] = ["result", "plies", "dtz", "error"];

pub(super) struct Writer {
    out: csv::Writer<Stdout>,
    /// The columns of the input.
    width: usize,
    fields: Vec<&'static str>,
}

impl Writer {
    /// Begins with the header. Our columns get a prefix if it has one of their names already.
    pub fn new(names: &StringRecord, separator: u8, has_dtz: bool) -> io::Result<Writer> {
        let separator = if names.len() > 1 { separator } else { b',' };
        let out =
            WriterBuilder::new().delimiter(separator).flexible(true).from_writer(io::stdout());
        let is_taken = |field: &&str| names.iter().any(|it| it.trim().eq_ignore_ascii_case(field));
        let prefix = if FIELDS.iter().any(is_taken) { "merels_" } else { "" };
        let fields = Vec::from_iter(FIELDS.into_iter().filter(|&it| has_dtz || it != "dtz"));
        let ours = fields.iter().map(|field| format!("{prefix}{field}")).collect();
        let mut writer = Writer { out, width: names.len(), fields };
        writer.row(names, ours)?;
        Ok(writer)
    }

    pub fn write<'a>(
        &mut self,
        rows: impl Iterator<Item = (&'a StringRecord, &'a Answer)>,
    ) -> io::Result<()> {
        for (cells, answer) in rows {
            let answer = serde_json::to_value(answer)?;
            let ours = self.fields.iter().map(|field| match &answer[field] {
                serde_json::Value::Null => String::new(),
                serde_json::Value::String(text) => text.clone(),
                number => number.to_string(),
            });
            self.row(cells, ours.collect())?;
        }
        self.out.flush()
    }

    /// Cells beyond the header's go last, so that ours stay in their columns.
    fn row(&mut self, cells: &StringRecord, ours: Vec<String>) -> io::Result<()> {
        let theirs = (0..self.width).map(|place| cells.get(place).unwrap_or_default());
        let surplus = cells.iter().skip(self.width).filter(|cell| !cell.is_empty());
        let row = theirs.chain(ours.iter().map(String::as_str)).chain(surplus);
        // The crate's own conversion would hide the kind of the error, and so a closed pipe.
        self.out.write_record(row.map(harmless_cell)).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }
}
