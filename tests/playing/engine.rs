//! `merels engine`.

use std::path::Path;

use serde_json::Value;

use crate::common::{merels, solved};
use crate::{Conversation, RACE, assert_has, deep_win, feed, program};

pub fn engine(db: &Path, arguments: &str) -> Conversation {
    let mut engine = Conversation::start(&mut merels(db, &format!("engine {arguments}")));
    engine.say("uci");
    while engine.hear() != "uciok" {}
    for line in ["setoption name ClaimDraws value true", "ucinewgame", "isready"] {
        engine.say(line);
    }
    assert_eq!(engine.hear(), "readyok");
    engine
}

pub fn best_move(engine: &mut Conversation, position: &str) -> String {
    engine.say(position);
    engine.say("go depth 0");
    loop {
        let line = engine.hear();
        assert!(!line.contains("sanmill_error"), "{position}: {line}");
        if let Some(best) = line.strip_prefix("bestmove ") {
            return best.to_owned();
        }
    }
}

/// Runs a game as a match runner does, and gives the turns of its review.
pub fn game(db: &Path, rules: &str, start: &str, players: [&str; 2]) -> Vec<Value> {
    let mut engines = players.map(|player| engine(db, &format!("{rules} {player}")));
    let (mut position, mut side) = (format!("position {start} moves"), 0);
    loop {
        // Whoever is asked knows whether a removal is owed, and by whom it is made.
        let mut best = best_move(&mut engines[side], &position);
        if best.starts_with('x') {
            best = best_move(&mut engines[1 - side], &position);
        } else if best == "draw" || best == "none" {
            break;
        } else {
            side = 1 - side;
        }
        assert!(!best[1..].contains('x'), "{best} is two exchanges in one");
        position += &format!(" {best}");
    }
    assert!(engines.map(Conversation::finish) == [true; 2]);
    let review = feed(&mut merels(db, &format!("review {rules} --json")), &position);
    assert!(review.succeeded, "{position}: {review:?}");
    review.objects()[0]["turns"].as_array().unwrap().clone()
}

/// Checks that `side` gave nothing away, and says whether it won.
pub fn played_perfectly(turns: &[Value], side: &str) -> bool {
    for (index, turn) in turns.iter().enumerate().filter(|(_, turn)| turn["side"] == side) {
        assert_eq!(turn.get("mistake"), None, "{turn}");
        if turn["result"] == "win" {
            assert!((turns.len() - index) as u64 <= turn["plies"].as_u64().unwrap(), "{turn}");
        }
    }
    turns.last().is_some_and(|last| last["side"] == side && last["plies"] == 1)
}

#[test]
fn the_perfect_level_never_slips_in_whole_matches_and_the_others_do() {
    for level in ["random", "easy", "medium", "hard"] {
        let wins = (0..6).filter(|&seed| {
            let other = format!("--level {level} --seed {seed}");
            let mut players = [format!("--seed {seed}"), other];
            players.rotate_left(seed % 2);
            let turns = game(solved(), "five", "startpos", [&players[0], &players[1]]);
            played_perfectly(&turns, ["white", "black"][seed % 2])
        });
        assert!(wins.count() > 0, "{level}");
    }
}

#[test]
fn perfect_play_on_both_sides_takes_exactly_the_announced_plies() {
    let (position, plies) = deep_win();
    let turns = game(solved(), "five", &format!("fen {position}"), ["--seed 1", "--seed 2"]);
    assert!(played_perfectly(&turns, "white"));
    assert_eq!(turns.len() as u64, plies);
}

#[test]
fn a_removal_is_an_exchange_of_its_own() {
    let mut engine = engine(solved(), "nine --men 3");
    let position = "position fen ********/**@**O**/O***@@*O w m s 3 0 3 0 0 0 0 0 0 0 0 0 1 moves";
    assert_eq!(best_move(&mut engine, position), "b2-g7");
    let removal = best_move(&mut engine, &format!("{position} b2-g7"));
    assert!(["xa1", "xd1", "xf4"].contains(&removal.as_str()), "{removal}");
    assert_eq!(best_move(&mut engine, &format!("{position} b2-g7 {removal}")), "none");
}

#[test]
fn the_limits_follow_the_options() {
    let mut engine = engine(solved(), "five");
    let shuffle = format!("position fen {RACE} moves {}", "b2-b3 d4-d3 b3-b2 d3-d4 ".repeat(2));
    for (option, best) in [
        ("Shuffling value true", "draw"),
        ("ThreefoldRepetitionRule value false", "b2-e5"),
        ("EndgameNMoveRule value 8", "draw"),
    ] {
        engine.say(&format!("setoption name {option}"));
        assert_eq!(best_move(&mut engine, &shuffle), best, "{option}");
    }
}

#[test]
fn an_infinite_search_answers_at_stop() {
    let said = feed(
        &mut program("engine five"),
        format!("position fen {RACE}\ngo infinite topn 1\nisready\nstop\nquit\ngo\n"),
    );
    let lines = [
        "readyok",
        "info topn rank 1 move b2-e5 score cp 9999",
        "info depth 1 score mate 1",
        "info string value win in 1",
        "bestmove b2-e5",
    ];
    assert_eq!(said.out.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn what_cannot_be_answered_gets_an_error_and_no_move() {
    for (command, code) in [
        ("setoption name MayFly value false", "unsupported_rules"),
        ("setoption name PiecesCount value 9", "unsupported_rules"),
        ("setoption name OneTimeUseMill value true", "unsupported_rules"),
        ("setoption name MayFly value perhaps", "unsupported_rules"),
        ("position fen bestmove", "invalid_position"),
        ("position startpos moves b4 b4", "illegal_move"),
    ] {
        let said = feed(&mut program("engine five"), format!("position startpos\n{command}\ngo\n"));
        assert_has(&said.out, &format!("sanmill_error {{\"code\":\"{code}\",\"command\":\"go\""));
        assert!(!said.out.contains("bestmove"), "{said:?}");
    }
    assert_has(&feed(&mut program("engine nine"), "go\n").out, "table_unavailable");
}

#[test]
fn moves_are_read_as_in_a_record_but_with_no_text_among_them() {
    let answer = |moves: &str| {
        feed(&mut program("engine nine --men 3"), format!("position startpos moves {moves}\nd")).out
    };
    assert_eq!(answer("(2,1) (2,3)"), "info string position d6 f4 2 2 w\n");
    assert_has(&answer("5 14"), "info string The numbers are read as PlayOK's");
    assert_has(&answer("5 14"), "position d6 f4 2 2 w");
    assert_has(&answer("d6 resigns"), "illegal_move");
}
