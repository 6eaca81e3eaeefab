//! Writing a game as PGN.

use std::fmt;

use super::recorded::OUR_COMMENT;
use crate::game::{Game, Move, Referee, Score, Setup, Side};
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

/// What Sanmill means by the name of `named`. For Twelve Men's and Lasker Morris that is not what we do.
pub(super) fn sanmills_meaning(named: Game) -> Game {
    if named == Game::MORABARABA { named } else { named.with_sanmills_defaults() }
}

/// What is written after a turn, or before the first.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    /// Such as `??`.
    pub mark: &'static str,
    /// From the record.
    pub comment: Option<String>,
    /// From the review.
    pub finding: Option<String>,
    /// Other turns that could have been played.
    pub alternatives: Vec<Move>,
}

/// A game to be written. No text in it can break out of its tag or comment.
pub struct Pgn<'a> {
    pub referee: &'a Referee,
    /// Those for the result and the start are replaced. The rules are added if none names any.
    pub tags: &'a [(String, String)],
    pub score: Option<Score>,
    /// By the number of turns before each.
    pub annotations: &'a [Annotation],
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
        let mut text = self.annotations.first().map(comments).unwrap_or_default();
        let mut is_interrupted = true;
        for (index, played) in self.referee.turns().iter().enumerate() {
            let number = played.before.label();
            if is_interrupted || played.before.state.side() == Side::White {
                text += &format!("\n{number}");
            }
            text += &format!(" {}", board.move_name(played.turn));
            let length = text.len();
            if let Some(annotation) = self.annotations.get(index + 1) {
                text.extend([annotation.mark, &comments(annotation)]);
                for &other in &annotation.alternatives {
                    text += &format!(" ({number} {})", board.move_name(other));
                }
            }
            is_interrupted = text.len() > length;
        }
        writeln!(f, "\n{}", format!("{text} {score}").trim_start())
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

fn comments(annotation: &Annotation) -> String {
    let finding = annotation.finding.as_ref().map(|finding| format!("{OUR_COMMENT} {finding}"));
    let texts = annotation.comment.iter().chain(&finding);
    texts
        .map(|text| format!(" {{{}}}", printable(text).replace('{', "(").replace('}', ")")))
        .collect()
}

impl Setup {
    /// The number of the next turn as a record has it: `3.` for White and `3...` for Black.
    pub fn label(&self) -> String {
        format!("{}{}", self.number, if self.state.side() == Side::White { "." } else { "..." })
    }
}
