//! The two ways in, a file of games and one list of moves, and the limits on their size.

use super::drafts::{Draft, Splitter};
use super::format::{Format, Games};
use super::recorded::{Fault, Note, Record};
use super::replay::Start;
use super::settings::{self, Settings};
use super::token::{MOST_TOKENS, Token, too_many_tokens};
use super::{games, layout};
use crate::game::{Game, Limits, Referee};
use crate::text::{Decoder, ParseError, excerpt, malformed};

/// The most bytes in a file of records.
pub const LARGEST_FILE: usize = 32 << 20;
pub(super) const MOST_GAMES: usize = 100_000;
pub(super) const MOST_TURNS: usize = 10_000;

impl Record {
    /// The games in a file, at least one. A fault in one game does not affect the others.
    ///
    /// # Errors
    ///
    /// If there is no game, or the file is past a limit on its size or nesting.
    pub fn read_all(game: Game, bytes: &[u8]) -> Result<Vec<Record>, Fault> {
        Record::read_as(game, bytes, Format::default())
    }

    /// Like [`Record::read_all`], with some of the choices made by `format`.
    pub fn read_as(game: Game, bytes: &[u8], format: Format) -> Result<Vec<Record>, Fault> {
        Record::read_by_variant(game, bytes, format, &|_| false)
    }

    /// Like [`Record::read_as`], but a record whose `Variant` tag names another game is read as
    /// that one if `follows` says so.
    pub fn read_by_variant(
        game: Game,
        bytes: &[u8],
        format: Format,
        follows: &dyn Fn(Game) -> bool,
    ) -> Result<Vec<Record>, Fault> {
        if bytes.len() > LARGEST_FILE {
            return Err(Fault::of_file(format!("a file has at most {} MiB", LARGEST_FILE >> 20)));
        }
        let mut reader = Reader::new(usual_start(game), format);
        let mut splitter = Splitter::new(game, format.games);
        layout::scan(&Decoder::new().text(bytes, true), format, &mut |line| {
            let number = line.number;
            splitter.take(line);
            check_size(number, &splitter)?;
            splitter
                .finished()
                .iter()
                .try_for_each(|draft| reader.take_within_limits(draft, follows))
        })?;
        splitter.finish().iter().try_for_each(|draft| reader.take_within_limits(draft, follows))?;
        Some(reader.records)
            .filter(|records| !records.is_empty())
            .ok_or_else(|| Fault::of_file("no moves were found, such as \"1. d6 f4 2. d2\""))
    }
}

impl Referee {
    /// Plays one game's moves, in any spelling that a record may have, and tells how they were read.
    ///
    /// # Errors
    ///
    /// If the text has a fault, or is not one game from this position. Nothing is played then.
    pub fn read_list(&mut self, text: &str, format: Format) -> Result<Vec<Note>, ParseError> {
        let format = Format { games: Some(Games::One), ..format };
        let mut splitter = Splitter::new(self.game(), format.games);
        let scanned = layout::scan(text, format, &mut |mut line| {
            line.tokens.retain(|token| !matches!(token, Token::Variation(_)));
            splitter.take(line);
            Ok(())
        });
        if let Err(fault) = scanned {
            malformed!("{}", fault.problem)
        }
        let mut reader = Reader::new(Start { referee: self.clone(), is_given: true }, format);
        splitter.finish().iter().for_each(|draft| reader.take(draft));
        let mut records = reader.records.into_iter();
        let Some(record) = records.next() else {
            if text.contains(char::is_alphanumeric) {
                malformed!("{:?} has no moves, such as \"d6 f4 d2\"", excerpt(text.trim()))
            }
            return Ok(Vec::new());
        };
        if let Some(problem) = record.objection.or(record.fault.map(|fault| fault.problem)) {
            malformed!("{problem}")
        } else if records.next().is_some() {
            malformed!("the moves go on after the result of the game, or start another")
        }
        *self = record.referee;
        Ok(record.notes)
    }

    /// Like [`Referee::read_list`], for a caller that cannot pass notes on: each is an error.
    pub fn play_list(&mut self, text: &str) -> Result<(), ParseError> {
        match self.read_list(text, Format::default())?.first() {
            Some(note) => malformed!("{}", note.text()),
            None => Ok(()),
        }
    }
}

fn usual_start(game: Game) -> Start {
    let referee = Referee::new(game, game.start().into(), Limits::usual(game.rules()));
    Start { referee, is_given: false }
}

/// The game that the `Variant` tag of `draft` names.
fn variant(draft: &Draft) -> Option<Game> {
    draft.items.iter().find_map(|item| match &item.token {
        Token::Tag(name, value) if name.eq_ignore_ascii_case("Variant") => settings::variant(value),
        _ => None,
    })
}

struct Reader {
    start: Start,
    format: Format,
    settings: Settings,
    records: Vec<Record>,
}

impl Reader {
    fn new(start: Start, format: Format) -> Reader {
        Reader { settings: Settings::new(start.referee.game()), start, format, records: Vec::new() }
    }

    fn take(&mut self, draft: &Draft) {
        let mut records = games::read(&self.start, draft, self.format);
        self.settings.judge(&draft.items, &mut records);
        self.records.extend(records);
    }

    /// Reads `draft` as a record of `game`, which is not the one that the file is read for.
    fn take_as(&mut self, draft: &Draft, game: Game) {
        let mut reader = Reader::new(usual_start(game), self.format);
        reader.take(draft);
        let asked = self.start.referee.game();
        let note = format!("The Variant tag makes this a game of {game}, not of {asked}.");
        reader.records.iter_mut().for_each(|record| record.add_note(Note::Doubt(note.clone())));
        self.records.extend(reader.records);
    }

    fn take_within_limits(
        &mut self,
        draft: &Draft,
        follows: &dyn Fn(Game) -> bool,
    ) -> Result<(), Fault> {
        let (known, line) = (self.records.len(), draft.items.last().map_or(1, |item| item.line));
        match variant(draft).filter(|&game| game != self.start.referee.game() && follows(game)) {
            Some(game) => self.take_as(draft, game),
            None => self.take(draft),
        }
        if self.records.len() > MOST_GAMES {
            Err(Fault::new(line, format!("a file has at most {MOST_GAMES} games")))
        } else if self.records[known..].iter().any(|it| it.referee.turns().len() > MOST_TURNS) {
            Err(Fault::new(line, format!("a game has at most {MOST_TURNS} turns")))
        } else {
            Ok(())
        }
    }
}

/// Refuses a game that is far too long before it is played. A turn may be written as three numbers.
fn check_size(line: usize, splitter: &Splitter) -> Result<(), Fault> {
    let (draft, tokens) = splitter.current();
    if draft.steps > 3 * MOST_TURNS {
        let advice = match draft.cuts.is_empty() {
            true => "",
            false => "; if these are several, use --format lines or --format paragraphs",
        };
        Err(Fault::new(line, format!("a game has at most {MOST_TURNS} turns{advice}")))
    } else if tokens > MOST_TOKENS {
        Err(too_many_tokens(line))
    } else {
        Ok(())
    }
}
