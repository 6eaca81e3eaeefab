//! The rule options mean the same to every command, and to the engine's options.

use crate::common::{merels, succeeds};
use crate::engine::{game, played_perfectly};
use crate::{RACE, assert_has, feed};

#[test]
fn every_command_allows_the_same_turns() {
    let empty = tempfile::tempdir().unwrap();
    for (flags, position, turn, is_allowed) in [
        ("--men 6", "a5 a1 5 5 w", "c5", true),
        ("--no-flying", RACE, "b2-e3", false),
        ("--lasker", "a5 a1 4 4 w", "a5-c5", true),
        ("--capture any", "a5,c5,b2,d3 a1,c1,e1,d4 1 1 w", "e5xa1", true),
        ("--capture outside-mills-only", "a5,c5,b2 a1,c1,e1 2 2 w", "e5xa1", false),
        ("--double-mill each", "a5,c5,e3,e1 b4,c4,b2,d2 1 1 w", "e5xb4xb2", true),
    ] {
        for (flags, is_allowed) in [(flags, is_allowed), ("", !is_allowed)] {
            let command = |name| merels(empty.path(), &format!("{name} five {flags}"));
            let line = format!("position fen {position} moves {turn}\n");
            for said in [
                feed(command("query").args([position, "--moves", turn]), ""),
                feed(command("play").args([position, "--moves", turn, "--level", "random"]), ""),
                feed(&mut command("review"), &line),
                feed(&mut command("engine"), &line),
            ] {
                let text = said.out + &said.errors;
                let is_refused = text.contains("is illegal") || text.contains("cannot arise");
                assert_eq!(is_refused, !is_allowed, "{flags} {turn}: {text}");
            }
        }
    }
}

#[test]
fn a_full_board_ends_the_game_as_the_option_says() {
    let empty = tempfile::tempdir().unwrap();
    let full = "a5,e5,a1,e1,c4,b3,d3,c2 c5,a3,e3,c1,b4,d4,b2,d2 0 0 w";
    for (rule, ending) in [("draw", "the board is full"), ("loss", "White is blocked in")] {
        let command =
            |name| merels(empty.path(), &format!("{name} five --men 8 --full-board {rule}"));
        assert_has(&feed(command("play").args([full, "--level", "easy"]), "").out, ending);
        assert_has(&feed(&mut command("review"), full).out, ending);
        assert_has(&feed(&mut command("engine"), format!("position fen {full}\ngo\n")).out, ending);
    }
}

#[test]
fn each_option_of_the_engine_names_the_game_of_its_flag() {
    let empty = tempfile::tempdir().unwrap();
    for (before, option, after) in [
        ("nine", "PiecesCount value 7", "nine --men 7"),
        ("nine", "BlackPiecesCount value 8", "nine --men 9,8"),
        ("nine", "MayFly value false", "nine --no-flying"),
        ("nine", "MayMoveInPlacingPhase value true", "nine --lasker"),
        ("nine", "MayRemoveFromMillsAlways value true", "nine --capture any"),
        ("nine", "MillsAlwaysProtect value true", "nine --capture outside-mills-only"),
        ("nine", "MayRemoveMultiple value true", "nine --double-mill each"),
        ("nine", "RestrictRepeatedMillsFormation value true", "nine --return-ban"),
        ("twelve --endgame-limit 10", "RestrictRepeatedMillsFormation value true", "morabaraba"),
        ("lasker", "MayFlyWithMenInHand value false", "lasker --late-flying"),
        ("nine --men 12", "HasDiagonalLines value true", "twelve"),
        ("twelve", "BoardFullAction value 0", "twelve --full-board loss"),
    ] {
        let answer = |game| {
            let mut engine = merels(empty.path(), &format!("engine {game}"));
            feed(&mut engine, format!("setoption name {option}\nisready\n")).out
        };
        assert_has(&answer(before), &format!("the options describe {after}, whose table"));
        assert!(answer(after).ends_with("readyok\n") && !answer(after).contains("error"));
    }
}

#[test]
fn options_switch_to_another_solved_game() {
    let db = tempfile::tempdir().unwrap();
    let rules = "five --men 4,3 --no-flying --lasker --capture any";
    succeeds(&mut merels(db.path(), &format!("solve {rules}")));
    let options = [
        "PiecesCount value 4",
        "BlackPiecesCount value 3",
        "MayFly value false",
        "MayMoveInPlacingPhase value true",
        "MayRemoveFromMillsAlways value true",
    ];
    let options: String = options.map(|option| format!("setoption name {option}\n")).concat();
    let ask = "position startpos moves b4 a1 b4-c4\ngo topn 99\n";
    let by_flags = feed(&mut merels(db.path(), &format!("engine {rules} --seed 3")), ask);
    assert_has(&by_flags.out, "bestmove");
    assert_eq!(feed(&mut merels(db.path(), "engine five --seed 3"), options + ask), by_flags);

    let turns = game(db.path(), rules, "startpos", ["--seed 1", "--level random --seed 1"]);
    assert!(played_perfectly(&turns, "white"));
}
