//! Games as data, and what the page asks about them.

use serde_json::{Value, json};

use crate::common::{merels, run_with_input, solved, succeeds};
use crate::server::Server;

const RECORDS: &str = "\
[White \"=Ann\"]\n[Position \"a5,b2,c5 a1,c1,d4 0 0 w\"]\n
{A race} 1. b2-b3 {oops} ({or} 1. b2-e1 d4-e5) d4-e1xb3 1-0\n
[White \"Ben\"]\n\n1. a5 a5 *\n
[Variant \"Six Men's Morris\"]\n\n*\n
Club night\n1. c4 (d2) c2 1/2-1/2\n";

fn printed(flags: &str) -> String {
    let mut command = merels(solved(), &format!("review five {flags}"));
    String::from_utf8(run_with_input(&mut command, RECORDS.as_bytes()).stdout).unwrap()
}

#[test]
fn studies_are_reviewed_summarised_and_written_as_their_file_is() {
    let server = Server::start(solved(), "");
    let studies = server.post("/api/studies/read?game=five", RECORDS).json(200);
    let variation = json!({"parent": 0, "move": "b2-e1", "intro": "or"});
    assert_eq!(
        (&studies[0]["tree"]["nodes"][3], &studies[0]["result"]),
        (&variation, &json!("1-0"))
    );

    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let review = |study: &Value| server.post("/api/studies/review", &study.to_string()).json(200);
    let reviews = studies.as_array().unwrap().iter().map(review);
    for (served, line) in reviews.zip(printed("--json").lines()) {
        for field in ["turns", "verdict", "tags", "error"] {
            assert_eq!(served[field], parse(line)[field]);
        }
    }
    let summary = server.post("/api/studies/summary", &studies.to_string()).json(200);
    for rows in ["games", "players"] {
        assert_eq!(summary[rows], parse(&printed("--summary --json"))[rows]);
        assert_eq!(summary["csv"][rows], printed(&format!("--csv {rows}")));
    }
    let first = json!([studies[0]]).to_string();
    assert!(printed("--pgn").starts_with(&server.post("/api/studies/pgn", &first).body));
}

#[test]
fn a_study_that_is_no_game_is_refused() {
    let server = Server::start(solved(), "");
    let study = |game, name| json!({"game": {"game": game}, "tree": {"nodes": [{}, {"move": "a5"}, {"move": name}]}});
    let list = json!([study("five", "c5"), study("five", "g7")]).to_string();
    server.post("/api/studies/pgn", &list).refuses(400, "game 2: \"g7\" is not a point");
    server.post("/api/studies/review", &study("chess", "c5").to_string()).refuses(400, "chess");
    server.post("/api/studies/summary", "a5").refuses(400, "the body is not as expected");
    server.post("/api/studies/read?game=five", "hello").refuses(400, "no moves");
    let large = "\n".repeat((8 << 20) + 1);
    server.post("/api/studies/read?game=five", &large).refuses(413, "8388608 bytes");
}

#[test]
fn hands_are_fitted_to_the_men_on_the_board() {
    let server = Server::start(solved(), "");
    let fitted = |draft| server.get(&format!("/api/setup?game=five&position={draft}"));
    assert_eq!(fitted("a5,c5 b2 3 4 w").json(200)["position"], "a5,c5 b2 3 4 b");
    let lopsided = fitted("a5,c5,e3 - 2 5 w").json(200);
    assert_eq!(lopsided["hands"]["white"], 2);
    server
        .get(&format!(
            "/api/position?game=five&position={}",
            lopsided["position"].as_str().unwrap()
        ))
        .json(200);
    assert_eq!(fitted("a5,c5,e3,a1,c1,d2 b2,b3,b4 0 2 w").status, 400);
}

#[test]
fn a_sheet_of_puzzles_is_that_of_the_command() {
    let server = Server::start(solved(), "");
    let sheet = succeeds(&mut merels(solved(), "puzzles five --plies 5 --seed 4"));
    assert_eq!(server.get("/api/puzzles?game=five&plies=5&seed=4").body, sheet);
    server.get("/api/puzzles?game=five&plies=4").refuses(404, "no such position");
    server.post("/api/studies/puzzles?game=five&player=Di", "[]").refuses(404, "nobody");
}
