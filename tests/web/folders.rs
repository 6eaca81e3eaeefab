//! Folders that are empty, damaged, or hold no depths.

use std::fs;

use serde_json::{Value, json};

use crate::common::{merels, solved, succeeds};
use crate::server::Server;

fn entry<'a>(list: &'a Value, game: &str) -> Option<&'a Value> {
    list.as_array().unwrap().iter().find(|entry| entry["game"] == game)
}

#[test]
fn an_empty_folder_lists_the_games_and_solves_a_small_one() {
    let scratch = tempfile::tempdir().unwrap();
    let server = Server::start(&scratch.path().join("new"), "");
    let games = server.get("/api/games").json(200)["games"].take();
    let names = ["five", "six", "nine", "eleven", "twelve", "lasker"];
    let solvable = names.map(|name| entry(&games, name).unwrap()["solvable"] == true);
    assert_eq!(solvable, [true, true, false, false, false, false]);
    let nine = entry(&games, "nine").unwrap();
    assert_eq!((&nine["tables"], &nine["solved_tables"]), (&json!(498), &json!(0)));
    assert!(nine["cost"]["positions"].as_u64() > Some(26_000_000_000));

    for route in ["position", "line", "turn", "practice"] {
        let missing = server.get(&format!("/api/{route}?game=five&men=3"));
        missing.refuses(404, "is missing");
        assert!(missing.json(404)["command"].as_str().unwrap().starts_with("merels solve "));
    }
    server.post("/api/review?game=five&men=3", "a5 a1").refuses(404, "is missing");
    let board = server.get("/api/board?game=five&men=3").json(200);
    assert_eq!((&board["value"], &board["moves"][15]["value"]), (&json!(null), &json!(null)));
    assert!(board["unknown"]["command"].is_string());

    server.post("/api/solve?game=five&men=3", "").json(200);
    assert_eq!(server.get("/api/position?game=five&men=3").json(200)["result"], "draw");
    assert_eq!(server.get("/api/games").json(200)["games"].as_array().unwrap().len(), 8);
}

#[test]
fn a_damaged_table_is_an_error_and_never_a_draw() {
    let db = tempfile::tempdir().unwrap();
    succeeds(&mut merels(db.path(), "solve five --men 3"));
    let inside = |path| fs::read_dir(path).into_iter().flatten().map(|file| file.unwrap().path());
    for file in inside(db.path().to_owned()).flat_map(inside) {
        if file.extension().is_some_and(|ending| ending == "mrl") {
            fs::write(file, "not a table").unwrap();
        }
    }
    let server = Server::start(db.path(), "");
    server.get("/api/position?game=five&men=3").refuses(500, "damaged");
    let board = server.get("/api/board?game=five&men=3").json(200);
    assert!(board["value"].is_null() && board["unknown"].to_string().contains("damaged"));
    let results = server.get("/api/results").json(200);
    assert!(entry(&results["results"], "five --men 3").is_none());
    assert!(results["problems"].to_string().contains("damaged"));
}

#[test]
fn without_tables_the_results_are_the_published_ones_which_the_tables_bear_out() {
    let empty = tempfile::tempdir().unwrap();
    let five = |server: &Server| {
        entry(&server.get("/api/results").json(200)["results"], "five").unwrap().clone()
    };
    let server = Server::start(solved(), "");
    let (mut from_tables, published) = (five(&server), five(&Server::start(empty.path(), "")));
    assert_eq!(from_tables["source"], "tables");
    from_tables["source"] = json!("manifest");
    assert_eq!(from_tables, published);

    let line: Vec<String> = serde_json::from_value(published["line"].clone()).unwrap();
    let review = server.post("/api/review?game=five", &line.join(" ")).json(200);
    let turns = review["turns"].as_array().unwrap();
    assert!(turns.len() > 10 && turns.iter().all(|turn| turn["result"] == "draw"), "{review}");
}

#[test]
fn a_folder_of_results_only_answers_without_depths_and_says_so() {
    let db = tempfile::tempdir().unwrap();
    succeeds(merels(solved(), "pack nine --men 3 --results-only --out").arg(db.path()));
    let server = Server::start(db.path(), "");
    let start = server.get("/api/position?game=nine&men=3").json(200);
    assert_eq!((&start["result"], &start["plies"]), (&json!("win"), &json!(null)));
    assert_eq!(server.get("/api/game?game=nine&men=3").json(200)["results_only"], true);
    let review = server.post("/api/review?game=nine&men=3", "d6 d2").json(200);
    assert!(review["notes"].to_string().contains("no depths"), "{review}");
    server.get("/api/practice?game=nine&men=3").refuses(404, "no depths");

    assert_eq!(server.post("/api/solve?game=nine&men=3", "").json(200)["results_only"], false);
    assert_eq!(server.get("/api/position?game=nine&men=3").json(200)["plies"], 23);
}

#[test]
fn a_table_that_is_cut_short_under_the_server_is_named_and_the_server_goes_on() {
    let db = tempfile::tempdir().unwrap();
    crate::common::succeeds(&mut crate::common::merels(db.path(), "solve five --men 3"));
    let server = Server::start(db.path(), "--cache 0");
    let address = "/api/position?game=five&men=3&position=a5,c5,b2 e1,d4,a3 0 0 w";
    server.get(address).json(200);
    let file = std::fs::File::options().write(true).open(db.path().join("small/3-3-0-0.mrl"));
    file.unwrap().set_len(0).unwrap();
    server.get(address).refuses(500, "3-3-0-0.mrl is damaged");
    server.get("/api/position?game=five&men=3").json(200);
}
