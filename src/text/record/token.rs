//! What a file is made of, whatever its layout.

use super::recorded::{Fault, Note};
use super::words::Word;
use crate::game::{Move, Side};

/// The most moves, numbers, tags, comments and lines of text in one game.
pub(super) const MOST_TOKENS: usize = 1_000_000;
pub(super) const DEEPEST_VARIATION: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(String, String),
    /// The `position` command of an engine, with its position unless that is the start.
    Command(Option<String>),
    /// A position on a line of its own.
    Position(String),
    Word(Word),
    /// A move that is not written out, but follows from two positions.
    Implied(Move),
    /// Who is said to have made the move before it.
    MovedBy(Side),
    /// Text that is kept with the turn before it.
    Comment(String),
    /// Moves in the place of the turn before, the first with its number.
    Variation(Vec<Item>),
    /// Text that is marked as no part of the game, such as a variation without a number.
    Aside(String),
    /// A line that is for people to read.
    Prose(String),
    /// A sign that the file is the log of an engine.
    Log,
    Blank,
    /// The header of a table, which no game goes on across.
    Header,
    /// The end of a game, where the layout shows it.
    End,
    Note(Note),
    /// Something that no record has, described.
    Flaw(String),
}

impl Token {
    pub fn word(&self) -> Option<&Word> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }

    /// How many tokens it holds.
    pub fn inner_tokens(&self) -> usize {
        let Token::Variation(items) = self else { return 0 };
        items.iter().map(|item| 1 + item.token.inner_tokens()).sum()
    }
}

/// The refusal of a game that has more than [`MOST_TOKENS`] by this line.
pub(super) fn too_many_tokens(line: usize) -> Fault {
    Fault::new(line, format!("a game has at most {MOST_TOKENS} words, tags and comments"))
}

/// A line of a file, or a row of a table.
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

/// Takes the lines of a file in order, and may stop the reading at a limit.
pub(super) type Sink<'a> = dyn FnMut(Line<'_>) -> Result<(), Fault> + 'a;

/// A token, and the number of its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub line: usize,
    pub token: Token,
}
