//! Puzzles as HTML to print: pages of twelve diagrams, and then the solutions.

use std::fmt::{self, Display, Formatter};

use super::task::Puzzle;
use crate::game::{Game, Outcome, Setup, Side};
use crate::play::diagram::Diagram;

const PER_PAGE: usize = 12;
const RULE: &str = "Only one turn will do. A number counts the turns of both players to the end.";

/// Its [`Display`] is an HTML document that needs no other file.
pub struct Sheet {
    game: Game,
    puzzles: Vec<Puzzle>,
}

impl Sheet {
    /// The shortest puzzles come first.
    pub fn new(game: Game, mut puzzles: Vec<Puzzle>) -> Sheet {
        puzzles.sort_by_key(Puzzle::length);
        Sheet { game, puzzles }
    }

    fn write_puzzle(&self, f: &mut Formatter<'_>, number: usize, puzzle: &Puzzle) -> fmt::Result {
        let (rules, position) = (self.game.rules(), puzzle.state.position());
        let aim = match (puzzle.value.outcome(), puzzle.value.plies()) {
            (Outcome::Win, Some(plies)) => format!("wins in {plies}"),
            (Outcome::Win, None) => "wins".to_owned(),
            _ => "draws".to_owned(),
        };
        let hands = match [Side::White, Side::Black].map(|side| position.hand(side)) {
            [0, 0] => None,
            [white, black] => Some(format!("In hand: White {white}, Black {black}")),
        };
        let owed = (puzzle.state.owed() > 0).then(|| "A man is to be removed".to_owned());
        let facts = hands.into_iter().chain(owed).chain(rules.past_in_words(position));
        writeln!(f, "<figure>{}<figcaption>", Diagram::without_caption(rules, puzzle.state))?;
        writeln!(f, "<b>{number}.</b> {} moves and {aim}", position.side())?;
        writeln!(f, "<small>{}</small>", escaped(&Vec::from_iter(facts).join(". ")))?;
        writeln!(f, "</figcaption></figure>")
    }

    fn write_solution(&self, f: &mut Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
        let rules = self.game.rules();
        let names = Vec::from_iter(puzzle.solution.iter().map(|&it| rules.board.move_name(it)));
        let (position, first) = (rules.state_text(&puzzle.state), &names[0]);
        write!(f, r#"<li data-position="{position}" data-solution="{first}">"#)?;
        write!(f, "{} <b>{first}</b>", Setup::from(puzzle.state).label())?;
        let half_moves = usize::from(puzzle.state.side() == Side::Black) + 1..;
        for (half_move, name) in half_moves.zip(&names[1..]) {
            match half_move % 2 {
                0 => write!(f, " {}.&nbsp;{name}", half_move / 2 + 1)?,
                _ => write!(f, " {name}")?,
            }
        }
        let goes_on = puzzle.value.plies().is_some_and(|it| usize::from(it.0) > names.len());
        let [best, next] = [puzzle.value, puzzle.otherwise].map(|value| value.without_dtz());
        let dots = if goes_on { " …" } else { "" };
        write!(f, "{dots}, a {best}. Any other turn is a {next} at best.")?;
        let source = puzzle.source.as_ref().map(|source| format!("{}. ", escaped(source)));
        writeln!(f, "<small>{}Position: {position}</small></li>", source.unwrap_or_default())
    }
}

impl Display for Sheet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = format!("Puzzles of {}", self.game.name_in_words());
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<title>{title}</title>\n<style>\n{}</style>", include_str!("sheet.css"))?;
        let numbered = Vec::from_iter((1..).zip(&self.puzzles));
        for page in numbered.chunks(PER_PAGE) {
            writeln!(f, "<section><h1>{title}<small>{RULE}</small></h1><div class=\"puzzles\">")?;
            page.iter().try_for_each(|&(number, puzzle)| self.write_puzzle(f, number, puzzle))?;
            writeln!(f, "</div></section>")?;
        }
        writeln!(f, "<h1>Solutions</h1>\n<ol>")?;
        self.puzzles.iter().try_for_each(|puzzle| self.write_solution(f, puzzle))?;
        writeln!(f, "</ol>\n</html>")
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
