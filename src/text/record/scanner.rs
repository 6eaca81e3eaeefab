//! From the lines of a file to tokens.

use std::mem;

use super::format::Semicolon;
use super::log::{self, Command};
use super::movetext::Movetext;
use super::prose::{is_heading, is_prose, letters, mentions_point, split_label};
use super::recorded::{Fault, Note};
use super::token::{Line, Token};
use super::words::{Word, words};
use crate::text::{excerpt, is_position, plain, turn_after};

/// What comments, variations and tags begin with.
const OPENING_MARKS: [char; 4] = ['{', ';', '(', '['];

pub(super) struct Scanner {
    movetext: Movetext,
    /// Whether the file has an engine's commands in it, so that `go` is no title.
    is_log: bool,
    tokens: Vec<Token>,
}

impl Scanner {
    /// A scanner for the lines of `text`.
    pub fn new(text: &str, semicolon: Semicolon, doubt: Option<Note>) -> Scanner {
        let is_log = text.lines().any(|line| Command::find(plain(line).trim()).is_some());
        Scanner { movetext: Movetext::new(semicolon, doubt), is_log, tokens: Vec::new() }
    }

    pub fn line<'a>(&mut self, number: usize, text: &'a str) -> Result<Line<'a>, Fault> {
        let tidy = plain(text);
        let moves = match self.movetext.is_in_comment() {
            true => Some(text),
            false => self.before_moves(number, text.trim(), tidy.trim()),
        };
        let mut tokens = mem::take(&mut self.tokens);
        // A note on how a line begins belongs to the game that its moves are in.
        let note = tokens.pop_if(|token| matches!(token, Token::Note(_)));
        tokens.extend(self.movetext.scan(number, moves.unwrap_or_default())?);
        tokens.extend(note);
        Ok(Line { number, text, tokens })
    }

    /// The tokens of a piece of a line that is known to be moves.
    pub fn moves(&mut self, number: usize, text: &str) -> Result<Vec<Token>, Fault> {
        self.movetext.scan(number, text)
    }

    /// A line that tells what is still open at the end of the file.
    pub fn finish(self) -> Option<Line<'static>> {
        let (number, flaw) = self.movetext.unfinished()?;
        let flaw = Token::Flaw(format!("{flaw}, so the rest of the file is not read"));
        Some(Line { number, text: "", tokens: vec![flaw] })
    }

    /// Takes what is neither tags nor moves at the start of a line, and gives any rest. `tidy` is
    /// the line with plain punctuation.
    fn before_moves<'a>(&mut self, number: usize, line: &'a str, tidy: &'a str) -> Option<&'a str> {
        if is_blank(tidy) {
            self.tokens.push(Token::Blank);
        } else if ["%", "#", "//"].iter().any(|mark| tidy.starts_with(mark)) {
            self.tokens.extend([Token::Blank, Token::Aside(line.to_owned())]);
        } else if self.movetext.is_in_variation() || is_tag(tidy) {
            return Some(line);
        } else if let Some(Command { prefix, position, moves }) = Command::find(tidy) {
            self.tokens.extend((!prefix.is_empty()).then_some(Token::Log));
            self.tokens.push(Token::Command(position.map(str::to_owned)));
            return Some(moves);
        } else if let Some((position, moves)) = split_position(tidy) {
            self.tokens.push(Token::Position(position.to_owned()));
            return Some(moves);
        } else if let Some(tokens) = self.is_log.then(|| log::exchange(tidy)).flatten() {
            self.tokens.extend(tokens);
        } else if !is_prose(&opening(tidy).replace(']', " ")) {
            return Some(without_bullet(line));
        } else if let Some((label, moves)) = split_label(line) {
            self.label(number, label, moves);
            return Some(moves);
        } else {
            self.tokens.push(Token::Prose(line.to_owned()));
        }
        None
    }

    fn label(&mut self, number: usize, label: &str, moves: &str) {
        if is_heading(label) {
            return self.tokens.push(Token::Blank);
        }
        let is_first = matches!(words(moves)[..], [Word::Number(1, _), ..]);
        let is_title = letters(label) == "game";
        self.tokens.push(Token::Blank);
        if is_title || is_first || mentions_point(label) {
            self.tokens.push(Token::Prose(label.to_owned()));
        }
        if !is_title {
            let label = excerpt(label);
            let doubt =
                format!("Line {number}: the moves behind {label:?} are read as the game's.");
            self.tokens.push(Token::Note(Note::Doubt(doubt)));
        }
    }
}

/// An empty line, a rule, the fence around code, or the line that tells Excel the separator.
fn is_blank(line: &str) -> bool {
    let is_rule = line.len() >= 3 && line.chars().all(|c| "-=_*~|:+ ".contains(c));
    let is_fence =
        line.strip_prefix("```").is_some_and(|kind| kind.chars().all(char::is_alphabetic));
    let is_separator = line.len() <= 5 && line.to_ascii_lowercase().starts_with("sep=");
    line.chars().all(|c| ",; ".contains(c)) || is_rule || is_fence || is_separator
}

pub(super) fn is_tag(line: &str) -> bool {
    line.strip_prefix('[').and_then(Movetext::tag_name).is_some()
}

/// What `line` has before its first comment or variation.
fn opening(line: &str) -> &str {
    line.trim_start_matches('[').split(OPENING_MARKS).next().unwrap_or_default()
}

/// The position that `line` starts with, and the moves that follow it.
fn split_position(line: &str) -> Option<(&str, &str)> {
    let (position, moves) = match turn_after(line) {
        Some(turn) => (line, turn),
        None => line.split_once(" moves ").unwrap_or((line, "")),
    };
    is_position(opening(position)).then_some((position, moves))
}

/// `line` without the sign of an item in a list, or of a quotation in a mail.
fn without_bullet(line: &str) -> &str {
    let item = line.strip_prefix("* ").filter(|item| item.contains(char::is_alphanumeric));
    let item = item.filter(|item| !item.trim_start().starts_with(OPENING_MARKS));
    item.or(line.strip_prefix("- ")).unwrap_or(line).trim_start_matches(['>', ' '])
}
