//! Playing the tokens of one game, in a dialect that is settled.

use std::fmt;

use super::format::Numbers;
use super::numbering::{Label, Mark, Numbering};
use super::prose::{is_only_moves, mentions_number, mentions_point};
use super::recorded::{Fault, Note, Record};
use super::token::{Item, Token};
use super::words::{Word, words};
use super::{settings, spelling};
use crate::game::{Board, Move, Referee, Setup, Side};
use crate::text::{ParseError, excerpt, is_position, malformed};

/// What a game goes on from.
pub(super) struct Start {
    pub referee: Referee,
    /// Whether that is given, so that a record can neither let Black begin nor name another.
    pub is_given: bool,
}

/// The game that `items` make. `numbers` is `None` if its points have names.
pub(super) fn replay(start: &Start, items: Vec<Item>, numbers: Option<Numbers>) -> Record {
    let is_move = |item: &Item| item.token.word().is_some_and(Word::is_move);
    let last_move = items.iter().rposition(is_move).unwrap_or(0);
    let mut replay = Replay {
        record: Record::new(start.referee.clone()),
        numbers,
        is_given: start.is_given,
        has_position: start.is_given,
        words: 0,
        numbering: Numbering::default(),
        first_number: None,
        last_label: None,
        speaker: None,
        prose: None,
    };
    for (place, Item { line, token }) in items.into_iter().enumerate() {
        // A score sheet has numbers for more moves than were made.
        let is_unused = place > last_move && matches!(token, Token::Word(Word::Number(..)));
        if !is_unused && let Err(problem) = replay.take(line, token) {
            replay.fail(line, problem);
        }
    }
    replay.finish()
}

struct Replay {
    record: Record,
    numbers: Option<Numbers>,
    is_given: bool,
    has_position: bool,
    /// The moves read, with each removal that stands apart.
    words: usize,
    numbering: Numbering,
    first_number: Option<u32>,
    last_label: Option<Label>,
    /// The line on which the moves are said to be one side's.
    speaker: Option<(usize, Side)>,
    /// A line of prose since the last move. It may hide a move, which only a number would show.
    prose: Option<(usize, String)>,
}

impl Replay {
    /// Stops the game at its first fault.
    fn fail(&mut self, line: usize, problem: impl ToString) {
        self.record.fault.get_or_insert_with(|| Fault::new(line, problem));
    }

    fn finish(mut self) -> Record {
        if let Some(number) = self.numbering.overrun(self.record.referee.turns().len()) {
            let doubt = format!(
                "More turns follow number {number} than the others; is a number or a move missing?"
            );
            self.record.add_note(Note::Doubt(doubt));
        }
        if self.record.tag("SetUp") == Some("1") && !self.has_position {
            let doubt = "The tag SetUp announces a position, but none is given, so the game is \
                         read from the usual start.";
            self.record.add_note(Note::Doubt(doubt.to_owned()));
        }
        self.record
    }

    fn take(&mut self, line: usize, token: Token) -> Result<(), ParseError> {
        match token {
            Token::Tag(name, value) => return self.tag(line, name, value),
            Token::Command(Some(text)) | Token::Position(text) => {
                let start = self.record.referee.game().parse_setup(&text)?;
                self.set_up(start)?;
            }
            Token::Command(None) => self.set_up(self.record.referee.game().start().into())?,
            Token::Word(word) => self.word(line, word)?,
            Token::Implied(played) => self.play(line, Ok(played), None)?,
            Token::MovedBy(side) => {
                let turns = self.record.referee.turns();
                if let Some(last) = turns.last().filter(|it| it.before.state.side() != side) {
                    let place = Place { turn: turns.len(), before: last.before };
                    malformed!("{place}: the record gives this move to {side}")
                }
            }
            Token::Comment(text) => self.record.add_comment(&text),
            Token::Variation(items) => self.variation(line, items),
            Token::Aside(text) => self.aside(line, &text)?,
            Token::Prose(text) if self.words == 0 => {
                let is_numbered = self.numbers.is_some() && mentions_number(&text);
                if mentions_point(&text) || is_numbered && text.contains(char::is_alphabetic) {
                    self.record.add_note(Note::unread(line, &text));
                }
                self.record.title.get_or_insert(text);
            }
            Token::Prose(text) => {
                self.record.add_note(Note::unread(line, &text));
                self.prose.get_or_insert((line, text));
            }
            Token::Note(note) => self.record.add_note(note),
            Token::Flaw(problem) => malformed!("{problem}"),
            Token::Blank | Token::Log | Token::Header | Token::End => {}
        }
        Ok(())
    }

    fn tag(&mut self, line: usize, name: String, value: String) -> Result<(), ParseError> {
        const OF_PEOPLE: [&str; 5] = ["Event", "Site", "Round", "White", "Black"];
        let mut outcome = Ok(());
        if settings::is_position_tag(&name) {
            outcome = self.record.referee.game().parse_setup(&value).and_then(|it| self.set_up(it));
            self.has_position = true;
        } else if name.eq_ignore_ascii_case("Result") {
            if let [Word::Result(score)] = words(&value)[..] {
                self.record.stated.extend(score);
            }
        } else if !OF_PEOPLE.iter().any(|known| known.eq_ignore_ascii_case(&name))
            && (is_position(&value) || is_only_moves(&value) && mentions_point(&value))
        {
            self.record.add_note(Note::unread(line, &value));
        }
        self.record.tags.push((name, value));
        outcome
    }

    /// Keeps a variation as far as it is legal. What is wrong with it is no fault of the game's.
    fn variation(&mut self, line: usize, items: Vec<Item>) {
        if self.record.fault.is_some() {
            return;
        }
        let turns = self.record.referee.turns();
        let label = match (items.iter().find_map(|item| item.token.word()), turns.last()) {
            (Some(&Word::Number(number, side)), Some(last)) => {
                Some(Label { number, side, at: last.before })
            }
            _ => None,
        };
        let Some(label) = label.filter(|label| label.agrees_with(self.last_label)) else {
            return self.record.add_note(Note::Omission(format!(
                "Line {line} has a variation that is left out, as it does not begin with the \
                 number of the turn before it."
            )));
        };
        let count = turns.len();
        let start = Start { referee: self.record.referee.starting_at(label.at), is_given: true };
        let mut read = replay(&start, items, self.numbers);
        let cut = read.fault.take().map(|fault| format!("A variation is cut short at {fault}."));
        let notes = read.notes.drain(..).chain(cut.map(Note::Omission));
        notes.for_each(|note| self.record.add_note(note));
        if !read.referee.turns().is_empty() {
            self.record.annotations.entry(count).or_default().variations.push(read.into());
        }
    }

    /// Text in brackets is no part of the game, unless it is the removal that is due.
    fn aside(&mut self, line: usize, text: &str) -> Result<(), ParseError> {
        if self.record.referee.state().owed() > 0
            && let [word] = &words(&spelling::from_pairs(text))[..]
            && word.is_removal()
        {
            return self.word(line, word.clone());
        }
        if self.mentions_move(text) || is_only_moves(text) {
            self.record.add_note(Note::unread(line, text));
        }
        Ok(())
    }

    fn mentions_move(&self, text: &str) -> bool {
        mentions_point(text) || self.numbers.is_some() && mentions_number(text)
    }

    fn set_up(&mut self, start: Setup) -> Result<(), ParseError> {
        let referee = &mut self.record.referee;
        // Unlike equality, the text tells positions apart by their quiet plies and bans too.
        let text = |state| referee.game().rules().state_text(state);
        if self.is_given
            && text(&start.state) != text(referee.state())
            && *referee.state() != referee.game().start().into()
        {
            malformed!("the moves have a position of their own, and it is not the one given")
        }
        self.has_position = true;
        *referee = referee.starting_at(start);
        Ok(())
    }

    fn word(&mut self, line: usize, word: Word) -> Result<(), ParseError> {
        let referee = &self.record.referee;
        let (board, state) = (referee.game().rules().board, referee.state());
        let written = match word {
            Word::Number(number, side) => return self.number(number, side),
            Word::Side(side) => {
                self.speaker = Some((line, side));
                return Ok(());
            }
            Word::Result(score) => {
                self.record.stated.extend(score);
                return Ok(());
            }
            Word::Remark(text) => return self.remark(line, &text),
            Word::Slip(text) if text == "p" || text == "pass" => {
                let refusal = ParseError::Malformed("these rules have no pass".to_owned());
                return self.play(line, Err(refusal), None);
            }
            Word::Named(text) | Word::Slip(text) => {
                return self.play(line, spelling::named_move(board, state, &text), None);
            }
            Word::Bare(number) => number.to_string(),
            Word::Numeric(text) => text,
        };
        let played = match self.numbers {
            None => Err(ParseError::Malformed("the game's other points have names".to_owned())),
            _ if board == Board::Small => Err(ParseError::Malformed(
                "the numbers of PlayOK and OpenSpiel are for a board of 24 points".to_owned(),
            )),
            Some(Numbers::OpenSpiel) => spelling::openspiel_move(state, &written),
            Some(Numbers::PlayOk) => spelling::playok_move(&written),
        };
        self.play(line, played, Some(&written))
    }

    /// Language on a line of moves, such as `resigns`. Moves behind it may or may not be the game's.
    fn remark(&mut self, line: usize, text: &str) -> Result<(), ParseError> {
        if self.mentions_move(text) {
            malformed!("{:?} mixes words and moves; put a comment in braces", excerpt(text))
        }
        self.record.add_note(Note::unread(line, text));
        Ok(())
    }

    fn number(&mut self, number: u32, side: Side) -> Result<(), ParseError> {
        self.prose = None;
        let is_first = self.first_number.is_none();
        let first = *self.first_number.get_or_insert(number);
        if is_first && !self.has_position {
            match (self.words, number, side) {
                (0, 2.., _) => {
                    malformed!("the moves start at number {number}, but no position is given")
                }
                (0, _, Side::Black) => {
                    let game = self.record.referee.game();
                    let [first, second] = game.men();
                    self.set_up(game.parse_setup(&format!("- - {second} {first} b"))?)?;
                }
                (0, _, Side::White) => {}
                _ => drop(self.numbering.fits(Mark { number: first.min(1), turns: 0, words: 0 })),
            }
        }
        let referee = &self.record.referee;
        self.last_label = Some(Label { number, side, at: *referee.now() });
        if side == Side::Black && referee.state().side() == Side::White {
            malformed!("\"{number}...\" is a move of Black's, but White is to move")
        }
        // The first round is cut short if it starts with Black, or with a removal.
        let start = referee.start().state;
        let is_short = self.words == 0 && (start.side() == Side::Black || start.owed() > 0);
        let mark = Mark { number, turns: referee.turns().len(), words: self.words };
        if side == Side::White && !is_short && !self.numbering.fits(mark) {
            malformed!(
                "the moves before number {number} do not fit it; is one missing, or too many?"
            )
        }
        Ok(())
    }

    /// Plays a move, which is `written` in numbers if that is given.
    fn play(
        &mut self,
        line: usize,
        played: Result<Move, ParseError>,
        written: Option<&str>,
    ) -> Result<(), ParseError> {
        self.words += 1;
        if let Some((line, text)) = self.prose.take() {
            self.fail(line, format!("{:?} stands between the moves", excerpt(&text)));
        }
        if self.record.fault.is_some() {
            return Ok(());
        }
        let referee = &mut self.record.referee;
        let place = Place::of_next(referee, played.as_ref().ok());
        if self.speaker == Some((line, !referee.state().side())) && referee.state().owed() == 0 {
            malformed!("{place}: the record gives this move to {}", !referee.state().side())
        }
        match played.and_then(|played| referee.try_move(played)) {
            Ok(()) => Ok(()),
            Err(error) => {
                let written = written.map(|text| format!(" (written {})", excerpt(text)));
                malformed!("{place}: {error}{}", written.unwrap_or_default())
            }
        }
    }
}

/// Where a move stands in its game.
struct Place {
    turn: usize,
    before: Setup,
}

impl Place {
    /// A removal belongs to the turn before it, and so does anything in the place of one.
    fn of_next(referee: &Referee, next: Option<&Move>) -> Place {
        let continues = referee.state().owed() > 0 || next.is_some_and(|m| m.step().is_none());
        match referee.turns() {
            turns @ [.., last] if continues => Place { turn: turns.len(), before: last.before },
            turns => Place { turn: turns.len() + 1, before: *referee.now() },
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "turn {} ({}'s move {})", self.turn, self.before.state.side(), self.before.number)
    }
}
