//! The report on whether a game is a draw.

use indicatif::HumanCount;

use super::paragraph;
use crate::check::claim::draw::{ForcedMill, FullBoards, best_line, first_moves};
use crate::game::{FullBoard, Game, Outcome, Position, Turn, Value};
use crate::probe::Tablebase;
use crate::table::{Error, Folder};

/// `game` under each rule for a full board.
pub(super) fn games(game: Game) -> Vec<Game> {
    ["draw", "loss"].map(|rule| game.with("full-board", rule).expect("it is a setting")).to_vec()
}

/// Adds to `report` the three questions in the claim and their answers, as far as the tables go.
/// `folder` is that of `tablebase`.
pub(super) fn write(
    report: &mut String,
    tablebase: &Tablebase,
    folder: &Folder,
) -> Result<(), Error> {
    let game = tablebase.game();
    let value = tablebase.probe(&game.start())?;
    let answer = if value == Value::DRAW { "Yes" } else { "No" };
    *report += &format!("Is {game} a draw? {answer}: {}.\n", in_words(value));
    let mut section = |question: &str, paragraphs: Vec<String>| {
        *report += &format!("\n{question}\n");
        report.extend(paragraphs.iter().map(|text| paragraph(text)));
    };
    section("1. Can the board fill with no mill?", filling(game));
    section("2. Is a full board a draw?", full_board_rules(game, folder)?);
    section("3. Does perfect play lead there, or to any draw?", perfect_play(tablebase, value)?);
    let (line, end) = best_line(tablebase)?;
    section(&format!("A best line, {}:", ending(game, &end)), vec![written(game, &line).join(" ")]);
    Ok(())
}

/// The value of the start.
pub(super) fn in_words(value: Value) -> String {
    let depth = value.plies().map_or(String::new(), |plies| format!(" in {plies} plies"));
    match value.outcome() {
        Outcome::Win => format!("the first player wins{depth}"),
        Outcome::Loss => format!("the second player wins{depth}"),
        Outcome::Draw => "neither player can force a win".to_owned(),
    }
}

fn written(game: Game, turns: &[Turn]) -> Vec<String> {
    turns.iter().map(|&turn| game.rules().board.turn_name(turn)).collect()
}

fn listed(game: Game, turns: &[Turn]) -> String {
    let mut names = written(game, turns);
    names.sort();
    names.join(" ")
}

fn filling(game: Game) -> Vec<String> {
    let boards = FullBoards::of(game.rules().board);
    let [count, classes] = [boards.count, boards.up_to_symmetry].map(|n| HumanCount(n as u64));
    let counted = format!("{count} full boards have no mill, or {classes} up to symmetry.");
    match boards.game(game) {
        Some(turns) => {
            vec![format!("Yes. {counted} This game reaches one:"), written(game, &turns).join(" ")]
        }
        None => vec![format!("Not with so few men, although {counted}")],
    }
}

fn full_board_rules(game: Game, folder: &Folder) -> Result<Vec<String>, Error> {
    let mut lines =
        vec!["That is a choice of rule, since the player to move is blocked.".to_owned()];
    for game in games(game) {
        let value = Tablebase::open(folder.root(), game).probe(&game.start())?;
        let rule = if game.rules().full_board == FullBoard::Draw { "draw" } else { "loss" };
        lines.push(format!("If it is a {rule}, {}.", in_words(value)));
    }
    Ok(lines)
}

fn perfect_play(tablebase: &Tablebase, value: Value) -> Result<Vec<String>, Error> {
    let game = tablebase.game();
    let answer = if value == Value::DRAW { "To a draw, yes" } else { "No" };
    let mut lines = vec![format!("{answer}. The first moves, for the first player:")];
    for (turns, value) in first_moves(tablebase)? {
        lines.push(format!("- {}: {}", value.without_dtz(), listed(game, &turns)));
    }
    lines.push(match ForcedMill::find(game) {
        Some(ForcedMill { ply, first_moves }) => format!(
            "The first player can force a mill by ply {ply}, his turn {}, and no sooner. \
             He does so after any of: {}",
            ply.0.div_ceil(2),
            listed(game, &first_moves)
        ),
        None => format!("The first player cannot force a mill in {} turns.", ForcedMill::HORIZON),
    });
    Ok(lines)
}

fn ending(game: Game, end: &Position) -> String {
    match game.rules().finished(end) {
        None => "for as many plies as there are men".to_owned(),
        Some(Value::DRAW) if end.occupied() == game.rules().board.points() => {
            "which ends on a full board".to_owned()
        }
        Some(Value::DRAW) => "which ends at the move limit".to_owned(),
        Some(_) if end.material().is_lost() => format!("which leaves {} two men", end.side()),
        Some(_) => format!("which leaves {} unable to move", end.side()),
    }
}
