//! `merels review` for a coach: the turn that decided a game, and summaries of many.

use std::fs;

use serde_json::{Value, json};

use crate::{RACE, assert_has, feed, program};

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Position \"{RACE}\"]\n\n{moves}\n\n")
}

/// White misses a win, Black fails to block, and White wins after all.
const TWO_SLIPS: &str = "1. b2-e1 d4-d3 2. e1-e5xa1";

fn club() -> String {
    [
        game("Ann", "Ben", "1. b2-b3 d4-e1xb3"),
        game("Ben", " ann", TWO_SLIPS),
        game("Ann", "Ben", "1. g7 *"),
        game("=1+1", "@Cy, \\\"Jr\\\"", "1. b2-b3 1/2-1/2"),
    ]
    .concat()
}

#[test]
fn a_review_leads_with_the_last_change_of_result() {
    let record = game("Ben", "Ann", TWO_SLIPS);
    let sentence = "The game was decided by 1... d4-d3: Ann (Black) turned a draw into a loss in 2";
    let text = feed(&mut program("review five"), &record).out;
    assert!(text.lines().nth(1).unwrap().starts_with(sentence), "{text}");
    assert_has(&text, "would have held; a club player could see it.");
    let review = &feed(&mut program("review five --json"), &record).objects()[0];
    let slip = &review["turns"][1]["mistake"];
    assert_eq!(
        json!([review["decisive"], slip["kind"], slip["phase"]]),
        json!([1, "short", "flying"])
    );
    assert_has(&feed(&mut program("review five --pgn"), &record).out, sentence);

    let cut = feed(&mut program("review five"), game("Ben", "Ann", "1. b2-e1 g7")).out;
    assert_has(&cut, "As far as it could be valued, the game was decided by 1. b2-e1");
    assert!(feed(&mut program("review five"), "a5 a1").out.starts_with("No turn changed"));
}

#[test]
fn a_long_loss_is_a_slip_that_only_tables_see() {
    let (position, _) = crate::deep_win();
    let query = crate::json(program("query five").arg(&position));
    let turns = query["moves"].as_array().unwrap();
    let draw = turns.iter().find(|turn| turn["result"] == "draw").unwrap();
    let record = format!("{position}\n{}", draw["move"].as_str().unwrap());
    assert_has(&feed(&mut program("review five"), record).out, "; only tables could see it.");
}

#[test]
fn pgn_keeps_a_records_variations_and_adds_each_saving_turn_once() {
    let record =
        game("Ann", "Ben", "1. b2-b3 (1. b2-e1 {safe} d4-e5) (1. b2-e5xa1 {mill}) d4-e1xb3");
    let once = feed(&mut program("review five --pgn"), record).out;
    let flat = once.replace('\n', " ");
    assert_has(
        &flat,
        "(1. b2-e1 {safe} 1... d4-e5) (1. b2-e5xa1 {mill}) (1. b2-e5xc1) (1. b2-e5xd4)",
    );
    let twice = feed(&mut program("review five --pgn"), &once).out;
    assert_eq!(twice.split("\n\n").nth(1), once.split("\n\n").nth(1));
}

#[test]
fn a_summary_counts_each_players_slips_and_a_faulty_game_hides_no_other() {
    let said = feed(&mut program("review five --summary --json"), club());
    assert!(!said.succeeded && said.errors.contains("game 3: line"), "{said:?}");
    let summary = &said.objects()[0];
    let column = |rows: &str, field| {
        Value::from_iter(
            summary[rows].as_array().unwrap().iter().map(|row| row.pointer(field).cloned()),
        )
    };
    assert_eq!(column("games", "/winner"), json!(["black", "white", null, "draw"]));
    assert_eq!(
        column("games", "/decisive/turn"),
        json!(["1. b2-b3", "1... d4-d3", null, "1. b2-b3"])
    );
    assert_eq!(column("players", "/name"), json!(["=1+1", "@Cy, \"Jr\"", "Ann", "Ben"]));
    for (count, expected) in [
        ("/games", [1, 1, 3, 3]),
        ("/won", [0, 0, 0, 2]),
        ("/incomplete", [0, 0, 1, 1]),
        ("/wins_given_away", [1, 0, 1, 1]),
        ("/draws_given_away", [0, 0, 1, 0]),
        ("/flying", [1, 0, 2, 1]),
        ("/chances", [0, 1, 1, 2]),
        ("/unpunished", [0, 1, 1, 0]),
    ] {
        assert_eq!(column("players", count), json!(expected), "{count}");
    }
    let text = feed(&mut program("review five --summary"), club()).out;
    assert!(
        text.lines().any(|line| line.starts_with("2 ") && line.contains("1... d4-d3")),
        "{text}"
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let players = feed(&mut program("review five --csv players"), club()).out;
    let rows = Vec::from_iter(players.lines());
    assert!(rows[0].starts_with("\"player\",\"games\",") && rows.len() == 5, "{players}");
    assert!(rows[1].starts_with("\"'=1+1\",1,") && rows[2].starts_with("\"'@Cy, \"\"Jr\"\"\",1,"));
    let games = feed(&mut program("review five --csv games"), club()).out;
    assert_has(&games, ",4,\"'=1+1\",");
    assert_has(games.lines().nth(3).unwrap(), "is not a point");
    let numeric = feed(&mut program("review five --csv games"), game("007", "3-1", "*")).out;
    assert_has(&numeric, "\"'007\",\"'3-1\"");
}

#[test]
fn a_comment_that_is_left_open_hides_no_later_game() {
    let games = [game("Ann", "Ben", "1. b2-e1 {oops d4-d3 *"), game("Cy", "Di", "{ok} 1. b2-b3 *")];
    let reviews = feed(&mut program("review five --json"), games.concat()).objects();
    assert_has(reviews[0]["error"].as_str().unwrap(), "the comment from line 5 is still open");
    assert_eq!(json!([reviews[1]["tags"]["White"], reviews[1]["error"]]), json!(["Cy", null]));
}

#[test]
fn a_folder_is_read_with_all_below_it_and_a_bad_file_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let run = || feed(program("review five --summary --json").arg(folder.path()), "");
    assert_has(&run().errors, "has no files");
    fs::create_dir(folder.path().join("b")).unwrap();
    for (name, text) in [
        ("a.jpg", "\0\0".to_owned()),
        (".hidden", "\0".to_owned()),
        ("b/two.pgn", game("Ann", "Ben", TWO_SLIPS).repeat(2)),
        ("c.txt", "a5 a1".to_owned()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let said = run();
    assert!(!said.succeeded && said.errors.lines().count() == 1, "{said:?}");
    assert_has(&said.errors, "a.jpg: line 1: the text has a zero byte");
    let summary = &said.objects()[0];
    let place = |row: &Value| {
        format!(
            "{} {}",
            row["file"].as_str().unwrap().rsplit(['/', '\\']).next().unwrap(),
            row["number"]
        )
    };
    let places = summary["games"].as_array().unwrap().iter().map(place);
    assert_eq!(Vec::from_iter(places), ["two.pgn 1", "two.pgn 2", "c.txt 1"]);
}
