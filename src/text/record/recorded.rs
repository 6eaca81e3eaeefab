//! What is read of one game.

use super::annotation::{Annotations, Variation, add_comment};
use crate::game::{Referee, Score, Side};
use crate::text::excerpt;

/// What our own comments start with, so that a second review replaces them.
pub(super) const OUR_COMMENT: &str = "[%merels]";

/// The most notes on text that is passed over in one game.
pub(super) const MOST_NOTES: usize = 20;

/// One game, as far as it could be read. Its text is as the file had it, and not safe to print.
#[derive(Clone, Debug)]
pub struct Record {
    /// The first line of text above the moves.
    pub title: Option<String>,
    pub tags: Vec<(String, String)>,
    /// The start and the legal turns.
    pub referee: Referee,
    /// The comments and variations.
    pub annotations: Annotations,
    /// The results that the record claims, in a tag and after the moves.
    pub stated: Vec<Score>,
    /// What was passed over, and which of two readings was taken.
    pub notes: Vec<Note>,
    /// Why this is no game on the board and with the men that it was read for.
    pub objection: Option<String>,
    /// What stopped the reading of this game.
    pub fault: Option<Fault>,
}

/// A sentence on how a record was read. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Note {
    /// Some text was not read as moves.
    Omission(String),
    /// The text could mean something else too.
    Doubt(String),
}

impl Note {
    pub(super) fn unread(line: usize, text: &str) -> Note {
        Note::Omission(format!(
            "Line {line} has text that is not read as moves: {:?}.",
            excerpt(text.trim())
        ))
    }

    pub fn text(&self) -> &str {
        let (Note::Omission(text) | Note::Doubt(text)) = self;
        text
    }
}

/// What is wrong with a record or a file of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Fault {
    pub line: Option<usize>,
    pub problem: String,
}

impl Fault {
    pub(super) fn new(line: usize, problem: impl ToString) -> Fault {
        Fault { line: Some(line), problem: problem.to_string() }
    }

    pub(super) fn of_file(problem: impl ToString) -> Fault {
        Fault { line: None, problem: problem.to_string() }
    }
}

impl Record {
    /// The value of the tag `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let tag = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        tag.map(|(_, value)| value.as_str())
    }

    /// The name of the player of `side`, with single spaces, unless the record leaves it open.
    pub fn player(&self, side: Side) -> Option<String> {
        let name = Vec::from_iter(self.tag(side.name())?.split_whitespace()).join(" ");
        (!["", "?", "-"].contains(&name.as_str())).then_some(name)
    }

    /// That name, or else one such as `Unnamed White`.
    pub fn player_or_side(&self, side: Side) -> String {
        self.player(side).unwrap_or_else(|| format!("Unnamed {side}"))
    }

    /// The comment that follows `count` turns of the main line.
    pub fn comment(&self, count: usize) -> Option<&str> {
        self.annotations.get(&count)?.comment.as_deref()
    }

    /// The record of the turns that `referee` has seen, and of nothing else.
    pub fn new(referee: Referee) -> Record {
        Record {
            title: None,
            tags: Vec::new(),
            referee,
            annotations: Annotations::new(),
            stated: Vec::new(),
            notes: Vec::new(),
            objection: None,
            fault: None,
        }
    }

    /// Adds a note that is not there yet. Past a page of them, only doubts are still told apart.
    pub(super) fn add_note(&mut self, note: Note) {
        let most = if matches!(note, Note::Doubt(_)) { 2 * MOST_NOTES } else { MOST_NOTES };
        let more = || Note::Omission("There is more such text further on.".to_owned());
        let note = if self.notes.len() < most { note } else { more() };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn add_comment(&mut self, text: &str) {
        if self.fault.is_none() {
            add_comment(&mut self.annotations, self.referee.turns().len(), text);
        }
    }
}

impl From<Record> for Variation {
    fn from(record: Record) -> Variation {
        Variation { turns: record.referee.turns().to_vec(), annotations: record.annotations }
    }
}
