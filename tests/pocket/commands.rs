//! The commands on a pocket file.

use std::fs;
use std::path::Path;

use merels::unstable::{Level, Limits, Player, Referee};
use merels::{Game, Tablebase};
use serde_json::{Value, json};

use crate::common::{fails, merels, run_with_input, succeeds};
use crate::server::Server;
use crate::{Packed, SIX, assert_has};

/// In `six`, White wins, and only by a5-c5.
pub const SLOW: &str = "a5,b3,c1,d3,d4 a1,c4,e1,e3,e5 0 0 w";
/// White has a mill, though Black has lost no man.
const UNREACHABLE: &str = "a1,a3,a5 c1,d3,e5 3 3 w";

fn query(db: &Path, position: &str) -> Value {
    serde_json::from_str(&succeeds(merels(db, "query six --json --line").arg(position))).unwrap()
}

fn output(db: &Path, line: &str, input: &str) -> String {
    String::from_utf8(run_with_input(&mut merels(db, line), input.as_bytes()).stdout).unwrap()
}

#[test]
fn the_file_answers_under_any_name_and_so_does_its_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let [renamed, bare] = ["Six (1).POCKET", "download"].map(|name| scratch.path().join(name));
    for copy in [&renamed, &bare] {
        fs::copy(SIX.file(), copy).unwrap();
    }
    for db in [&SIX.folder, &SIX.file(), scratch.path(), &renamed, &bare] {
        let answer = query(db, SLOW);
        assert_eq!([&answer["result"], &answer["plies"]], [&json!("win"), &Value::Null]);
        assert_eq!([&answer["moves"][0]["move"], &answer["line"]["end"]], ["a5-c5", "game-over"]);
        assert!(answer.get("dtz").is_none());
    }
    assert_has(&succeeds(merels(&SIX.folder, "query six").arg(SLOW)), "always wins a won game");
}

#[test]
fn what_it_lacks_is_an_error_that_says_why() {
    assert_has(&fails(merels(&SIX.file(), "query six").arg(UNREACHABLE)), "is not covered by");
    let batch = output(&SIX.file(), "query six --batch", &format!("{UNREACHABLE}\n{SLOW}\n"));
    let lines: Vec<Value> = batch.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines[0]["error"].is_string() && lines[1]["result"] == "win", "{batch}");

    let other_rules = fails(&mut merels(&SIX.file(), "query six --no-flying"));
    assert_has(&other_rules, "is missing");
    assert_has(&other_rules, "six.pocket is a pocket file of six");
    assert_has(&fails(&mut merels(&SIX.file(), "solve five")), "needs a folder of tables");
    assert_has(
        &fails(&mut merels(&SIX.solved, "pack five --no-flying --pocket --out nowhere")),
        "is missing",
    );
}

#[test]
fn full_tables_give_the_same_file_as_quick_ones() {
    for game in ["five", "five --men 3 --lasker"] {
        let [full, quick] =
            [("full", ""), ("quick", "--quick")].map(|it| Packed::new(it.0, game, it.1));
        assert!(fs::read(full.file()).unwrap() == fs::read(quick.file()).unwrap(), "{game}");
    }
}

#[test]
fn endgames_can_be_packed_alone_and_tables_beside_a_file_come_first() {
    let db = tempfile::tempdir().unwrap();
    succeeds(merels(&SIX.solved, "pack six --pocket --max-men 5 --out").arg(db.path()));
    assert_eq!(query(db.path(), SLOW)["moves"][0]["move"], "a5-c5");
    assert_has(&fails(&mut merels(db.path(), "query six")), "pocket file of six --max-men 5");
    assert_has(&succeeds(&mut merels(db.path(), "verify six --max-men 5")), "no fault");
    assert_has(&fails(&mut merels(db.path(), "verify six")), "are absent");

    fs::copy(SIX.file(), db.path().join("whole.pocket")).unwrap();
    succeeds(&mut merels(db.path(), "solve six --max-men 4"));
    assert!(query(db.path(), SLOW)["plies"].is_null());
    assert_eq!(query(db.path(), "a5,c5,b2 e1,d4,a3 0 0 w")["plies"], 1);
    assert_has(&succeeds(&mut merels(db.path(), "query six")), "it is a draw");
    let list = succeeds(&mut merels(db.path(), "list"));
    assert_has(&list, "whole.pocket is a pocket file of six, in");
    assert_has(&list, "six --max-men 4");
}

#[test]
fn a_review_finds_the_same_mistakes_as_from_the_tables() {
    let mistakes = |db| {
        let review = output(db, "review six - --json", "a5 a1 c5 c1 e5xa1 d2 a3 b2 c4 d4");
        let turns = serde_json::from_str::<Value>(&review).unwrap()["turns"].clone();
        let summary = |turn: &Value| (turn["result"].clone(), turn["mistake"].is_object());
        turns.as_array().unwrap().iter().map(summary).collect::<Vec<_>>()
    };
    assert_eq!(mistakes(&SIX.folder), mistakes(&SIX.solved));
    assert!(mistakes(&SIX.folder).iter().any(|turn| turn.1));
}

#[test]
fn the_engine_and_the_terminal_play_from_it_without_a_warning() {
    let db = tempfile::tempdir().unwrap();
    succeeds(merels(crate::common::solved(), "pack nine --men 3 --pocket --out").arg(db.path()));
    let answer =
        output(db.path(), "engine nine --men 3", "position startpos moves a7 a1 d7 b2\ngo\n");
    assert_has(&answer, "bestmove g7");
    let session = output(&SIX.file(), "play six --seed 1", "a5\nquit\n");
    assert_has(&session, "Black");
    assert!(!(answer + &session).contains("may not bring it nearer"));
}

#[test]
fn the_expert_wins_the_wins_that_he_sees() {
    let game = Game::FIVE;
    let db = tempfile::tempdir().unwrap();
    succeeds(merels(&SIX.solved, "pack five --pocket --max-men 4 --out").arg(db.path()));
    let (tables, start) = (Tablebase::open(db.path(), game), "b3,e1,d3,e5 d2,d4,c2,b2 0 0 w");
    for seed in 0..5 {
        let start = game.parse_position(start).unwrap();
        let mut referee = Referee::new(game, start.into(), Limits::default());
        for level in [Level::Expert, Level::Perfect].into_iter().cycle().take(15) {
            let chosen = Player::new(level, seed).choose(&tables, &referee).unwrap();
            chosen.inspect(|&played| referee.play(played).unwrap());
        }
        assert_eq!(referee.state().finished(game.rules()), Some(merels::Value::LOST));
    }
}

#[test]
fn what_only_looks_like_a_pocket_file_keeps_no_other_game_from_being_read() {
    let db = tempfile::tempdir().unwrap();
    succeeds(merels(crate::common::solved(), "pack five --results-only --out").arg(db.path()));
    fs::write(db.path().join("other.pocket"), "cut").unwrap();
    fs::create_dir(db.path().join("five.pocket")).unwrap();
    assert_has(&succeeds(&mut merels(db.path(), "verify five --samples 5")), "no fault");
    succeeds(merels(db.path(), "query five").arg("b3,e1,d3,e5 d2,d4,c2,b2 0 0 w"));
    let missing = fails(&mut merels(db.path(), "query six"));
    assert!(
        missing.contains("is missing") && missing.contains("other.pocket is damaged"),
        "{missing}"
    );

    let cut = db.path().join("download");
    fs::write(&cut, &fs::read(SIX.file()).unwrap()[..5000]).unwrap();
    assert_has(&fails(&mut merels(&cut, "query six")), "download is damaged");
    fs::rename(&cut, db.path().join("six.pocket")).unwrap();
    assert!(!fails(&mut merels(db.path(), "query six")).contains("is missing"));
}

#[test]
fn the_server_lists_it_and_answers_from_it() {
    let server = Server::start(&SIX.file(), "");
    let game = server.get("/api/game?game=six").json(200);
    assert_eq!(
        [&game["solved_tables"], &game["pocket"], &game["start"]["result"]],
        [&json!(131), &json!(true), &json!("draw")]
    );
    assert_eq!(server.get("/api/games").json(200)["games"][0]["solved_tables"], 0);
    assert_eq!(server.get("/api/results").json(200)["problems"], json!([]));
    let board = server.get(&format!("/api/board?game=six&position={SLOW}")).json(200);
    assert_eq!(board["moves"][0]["move"], "a5-c5");
    server
        .get(&format!("/api/position?game=six&position={UNREACHABLE}"))
        .refuses(404, "not covered");
    server.post("/api/solve?game=five", "").refuses(403, "pocket file");
}
