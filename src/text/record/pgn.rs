//! Writing a game as PGN.

use std::fmt;

use super::annotation::{Annotation, Annotations};
use super::recorded::OUR_COMMENT;
use crate::game::{Board, Game, Played, Referee, Score, Setup, Side};
use crate::text::printable;

/// The names of the games in a `Variant` tag. See [`sanmills_meaning`] for two of them.
pub(super) const VARIANTS: [(&str, Game); 7] = [
    ("Five Men's Morris", Game::FIVE),
    ("Six Men's Morris", Game::SIX),
    ("Nine Men's Morris", Game::NINE),
    ("Eleven Men's Morris", Game::ELEVEN),
    ("Twelve Men's Morris", Game::TWELVE),
    ("Lasker Morris", Game::LASKER),
    ("Morabaraba", Game::MORABARABA),
];

/// The length from which a line of text takes no further turn of a variation.
const FULL_LINE: usize = 200;

/// What Sanmill means by the name of `named`. For Twelve Men's and Lasker Morris that is not what we do.
pub(super) fn sanmills_meaning(named: Game) -> Game {
    if named == Game::MORABARABA { named } else { named.with_sanmills_defaults() }
}

/// A game to be written. No text in it can break out of its tag or comment.
pub struct Pgn<'a> {
    pub referee: &'a Referee,
    /// Those for the result and the start are replaced. The rules are added if none names any.
    pub tags: &'a [(String, String)],
    pub score: Option<Score>,
    pub annotations: &'a Annotations,
}

impl fmt::Display for Pgn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score.map_or("*".to_owned(), |score| score.to_string());
        for (name, value) in self.all_tags(&score) {
            let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
            let value = printable(&value).replace(['“', '”', '„'], "\"");
            let value = value.replace('\\', r"\\").replace('"', "\\\"");
            writeln!(f, "[{} \"{value}\"]", if name.is_empty() { "_" } else { &name })?;
        }
        let board = self.referee.game().rules().board;
        let mut out = Movetext { board, text: String::new(), line_start: 0 };
        out.line(self.referee.turns(), self.annotations, true);
        out.word(&score);
        writeln!(f, "\n{}", out.text)
    }
}

impl Pgn<'_> {
    fn all_tags(&self, score: &str) -> Vec<(String, String)> {
        let is_among = |name: &str, all: &[&str]| all.iter().any(|n| n.eq_ignore_ascii_case(name));
        let (game, start) = (self.referee.game(), self.referee.start());
        let variant = VARIANTS.iter().find(|&&(_, it)| [it, sanmills_meaning(it)].contains(&game));
        let mut ours = vec![("Result", score.to_owned())];
        match variant {
            _ if self.tags.iter().any(|(name, _)| is_among(name, &["Variant", "Rules"])) => {}
            Some(&(name, named)) => {
                ours.push(("Variant", name.to_owned()));
                ours.extend(
                    (sanmills_meaning(named) != named).then(|| ("Rules", game.to_string())),
                );
            }
            None => ours.extend([("Variant", "Custom".to_owned()), ("Rules", game.to_string())]),
        }
        if *start != game.start().into() {
            ours.push(("SetUp", "1".to_owned()));
            ours.push(match start.fen(game.rules()) {
                Some(fen) => ("FEN", fen),
                None => ("Position", game.rules().state_text(&start.state)),
            });
        }
        let is_ours = |name| is_among(name, &["Result", "SetUp", "FEN", "Position"]);
        let theirs = self.tags.iter().filter(|(name, _)| !is_ours(name)).cloned();
        theirs.chain(ours.into_iter().map(|(name, value)| (name.to_owned(), value))).collect()
    }
}

/// The text below the tags. Each number of the main line begins a line of it.
struct Movetext {
    board: Board,
    text: String,
    line_start: usize,
}

impl Movetext {
    fn line(&mut self, turns: &[Played], annotations: &Annotations, is_main: bool) {
        annotations.get(&0).inspect(|it| self.annotation(it));
        let mut is_interrupted = true;
        for (count, played) in (1..).zip(turns) {
            if is_interrupted || played.before.state.side() == Side::White {
                self.break_from(if is_main { 0 } else { FULL_LINE });
                self.word(&played.before.label());
            }
            self.word(&self.board.move_name(played.turn));
            let length = self.text.len();
            annotations.get(&count).inspect(|it| self.annotation(it));
            is_interrupted = self.text.len() > length;
        }
    }

    fn annotation(&mut self, annotation: &Annotation) {
        let inert = |text: &str| {
            printable(text).replace('{', "(").replace('}', ")").replace(OUR_COMMENT, "(%merels)")
        };
        self.text += annotation.mark;
        if let Some(comment) = &annotation.comment {
            self.word(&format!("{{{}}}", inert(comment)));
        }
        if let Some(finding) = &annotation.finding {
            self.word(&format!("{{{OUR_COMMENT} {}}}", inert(finding)));
        }
        for variation in &annotation.variations {
            self.break_from(FULL_LINE);
            self.word("(");
            self.line(&variation.turns, &variation.annotations, false);
            self.text.push(')');
        }
    }

    fn word(&mut self, word: &str) {
        self.text.extend([if self.needs_gap() { " " } else { "" }, word]);
    }

    /// Ends the line of text if it is longer than `length`.
    fn break_from(&mut self, length: usize) {
        if self.needs_gap() && self.text.len() - self.line_start > length {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    fn needs_gap(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with(['\n', '('])
    }
}

impl Game {
    /// Such as `Nine Men's Morris`, or with options `nine --no-flying`.
    pub(crate) fn name_in_words(self) -> String {
        let variant = VARIANTS.iter().find(|(_, named)| *named == self);
        variant.map_or_else(|| self.to_string(), |(name, _)| (*name).to_owned())
    }
}

impl Setup {
    /// The number of the next turn as a record has it: `3.` for White and `3...` for Black.
    pub fn label(&self) -> String {
        format!("{}{}", self.number, if self.state.side() == Side::White { "." } else { "..." })
    }
}
