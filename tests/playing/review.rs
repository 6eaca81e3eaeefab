//! `merels review`.

use serde_json::json;

use crate::common::{merels, succeeds};
use crate::{RACE, assert_has, feed, json, program};

/// White misses a win in one, and Black takes the chance.
fn blunder() -> String {
    format!("[Position \"{RACE}\"]\n[Result \"1-0\"]\n\n1. b2-b3 {{oops}} d4-e1 xb3\n")
}

#[test]
fn a_turn_that_changed_the_result_is_marked_with_those_that_kept_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    std::fs::write(&file, blunder()).unwrap();
    let review = json(program("review five").arg(&file));
    let [first, second] = &review["turns"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!([&first["result"], &first["plies"]], [&json!("loss"), &json!(2)]);
    assert_eq!([&second["move"], &second["plies"]], [&json!("d4-e1xb3"), &json!(1)]);
    assert_eq!(second.get("mistake"), None);
    let query = json(program("query five").arg(RACE));
    let wins = query["moves"].as_array().unwrap().iter().filter(|turn| turn["result"] == "win");
    let better = first["mistake"]["better"].as_array().unwrap().iter();
    assert!(better.map(|turn| &turn["move"]).eq(wins.map(|turn| &turn["move"])), "{first}");

    let text = succeeds(program("review five").arg(&file));
    assert_has(&text, "The result changed at 1. b2-b3.");
    assert_has(&text, "White is down to two men, and Black wins");
    assert_has(&text, "The record states 1-0, which the board does not bear out.");
}

#[test]
fn annotated_pgn_is_not_changed_by_a_second_review() {
    let once = feed(&mut program("review five --pgn"), blunder());
    assert_has(&once.out, "[Result \"0-1\"]");
    assert_has(&once.out, "1. b2-b3?? {oops} {[%merels] loss in 2; gives away a win in 1");
    assert_has(&once.out, "(1. b2-e5xa1)");
    let twice = feed(&mut program("review five --pgn"), &once.out);
    assert_eq!(feed(&mut program("review five --pgn"), &twice.out), twice);
    assert_eq!(twice.out.matches("[%merels]").count(), 3);
}

#[test]
fn an_illegal_turn_fails_its_own_game_and_no_other() {
    let said = feed(&mut program("review five --json"), "1. b4 c4 2. c4 b2 *\n1. a1 e5 2. c1 *");
    let turns = said.objects().into_iter().map(|game| game["turns"].as_array().unwrap().len());
    assert!(!said.succeeded && turns.eq([2, 3]), "{said:?}");
    assert_has(&said.errors, "game 1: line 1: turn 3 (White's move 2): c4 is illegal");
}

#[test]
fn a_review_that_stops_early_gives_no_verdict() {
    let said = feed(&mut program("review five"), "1. a5 c5 2. a5 e5");
    assert_has(&said.out, "The review stops here: line 1: turn 3");
    assert!(!said.out.contains("No turn changed"), "{said:?}");
}

#[test]
fn a_record_of_other_rules_keeps_them_and_gets_a_note() {
    let db = tempfile::tempdir().unwrap();
    for (tag, game, note) in [
        ("[Variant \"Six Men's Morris\"]", "five", "a game of six, not of five"),
        ("[Rules \"five --no-flying\"]", "five", "the values are those of five."),
        ("[Variant \"Five Men's Morris\"]", "five --no-flying", "those of five --no-flying."),
    ] {
        let mut review = merels(db.path(), &format!("review {game} --pgn"));
        let pgn = feed(&mut review, format!("{tag}\n1. a5 c5")).out;
        assert_eq!(pgn.split("\n\n").next().unwrap(), format!("{tag}\n[Result \"*\"]"));
        assert_has(&pgn, note);
    }
}

#[test]
fn a_record_may_end_before_a_removal() {
    let said = feed(&mut program("review five --json"), "a1 b2 c1 c2 e1");
    let review = &said.objects()[0];
    assert!(said.succeeded && review["turns"].as_array().unwrap().len() == 4, "{said:?}");
    assert_has(&review["notes"].to_string(), "White has yet to remove a man");
}

#[test]
fn part_of_a_database_values_what_it_can() {
    let db = tempfile::tempdir().unwrap();
    let record = "a5,c5,b2 a1,c1,d4,d2 0 0 w\n1. b2-b3 d4-d3 2. b3-e5xd2 d3-e1xa5";
    for record in ["b4 c4", "[Event \"Forfeit\"]\n1-0\n\n[Event \"Game\"]\n1. b4 c4 *"] {
        let blind = feed(&mut merels(db.path(), "review five"), record);
        assert!(!blind.succeeded && blind.errors.contains("is missing"), "{blind:?}");
    }

    succeeds(&mut merels(db.path(), "solve five --max-men 3"));
    let said = feed(&mut merels(db.path(), "review five --json"), record);
    let review = &said.objects()[0];
    let results = review["turns"].as_array().unwrap().iter().map(|turn| turn["result"].as_str());
    assert!(said.succeeded && results.eq([None, None, Some("loss"), Some("win")]), "{said:?}");
    assert_has(&review["notes"].to_string(), "No value for 2 of 4 turns");
}

#[test]
fn text_from_a_record_stays_text() {
    let record = "[White \"\x1b]0;x\x07\"]\n[Black \"B\"]\n1. b4 {\x1b[2J} c4 ; } 2. a1\n";
    for format in ["", "--json", "--pgn"] {
        let said =
            feed(program(&format!("review five {format}")).env("CLICOLOR_FORCE", "1"), record);
        assert!(said.succeeded && !said.out.contains("\x1b]") && !said.out.contains("\x1b[2J"));
    }
    let pgn = feed(&mut program("review five --pgn"), record).out;
    let again = feed(&mut program("review five --json"), pgn).objects();
    assert_eq!(again[0]["turns"].as_array().unwrap().len(), 2);
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let record = "T\u{9b}2Jitle\n[White \"\u{9b}\u{7f}\u{202e}\"]\n[Black \"B\"]\n\
                  1. b4 {\u{9d}0;x} c4 (a1\u{9b}) 2. \u{7}\u{1b}";
    for format in ["", "--json", "--pgn"] {
        let said = feed(&mut program(&format!("review five {format}")), record);
        let is_obeyed = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
        assert!(!said.out.contains(is_obeyed) && !said.errors.contains(is_obeyed), "{said:?}");
    }
    let review = &feed(&mut program("review five --json"), record).objects()[0];
    assert_eq!(review["tags"]["White"], "\u{9b}\u{7f}\u{202e}");
}

#[test]
fn a_choice_between_readings_is_told_and_can_be_made() {
    let record = "b4 c4 b3\n\na5 c5 e5";
    assert_has(&feed(&mut program("review five"), record).out, "use --format paragraphs");
    let games = feed(&mut program("review five --json --format paragraphs"), record).objects();
    assert!(games.iter().map(|game| &game["turns"][0]["move"]).eq(["b4", "a5"]), "{games:?}");
    let other = feed(&mut program("review five"), "PiecesCount = 6\n1. b4 c4");
    assert!(!other.succeeded && other.errors.contains("no game of five"), "{other:?}");
}
