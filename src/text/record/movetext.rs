//! Moves with all that may stand among them: tags, comments, variations and the brackets of lists.

use std::mem;

use super::format::Semicolon;
use super::prose::{may_start_with_move, starts_with_key, starts_with_moves};
use super::recorded::{Fault, Note, OUR_COMMENT};
use super::spelling::{from_pairs, split_pair};
use super::token::{DEEPEST_VARIATION, Item, MOST_TOKENS, Token, too_many_tokens};
use super::words::{Word, words};
use crate::text::excerpt;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(super) struct Movetext {
    semicolon: Semicolon,
    /// What is to be said wherever a semicolon is taken for a separator.
    doubt: Option<Note>,
    line: usize,
    comment: Option<Comment>,
    /// The unfinished variations, the outermost first.
    variations: Vec<Bracket>,
    /// The tokens since the outermost began.
    inner_tokens: usize,
    /// Whether square brackets enclose the game, as in JSON, and not remarks on it. The first move
    /// of the file shows which.
    is_list: Option<bool>,
    open_lists: usize,
    tokens: Vec<Token>,
}

/// A comment that has not ended yet.
struct Comment {
    line: usize,
    ends: &'static [char],
    text: String,
}

/// Round brackets that have not been closed yet.
struct Bracket {
    line: usize,
    items: Vec<Item>,
    /// What it says, in case it is no variation. Of inner brackets it has only the beginning.
    text: String,
}

impl Movetext {
    pub fn new(semicolon: Semicolon, doubt: Option<Note>) -> Movetext {
        Movetext {
            semicolon,
            doubt,
            line: 0,
            comment: None,
            variations: Vec::new(),
            inner_tokens: 0,
            is_list: None,
            open_lists: 0,
            tokens: Vec::new(),
        }
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub fn is_in_variation(&self) -> bool {
        !self.variations.is_empty()
    }

    /// What is still open, and the line on which it began.
    pub fn unfinished(&self) -> Option<(usize, &'static str)> {
        match (&self.comment, self.variations.first()) {
            (Some(comment), _) => Some((comment.line, "a comment is opened and never closed")),
            (_, Some(open)) => Some((open.line, "a variation is opened and never closed")),
            _ => None,
        }
    }

    /// The tokens of `rest`, which is on the given line.
    pub fn scan(&mut self, line: usize, mut rest: &str) -> Result<Vec<Token>, Fault> {
        self.line = line;
        self.end_stray_comment(rest);
        loop {
            rest = self.rest_of_comment(rest);
            let (text, marked) = rest.split_at(rest.len() - self.first_mark(rest).len());
            self.push_words(text);
            if self.inner_tokens > MOST_TOKENS {
                return Err(too_many_tokens(line));
            }
            let mut chars = marked.chars();
            let Some(mark) = chars.next() else { return Ok(mem::take(&mut self.tokens)) };
            rest = chars.as_str();
            match narrow(mark) {
                '{' => {
                    let ends: &[char] = if mark == '{' { &['}'] } else { &['}', '｝'] };
                    self.comment = Some(Comment { line, ends, text: String::new() });
                }
                '(' if self.variations.len() == DEEPEST_VARIATION => {
                    let problem = format!("variations nest at most {DEEPEST_VARIATION} deep");
                    return Err(Fault::new(line, problem));
                }
                '(' => {
                    self.variations.push(Bracket { line, items: Vec::new(), text: String::new() })
                }
                ')' => self.close_variation(),
                '[' => rest = self.bracket(rest),
                '#' | '/' => {
                    self.push(Token::Aside(mem::take(&mut rest).trim_start_matches('/').to_owned()))
                }
                ']' => {
                    self.open_lists -= 1;
                    self.push(Token::Blank);
                }
                _ => rest = self.semicolon(rest),
            }
        }
    }

    /// `text` from its first mark on. The brackets of a point such as `(2,1)` are no marks, and `#`
    /// and `//` are marks only between spaces, where they make an aside of the rest of the line.
    fn first_mark<'a>(&self, whole: &'a str) -> &'a str {
        let mut text = whole;
        let is_mark = |c| match narrow(c) {
            ')' => self.is_in_variation(),
            ']' => self.open_lists > 0,
            '#' | '/' => !self.is_in_variation(),
            c => "{([;".contains(c),
        };
        loop {
            text = text.trim_start_matches(|c| !is_mark(c));
            let is_aside = whole[..whole.len() - text.len()].ends_with(char::is_whitespace)
                && (text.starts_with("# ") || text.starts_with("// "));
            if let Some((_, rest)) = text.strip_prefix('(').and_then(split_pair) {
                text = rest;
            } else if let Some(rest) = text.strip_prefix(['#', '/']).filter(|_| !is_aside) {
                text = rest;
            } else {
                return text;
            }
        }
    }

    /// A result and then a line of tags show that the next game has begun, whatever is still open.
    fn end_stray_comment(&mut self, text: &str) {
        let is_over = |open: &mut Comment| {
            text.trim_start().strip_prefix('[').and_then(Movetext::tag_name).is_some()
                && ["*", "1-0", "0-1", "1/2-1/2"]
                    .iter()
                    .any(|it| open.text.trim_end().ends_with(it))
        };
        if let Some(Comment { line, .. }) = self.comment.take_if(is_over) {
            (self.variations, self.inner_tokens) = (Vec::new(), 0);
            self.push(Token::Flaw(format!(
                "the comment from line {line} is still open at this tag"
            )));
        }
    }

    /// Takes as much of `text` as belongs to an open comment, and gives the rest.
    fn rest_of_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let Some(mut comment) = self.comment.take() else { return text };
        let Some((end, rest)) = text.split_once(comment.ends) else {
            comment.text.extend([text, " "]);
            self.comment = Some(comment);
            return "";
        };
        comment.text += end;
        // A second opening brace suggests that the first was never closed, and moves lie between.
        // An object of JSON amid other text may have moves too.
        let is_suspect = comment.text.contains('{') || starts_with_key(&comment.text);
        self.push_comment(&comment.text, is_suspect);
        rest
    }

    /// Keeps a comment, less what an earlier review wrote into it.
    fn push_comment(&mut self, text: &str, is_suspect: bool) {
        let text = text.split(OUR_COMMENT).next().unwrap_or_default().trim();
        if !text.is_empty() {
            self.push(Token::Comment(text.to_owned()));
        }
        if is_suspect {
            self.push(Token::Note(Note::unread(self.line, text)));
        }
    }

    /// A variation that starts with the number of its move is one for certain.
    fn close_variation(&mut self) {
        let Some(Bracket { items, text, .. }) = self.variations.pop() else { return };
        match self.variations.last_mut() {
            Some(outer) => outer.text += &excerpt(&text),
            None => self.inner_tokens = 0,
        }
        let mut words = items.iter().filter_map(|item| item.token.word());
        match (words.next(), words.next()) {
            (Some(Word::Number(..)), Some(next)) if next.is_move() => {
                self.push(Token::Variation(items));
            }
            _ => self.push(Token::Aside(text)),
        }
    }

    /// Takes what follows a semicolon, as far as it is no list of moves, and gives the rest.
    fn semicolon<'a>(&mut self, text: &'a str) -> &'a str {
        let cell = text.split([';', '；']).next().unwrap_or_default();
        let is_text =
            |cell| matches!(words(&outside_brackets(&from_pairs(cell)))[..], [Word::Remark(_)]);
        let (comment, rest) = match self.semicolon {
            Semicolon::Comments => (text, ""),
            Semicolon::Cells if !is_text(cell) => {
                self.tokens.extend(self.doubt.clone().map(Token::Note));
                return text;
            }
            Semicolon::Cells => text.split_at(cell.len()),
        };
        self.push_comment(comment, comment.split(';').any(may_start_with_move));
        rest
    }

    /// Takes what follows a square bracket, unless it opens a list, and gives the rest.
    fn bracket<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((name, quoted)) = Movetext::tag_name(text) {
            return self.tag(name, quoted);
        }
        let first = text.split(|c| "[]".contains(narrow(c))).next().unwrap_or_default();
        let has_list = !first.contains(char::is_alphanumeric) || starts_with_moves(first);
        if self.open_lists > 0 || has_list && self.is_list != Some(false) {
            self.open_lists += 1;
            return text;
        }
        let (aside, rest) = text.split_once(|c| narrow(c) == ']').unwrap_or((text, ""));
        self.push(Token::Aside(aside.to_owned()));
        rest
    }

    /// The name and what follows the quote, if `text` starts like `Name "value"]`.
    pub fn tag_name(text: &str) -> Option<(&str, &str)> {
        let (name, rest) = text.split_at(text.find(|c| QUOTES.contains(&c) || "[],".contains(c))?);
        Some((name.trim(), rest.strip_prefix(QUOTES)?)).filter(|(name, _)| !name.is_empty())
    }

    /// Takes `value"]` from the start of `quoted`, and gives the rest.
    fn tag<'a>(&mut self, name: &str, quoted: &'a str) -> &'a str {
        if !mem::take(&mut self.variations).is_empty() {
            self.inner_tokens = 0;
            self.push(Token::Flaw("a variation is still open at this tag".to_owned()));
        }
        let (mut value, mut chars) = (String::new(), quoted.chars());
        while let Some(c) = chars.next() {
            let after = chars.as_str();
            if c == '\\' && after.starts_with(['\\', '"']) {
                value.extend(chars.next());
            } else if QUOTES.contains(&c)
                && let Some(rest) = after.trim_start().strip_prefix([']', '］'])
            {
                self.push(Token::Tag(name.to_owned(), value));
                return rest;
            } else {
                value.push(c);
            }
        }
        self.push(Token::Flaw("a tag is written [Name \"value\"], on one line".to_owned()));
        ""
    }

    fn push_words(&mut self, text: &str) {
        let words = words(&from_pairs(text));
        if let Some(open) = self.variations.last_mut() {
            open.text.extend([text, " "]);
            return words.into_iter().for_each(|word| self.push(Token::Word(word)));
        }
        match words[..] {
            [.., Word::Result(_)] => self.is_list = None,
            // A number on its own may be a title.
            [Word::Bare(_)] => {}
            _ if words.iter().any(Word::is_move) => {
                self.is_list = self.is_list.or(Some(self.open_lists > 0));
            }
            _ => {}
        }
        self.tokens.extend(words.into_iter().map(Token::Word));
    }

    fn push(&mut self, token: Token) {
        let Some(open) = self.variations.last_mut() else { return self.tokens.push(token) };
        open.items.push(Item { line: self.line, token });
        self.inner_tokens += 1;
    }
}

/// What `line` has outside all brackets.
pub(super) fn outside_brackets(line: &str) -> String {
    let mut depth = 0_usize;
    let is_outside = |&c: &char| {
        let was = depth;
        match narrow(c) {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' | '｝' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was == 0 && depth == 0
    };
    line.chars().filter(is_outside).collect()
}

/// The ASCII mark for one of East Asian text.
fn narrow(c: char) -> char {
    match c {
        '（' | '「' | '『' | '《' | '〈' => '(',
        '）' | '」' | '』' | '》' | '〉' => ')',
        '［' | '【' | '〔' => '[',
        '］' | '】' | '〕' => ']',
        '｛' => '{',
        '；' => ';',
        _ => c,
    }
}
