//! The return ban and the move limits in the API.

use serde_json::json;

use crate::common::{merels, succeeds};
use crate::server::Server;

#[test]
fn a_board_has_the_count_and_the_bans_and_ends_at_a_limit_of_its_rules() {
    let empty = tempfile::tempdir().unwrap();
    let server = Server::start(empty.path(), "");
    let board = |query: &str| server.get(&format!("/api/board?{query}"));
    let banned = "game=morabaraba&position=a7,d7,g7,b6,f6 a1,d1,b2,c3,e4,g4 0 0 w\
                  &moves=d7-d6xd1 c3-c4";
    let here = board(banned).json(200);
    assert_eq!([&here["bans"][0]["move"], &here["bans"][0]["side"]], ["d6-d7", "white"]);
    assert_eq!(here["quiet"], json!({"plies": 1, "limit": 100, "by_rules": false}));
    board(&format!("{banned} d6-d7")).refuses(400, "may not go straight back");

    let after = |rules: &str, quiet: u32| {
        let here =
            board(&format!("{rules}&position=a7,d7,g4 b6,d6,f4 0 0 w quiet={quiet}")).json(200);
        [here["ending"].is_object(), here["referee"].is_object()]
    };
    assert_eq!(after("game=morabaraba", 10), [true, false]);
    assert_eq!(after("game=twelve", 100), [false, true]);
    assert_eq!(after("game=twelve&move-limit=150", 100), [false, false]);
}

#[test]
fn games_have_any_limit_and_morabaraba_is_among_them() {
    let empty = tempfile::tempdir().unwrap();
    let server = Server::start(empty.path(), "");
    let game = |query: &str| server.get(&format!("/api/game?{query}"));
    let named = game("game=twelve&return-ban=true&endgame-limit=10").json(200);
    assert_eq!([&named["title"], &named["rules"]["endgame-limit"]], ["Morabaraba", "10"]);
    assert!(server.get("/api/games").json(200)["games"].as_array().unwrap().contains(&named));
    assert_eq!(game("game=morabaraba&endgame-limit=0").json(200)["game"], "twelve --return-ban");
    game("game=nine&endgame-limit=256").refuses(400, "a number of plies up to 255");

    let solved = server.post("/api/solve?game=five&men=3&move-limit=7", "").json(200);
    assert_eq!(solved["solved_tables"], solved["tables"]);
    assert_eq!(solved["query"]["move-limit"], "7");
}

#[test]
fn an_exercise_keeps_the_quiet_plies_that_its_value_depends_on() {
    let db = tempfile::tempdir().unwrap();
    succeeds(&mut merels(db.path(), "solve morabaraba --max-men 3"));
    let server = Server::start(db.path(), "");
    let counted = (0..10).filter(|seed| {
        let task =
            server.get(&format!("/api/practice?game=morabaraba&plies=3&seed={seed}")).json(200);
        let position = task["position"].as_str().unwrap();
        let value = server.get(&format!("/api/position?game=morabaraba&position={position}"));
        assert_eq!(value.json(200)["plies"], 3, "{position}");
        position.contains("quiet=")
    });
    assert!(counted.count() > 0);
}
