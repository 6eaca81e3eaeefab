//! Where one game ends and the next begins. No turn is played yet.

use std::collections::HashSet;
use std::mem;

use super::format::Games;
use super::recorded::Note;
use super::settings;
use super::token::{Item, Line, Token};
use super::words::Word;
use crate::game::{Game, Move, Side, State};

/// The tokens of one game, or of several that only the rules can tell apart.
#[derive(Default)]
pub(super) struct Draft {
    pub items: Vec<Item>,
    /// The items with which another game could begin, and what would have to separate games then.
    pub cuts: Vec<(usize, Games)>,
    /// Whether commas stand between its numbers.
    pub has_commas: bool,
    /// The words that begin a turn, or may.
    pub steps: usize,
    /// The tokens inside its variations.
    inner_tokens: usize,
}

pub(super) struct Splitter {
    game: Game,
    games: Option<Games>,
    finished: Vec<Draft>,
    draft: Draft,
    seen: Seen,
    /// Blank lines and text since the last move, which may be the next game's.
    held: Vec<Item>,
    held_has: Held,
}

#[derive(Clone, Copy, Default)]
struct Held {
    blank: bool,
    /// Prose below a blank line.
    title: bool,
}

/// What the current draft has.
#[derive(Default)]
struct Seen {
    tags: HashSet<String>,
    position: bool,
    moves: bool,
    result: bool,
    /// The last number with a dot, and the steps before it.
    number: Option<(u32, usize)>,
    rows: Rows,
    /// The lines with words, and the most steps on one.
    lines: usize,
    widest: usize,
    /// The first of those lines, if it could be a title too.
    title: Option<(usize, String)>,
    /// The place of the engine's command among the items, and whether a log surrounds it.
    command: Option<usize>,
    log: bool,
    /// The last of a series of Malom's positions.
    state: Option<State>,
}

/// Whether each line so far begins with its own number.
#[derive(Clone, Copy, Default)]
enum Rows {
    #[default]
    None,
    Counting {
        first: u32,
        last: u32,
    },
    Uncounted,
}

impl Splitter {
    pub fn new(game: Game, games: Option<Games>) -> Splitter {
        let (finished, draft, seen, held, held_has) = Default::default();
        Splitter { game, games, finished, draft, seen, held, held_has }
    }

    /// The draft that is not finished yet, and the number of tokens that wait with it.
    pub fn current(&self) -> (&Draft, usize) {
        (&self.draft, self.draft.items.len() + self.draft.inner_tokens + self.held.len())
    }

    /// The drafts that have been finished since the last call. The latest is kept back, as the text
    /// at the end of the file may yet be its own.
    pub fn finished(&mut self) -> Vec<Draft> {
        self.finished.drain(..self.finished.len().saturating_sub(1)).collect()
    }

    pub fn finish(mut self) -> Vec<Draft> {
        self.release();
        self.settle_cuts();
        let has_flaw = self.draft.items.iter().any(|item| matches!(item.token, Token::Flaw(_)));
        match self.finished.last_mut() {
            _ if self.seen.is_game() || has_flaw => self.finished.push(self.draft),
            Some(last) => last.items.extend(self.draft.items),
            None => {}
        }
        self.finished
    }

    pub fn take(&mut self, Line { number: line, text, tokens }: Line<'_>) {
        let words: Vec<Word> = tokens.iter().filter_map(Token::word).cloned().collect();
        let has_text =
            tokens.iter().any(|it| matches!(it, Token::Note(_) | Token::Word(Word::Remark(_))));
        let mut place = 0;
        for token in tokens {
            match token {
                Token::Blank if self.held.last().is_some_and(|it| it.token == Token::Blank) => {}
                Token::Blank | Token::Prose(_) => {
                    self.held_has.title |= self.held_has.blank && token != Token::Blank;
                    self.held_has.blank |= token == Token::Blank;
                    self.held.push(Item { line, token });
                }
                Token::Comment(_) | Token::Aside(_) | Token::Note(_) if !self.held.is_empty() => {
                    self.held.push(Item { line, token });
                }
                Token::Log => self.seen.log = true,
                Token::Header if self.seen.is_one_number() => self.retitle(),
                Token::Header | Token::End if self.seen.moves => {
                    self.release();
                    self.close();
                }
                Token::Header | Token::End => {}
                Token::Word(_) => {
                    self.word(line, &words[place..], place == 0);
                    if place == 0 {
                        self.begin_line(line, text, &words, has_text);
                    }
                    place += 1;
                }
                _ => self.other(Item { line, token }, &words),
            }
        }
    }

    /// Takes a token that is no word. `words` are those on its line.
    fn other(&mut self, Item { line, mut token }: Item, words: &[Word]) {
        if let Token::Position(text) = &token
            && let Some(step) = self.follow(text)
        {
            let Some(played) = step else { return };
            (token, self.seen.moves) = (Token::Implied(played), true);
        }
        if matches!(token, Token::Tag(..) | Token::Command(_) | Token::Position(_))
            && self.seen.is_one_number()
        {
            self.retitle();
        }
        let Seen { position, moves, .. } = self.seen;
        let starts_game = match &token {
            // A game may have no moves, as a forfeit has none, but it has no tag twice.
            Token::Tag(name, _) => {
                moves || self.seen.is_over() || self.seen.tags.contains(&name.to_lowercase())
            }
            Token::Command(_) if self.rewind(&token, words) => false,
            Token::Command(_) | Token::Position(_) => position || moves || self.seen.is_over(),
            _ => false,
        };
        if starts_game {
            self.close();
        }
        self.release();
        match &token {
            Token::Tag(name, _) => {
                self.seen.position |= settings::is_position_tag(name);
                self.seen.tags.insert(name.to_lowercase());
            }
            Token::Command(_) => {
                (self.seen.position, self.seen.command) = (true, Some(self.draft.items.len()));
            }
            Token::Position(text) => {
                self.seen.position = true;
                self.seen.state = self.malom_state(text);
            }
            Token::Variation(_) => self.draft.inner_tokens += token.inner_tokens(),
            _ => {}
        }
        self.draft.items.push(Item { line, token });
    }

    /// A log repeats the game so far with each new move. Drops the last command if this one does so.
    fn rewind(&mut self, command: &Token, words: &[Word]) -> bool {
        let Some(start) = self.seen.command.filter(|_| self.seen.log) else { return false };
        let earlier = &self.draft.items[start..];
        let mut words = words.iter();
        let is_repeated = |word| words.next() == Some(word);
        let goes_on = earlier[0].token == *command
            && earlier.iter().filter_map(|item| item.token.word()).all(is_repeated);
        if goes_on {
            self.draft.items.truncate(start);
            self.held.retain(|item| matches!(item.token, Token::Prose(_)));
            (self.draft.steps, self.draft.cuts) = Default::default();
            self.seen = Seen { tags: mem::take(&mut self.seen.tags), ..Seen::default() };
        }
        goes_on
    }

    fn malom_state(&self, text: &str) -> Option<State> {
        let is_malom = text.to_ascii_lowercase().ends_with("malom2");
        Some(self.game.parse_setup(text).ok().filter(|_| is_malom)?.state)
    }

    /// Malom writes a game as one position after another. If `text` is the next, gives the move
    /// that leads to it, unless it is the same again.
    fn follow(&mut self, text: &str) -> Option<Option<Move>> {
        let (rules, now, next) = (self.game.rules(), self.seen.state?, self.malom_state(text)?);
        let wholes = now.moves(rules).into_iter().map(|(whole, _)| whole);
        let mut moves = wholes.flat_map(|whole| [whole.first_part(), whole]);
        let played = moves.find(|&played| now.play(rules, played) == Ok(next));
        self.seen.state = Some(next);
        (played.is_some() || next == now).then_some(played)
    }

    /// Takes the first of `words`, which are the rest of a line.
    fn word(&mut self, line: usize, words: &[Word], is_first: bool) {
        if is_first && words[0] == Word::Number(1, Side::White) {
            self.retitle();
        }
        if self.starts_game(words, is_first) {
            self.close();
        }
        let steps = self.draft.steps;
        let follows_move = self.seen.number.is_none_or(|(_, before)| steps > before);
        let begins_turn = words[0].is_step() || matches!(words[0], Word::Side(_));
        if is_first && begins_turn && self.seen.moves && follows_move {
            let cut = if self.held_has.blank { Games::Paragraphs } else { Games::Lines };
            self.draft.cuts.push((self.draft.items.len(), cut));
        }
        self.release();
        match words[0] {
            Word::Number(number, _) => {
                self.seen.number = Some((number, steps));
                self.draft.cuts.clear();
            }
            Word::Result(_) => self.seen.result = true,
            Word::Side(_) | Word::Remark(_) => {}
            _ => {
                self.seen.result = false;
                self.seen.moves = true;
                self.draft.steps += usize::from(words[0].is_step());
            }
        }
        self.draft.items.push(Item { line, token: Token::Word(words[0].clone()) });
    }

    fn starts_game(&self, words: &[Word], is_first: bool) -> bool {
        let (seen, steps) = (&self.seen, self.draft.steps);
        let is_cut = match self.games {
            Some(Games::Lines) => is_first,
            Some(Games::Paragraphs) => self.held_has.blank,
            Some(Games::One) | None => false,
        };
        let starts_afresh = match (words, seen.rows) {
            ([Word::Result(_) | Word::Remark(_), ..], _) => return false,
            ([Word::Number(1, side), rest @ ..], _) => {
                let is_placed = is_first || matches!(rest.first(), Some(Word::Named(_)));
                let has_round =
                    rest.iter().take_while(|it| it.is_move()).filter(|it| it.is_step()).count() > 1;
                is_placed
                    && match seen.number {
                        Some((0, _)) => false,
                        Some((2.., _)) => true,
                        _ => {
                            steps > 1 || *side == Side::White && (has_round || self.held_has.blank)
                        }
                    }
            }
            ([Word::Bare(number), _, ..], Rows::Counting { first, last }) if is_first => {
                *number == first && (last > first || steps > 2)
            }
            ([Word::Number(..), ..], _) => false,
            _ => self.held_has.title && self.games != Some(Games::One),
        };
        seen.is_over() || seen.moves && (is_cut || starts_afresh)
    }

    /// Notes what a line shows, once its first word has gone to the right game.
    fn begin_line(&mut self, line: usize, text: &str, words: &[Word], has_text: bool) {
        let (seen, draft) = (&mut self.seen, &mut self.draft);
        let steps = words.iter().filter(|word| word.is_step()).count();
        if !words.iter().any(Word::is_move) {
            return;
        }
        seen.rows = match (seen.rows, words) {
            (Rows::None, &[Word::Bare(first @ ..=1), _, ..]) => {
                Rows::Counting { first, last: first }
            }
            (Rows::Counting { first, last }, &[Word::Bare(next), ..])
                if next == last || next == last + 1 =>
            {
                draft.cuts.retain(|_| next == first);
                Rows::Counting { first, last: next }
            }
            _ => Rows::Uncounted,
        };
        let has_names = words.iter().any(|word| matches!(word, Word::Named(_)));
        let may_be_title = seen.lines == 0 && (has_text || !has_names || steps == 1);
        seen.title = may_be_title.then(|| (line, text.trim().to_owned()));
        seen.lines += 1;
        seen.widest = seen.widest.max(steps);
        draft.has_commas |= !has_names && text.contains(',');
    }

    /// Makes a title of the one line of words so far, if it could be one, as `12` and `B4 Open` could.
    fn retitle(&mut self) {
        let is_plain =
            self.seen.number.is_none() && !self.seen.result && self.seen.command.is_none();
        let Some((line, text)) = self.seen.title.take().filter(|_| is_plain) else { return };
        self.draft.items.retain(|item| item.line != line || matches!(item.token, Token::Tag(..)));
        let note = Token::Note(Note::unread(line, &text));
        self.draft.items.extend([Token::Prose(text), note].map(|token| Item { line, token }));
        let Seen { tags, position, .. } = mem::take(&mut self.seen);
        self.seen = Seen { tags, position, ..Seen::default() };
        (self.draft.steps, self.draft.has_commas) = (0, false);
    }

    fn release(&mut self) {
        self.draft.items.append(&mut self.held);
        self.held_has = Held::default();
    }

    /// Text right below a game stays with it if a blank line follows. The rest is the next game's.
    fn close(&mut self) {
        let below = self.held.iter().position(|item| item.token == Token::Blank).unwrap_or(0);
        self.draft.items.extend(self.held.drain(..below));
        self.settle_cuts();
        self.finished.push(mem::take(&mut self.draft));
        self.seen = Seen::default();
    }

    /// A game may end with its line only if no move has a number, and a line has more than a round.
    fn settle_cuts(&mut self) {
        let has_long_lines = self.seen.number.is_none() && self.seen.widest > 2;
        self.draft.cuts.retain(|&(_, cut)| has_long_lines || cut == Games::Paragraphs);
    }
}

impl Seen {
    fn is_game(&self) -> bool {
        self.position || self.moves || !self.tags.is_empty()
    }

    /// Whether all its words so far are one number on a line of its own.
    fn is_one_number(&self) -> bool {
        self.title.as_ref().is_some_and(|(_, text)| text.parse::<u32>().is_ok())
    }

    /// A result above everything else is part of the title.
    fn is_over(&self) -> bool {
        self.result && self.is_game()
    }
}
