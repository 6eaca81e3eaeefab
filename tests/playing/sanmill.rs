//! Where Sanmill's runner, engine and records have ways of their own.

use serde_json::{Value, json};

use crate::common::{merels, succeeds};
use crate::limits::LIMITED;
use crate::{RACE, assert_has, feed, json, program};

/// What the engine of `nine`, at a level that needs no tables, says to these lines.
fn nine(lines: &str) -> String {
    feed(&mut program("engine nine --level medium --seed 1"), lines).out
}

fn best(answer: &str) -> &str {
    answer.lines().find_map(|line| line.strip_prefix("bestmove ")).expect(answer)
}

const PLACED: &str = "a7 b6 d5 e4 g4 f2 e3 d2 a1 b4 c3 d7 d1 g1 c5 f6 f4 e5";
const SHUFFLE: &str = " c3-c4 d7-g7 c4-c3 g7-d7";

#[test]
fn a_legal_move_is_given_until_the_game_is_long_past_a_draw() {
    let after = |rounds| format!("position startpos moves {PLACED}{}\n", SHUFFLE.repeat(rounds));
    for rounds in [2, 3] {
        let answer = nine(&format!("{}moves\ngo", after(rounds)));
        assert!(answer.lines().next().unwrap().split(' ').any(|it| it == best(&answer)));
        assert_has(&answer, "the position has arisen three times");
    }
    assert_eq!(best(&nine(&format!("{}go", after(4)))), "draw");
    assert_eq!(best(&nine(&format!("setoption name ClaimDraws value on\n{}go", after(2)))), "draw");

    for (quiet, expected) in [(100, "b2-e5"), (149, "b2-e5"), (150, "draw")] {
        let said =
            feed(&mut program("engine five"), format!("position fen {RACE} quiet={quiet}\ngo"));
        assert_eq!(best(&said.out), expected);
    }
}

#[test]
fn no_draw_is_claimed_where_sanmills_referee_may_see_none() {
    let lasker = format!("position startpos moves c3 d7{}\ngo", SHUFFLE.repeat(5));
    let said = feed(&mut program("engine lasker --level easy"), lasker).out;
    assert_has(&said, "the position has arisen three times");
    assert_ne!(best(&said), "draw");

    let answer = |limit| {
        nine(&format!(
            "setoption name NMoveRule value {limit}\nsetoption name EndgameNMoveRule value 10\n\
             position fen a7,d7,g4 b2,d2,f4,e5 0 0 w quiet=15\ngo"
        ))
    };
    assert_eq!([100, 0].map(|limit| best(&answer(limit)) == "draw"), [true, false]);
}

#[test]
fn a_bad_time_or_seed_stops_no_match() {
    for option in ["MoveTime value 0.5", "MoveTimeMs value -1", "SearchShuffleSeed value"] {
        assert_eq!(nine(&format!("setoption name {option}\ngo")), nine("go"));
    }
}

#[test]
fn on_the_last_ply_a_winning_removal_comes_before_a_blockade() {
    let said = |quiet| {
        let position =
            format!("position fen a5,b3,c2,d3,d4 b2,b4,c4,c5,e5 0 0 w quiet={quiet}\ngo");
        feed(&mut program("engine five"), position).out
    };
    assert_eq!([98, 99].map(|quiet| best(&said(quiet)).to_owned()), ["d3-e3", "c2-d2"]);
}

#[test]
fn a_blockade_on_the_last_ply_is_a_loss_for_engine_and_referee() {
    let start = "d7,a4,g4,d2 a7,g7,a1,g1 0 0 w quiet=99";
    assert_eq!(best(&nine(&format!("position fen {start}\ngo"))), "d2-d1");
    let end = nine(&format!("position fen {start} moves d2-d1\ngo"));
    assert_eq!(end, "info string Black is blocked in, and White wins\nbestmove none\n");
    let played = feed(program("play nine --level easy").arg(start), "d2-d1\n");
    assert_has(&played.out, "Black is blocked in, and White wins");
}

#[test]
fn a_variant_that_sanmill_means_otherwise_is_named_in_reading_and_in_writing() {
    let pgn = |game: &str, tags: &str| {
        feed(&mut program(&format!("review {game} --pgn")), format!("{tags}\n1. d6 f4")).out
    };
    for (name, ours, sanmills) in [
        ("Twelve Men's Morris", "twelve", "twelve --full-board loss"),
        ("Lasker Morris", "lasker", "lasker --late-flying"),
    ] {
        let tag = format!("[Variant \"{name}\"]");
        assert_has(
            &pgn(ours, &tag),
            &format!("is {sanmills}, but the values are those of {ours}."),
        );
        assert!(!pgn(sanmills, &tag).contains("but the values"));
        for (game, other) in [(ours, sanmills), (sanmills, ours)] {
            let written = pgn(game, "");
            let tags = format!("{tag}\n[Rules \"{game}\"]");
            assert_has(&written, &tags);
            assert!(!pgn(game, &tags).contains("but the values"));
            assert_has(&pgn(other, &tags), &format!("but the values are those of {other}."));
        }
    }
    let settings = "PieceCount = 10\nMayMoveInPlacingPhase = on";
    assert_has(&pgn("lasker", settings), "Sanmill plays lasker --late-flying");
    assert!(!pgn("lasker --late-flying", settings).contains("but the values"));
    for setting in ["PieceCount = 10", "Pieces Count: 10", "setoption name Piece Count value 10"] {
        assert_has(&pgn("nine", setting), "no game of nine");
    }
    assert!(!pgn("nine", "{Only pieces count here}").contains("no game of nine"));
}

#[test]
fn sanmills_options_get_sanmills_game_if_it_is_solved_and_a_word_if_not() {
    let db = tempfile::tempdir().unwrap();
    let ready = |options: &[&str]| {
        let options = String::from_iter(options.iter().map(|it| format!("setoption name {it}\n")));
        let lines = format!("setoption name PieceCount value 3\n{options}isready\n");
        feed(&mut merels(db.path(), "engine five"), lines).out
    };
    let lasker = "May Move In Placing Phase value yes";
    succeeds(&mut merels(db.path(), "solve five --men 3 --lasker"));
    assert_has(&ready(&[lasker]), "Sanmill plays six --men 3 --lasker --late-flying, which is not");
    succeeds(&mut merels(db.path(), "solve five --men 3 --lasker --late-flying"));
    assert_has(&ready(&[lasker]), "playing six --men 3 --lasker --late-flying, as Sanmill");
    assert_eq!(ready(&[lasker, "MayFlyWithMenInHand value 1"]), "readyok\n");

    let twelve =
        feed(&mut program("engine twelve"), "setoption name PiecesCount value 12\nisready");
    assert_has(&twelve.out, "Sanmill plays twelve --full-board loss");
}

#[test]
fn the_way_back_is_accepted_once_the_new_mill_is_broken() {
    let start = "a5,b4,c5,d4,e5,a1 a3,b2,d2,c1,e1,e3 0 0 w";
    let said = |moves: &str| {
        let mut engine = merels(&LIMITED, "engine six --return-ban --capture any --level easy");
        feed(&mut engine, format!("position fen {start} moves c5-c4 xa3 {moves} c4-c5\ngo")).out
    };
    assert!(best(&said("c1-c2 xb4")).starts_with('x'));
    assert_has(&said("c1-c2 xa1"), "may not go straight back");
}

#[test]
fn the_best_moves_are_scored_for_white_and_the_position_for_the_mover() {
    let position = "a1,c1,d4 a5,b2,c5 0 0 b";
    let said = feed(&mut program("engine five"), format!("position fen {position}\ngo topn 1")).out;
    assert_has(&said, "info topn rank 1 move b2-e5 score cp -9999\ninfo depth 1 score mate 1\n");
}

#[test]
fn an_error_has_sanmills_fields_and_names_the_move_at_fault() {
    let error = |line: &str| -> Value {
        serde_json::from_str(nine(line).strip_prefix("info string sanmill_error ").unwrap())
            .unwrap()
    };
    let fields =
        |it: Value| json!([it["protocol_version"], it["status"], it["action_index"], it["token"]]);
    for (line, index, token) in [
        ("position startpos moves a7 d6 d7 f4 g7 xa7 f2", json!(5), json!("xa7")),
        ("position startpos moves zz9 d6", json!(0), json!("zz9")),
        ("position fen none", json!(null), json!(null)),
    ] {
        assert_eq!(fields(error(line)), json!([1, "error", index, token]), "{line}");
    }
}

#[test]
fn moves_lists_single_acts_and_fen_gives_the_position() {
    let answer = nine("position startpos moves a7 d6 d7 f4 g7\nmoves\nfen");
    let fen = "********/@*@*****/OO*****O w p r 3 6 2 7 1 0 0 0 0 0 0 0 3";
    assert_eq!(answer, format!("moves xd6 xf4\nfen {fen}\n"));
    assert_eq!(nine("moves").split_whitespace().count(), 1 + 24);
    assert_eq!(feed(&mut program("engine five"), "fen").out, "fen - - 5 5 w\n");
}

#[test]
fn the_fen_of_a_finished_game_says_so() {
    let blockade = "fen d7,a4,g4,d2 a7,g7,a1,g1 0 0 w moves d2-d1";
    let two_men = "fen a7,d7,g4 b2,d2,f4 0 0 w moves g4-g7 xf4";
    for (game, is_over) in [
        (blockade.to_owned(), true),
        (two_men.to_owned(), true),
        ("fen a7,d7,g4 b2,d2,f4 0 0 w quiet=100".to_owned(), true),
        (format!("startpos moves {PLACED}{}", SHUFFLE.repeat(3)), true),
        (format!("startpos moves {PLACED}{} c3-c4", SHUFFLE.repeat(2)), true),
        (format!("startpos moves {PLACED}{}", SHUFFLE.repeat(2)), false),
    ] {
        assert_eq!(nine(&format!("position {game}\nfen")).contains(" o ? "), is_over, "{game}");
    }
    let lost = json(program("query nine --men 3").arg("a7,d7,g7 b2,d2 0 0 b"));
    assert_has(lost["fen"].as_str().unwrap(), " b o ? ");
}
