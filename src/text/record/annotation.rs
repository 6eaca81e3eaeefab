//! What stands between the turns of a record: comments and variations.

use std::collections::BTreeMap;

use crate::game::Played;

/// The annotations of one line of play, by the number of its turns before each.
pub type Annotations = BTreeMap<usize, Annotation>;

/// What is written after a turn, or before the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Such as `??`.
    pub mark: &'static str,
    /// From the record.
    pub comment: Option<String>,
    /// From the review.
    pub finding: Option<String>,
    /// What could have been played in the place of the turn.
    pub variations: Vec<Variation>,
}

/// A line of at least one turn that branches off another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub turns: Vec<Played>,
    pub annotations: Annotations,
}

/// Adds `text` to the comment that follows `count` turns.
pub(super) fn add_comment(annotations: &mut Annotations, count: usize, text: &str) {
    if !text.trim().is_empty() {
        append(annotations.entry(count).or_default().comment.get_or_insert_default(), text.trim());
    }
}

pub(super) fn append(comment: &mut String, text: &str) {
    comment.extend([if comment.is_empty() || text.is_empty() { "" } else { " " }, text]);
}
