//! What the API says of solved games.

use serde_json::{Value, json};

use crate::common::{merels, run_with_input, solved, succeeds};
use crate::server::Server;

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn names(moves: &Value) -> Vec<&str> {
    moves.as_array().unwrap().iter().map(|turn| turn["move"].as_str().unwrap()).collect()
}

#[test]
fn a_position_is_answered_as_by_query() {
    let server = Server::start(solved(), "");
    for moves in ["", "a5 a1 c5", "a5 a1 c5 c1 e5", "a5 a1 c5 c1 e5xa1"] {
        let printed = succeeds(merels(solved(), "query five --json --moves").arg(moves));
        let served = server.get(&format!("/api/position?game=five&moves={moves}")).json(200);
        assert_eq!(served, parse(&printed), "{moves}");
    }
}

#[test]
fn the_best_line_of_a_win_counts_down_to_the_end() {
    let server = Server::start(solved(), "");
    let task = server.get("/api/practice?game=five&plies=7&seed=1").json(200);
    let at = format!("game=five&position={}", task["position"].as_str().unwrap());
    let line = server.get(&format!("/api/line?{at}")).json(200);
    let depths: Vec<_> = line["moves"].as_array().unwrap().iter().map(|m| &m["plies"]).collect();
    assert_eq!(json!(depths), json!([7, 6, 5, 4, 3, 2, 1]));
    assert_eq!(line["end"], "game-over");
    let end = server.get(&format!("/api/board?{at}&moves={}", names(&line["moves"]).join(" ")));
    assert_eq!(end.json(200)["ending"]["winner"], task["side"]);
}

#[test]
fn exercises_are_wins_of_the_length_asked_in_which_few_turns_win() {
    let server = Server::start(solved(), "");
    for (seed, plies) in [3, 5, 9, 15].into_iter().enumerate() {
        let path = format!("/api/practice?game=five&plies={plies}&seed={seed}");
        let task = server.get(&path).json(200);
        assert_eq!(task, server.get(&path).json(200), "the seed fixes the exercise");
        let position = task["position"].as_str().unwrap();
        let truth = server.get(&format!("/api/position?game=five&position={position}")).json(200);
        assert_eq!((&truth["result"], &truth["plies"]), (&json!("win"), &json!(plies)));
        let turns = truth["moves"].as_array().unwrap();
        let winning = turns.iter().filter(|turn| turn["result"] == "win").count();
        assert_eq!((&task["turns"], &task["winning"]), (&json!(turns.len()), &json!(winning)));
        assert!(winning * 3 <= turns.len(), "{task}");
    }
    server.get("/api/practice?game=five&plies=999").refuses(404, "no win in 999");
}

#[test]
fn a_record_is_reviewed_as_by_review() {
    let server = Server::start(solved(), "");
    let record = "[White \"<b>Ann</b>\"]\n\n1. a5 a1 2. c5 c1 3. e5xa1 {a mill} a1";
    let printed = run_with_input(&mut merels(solved(), "review five - --json"), record.as_bytes());
    let mut served = server.post("/api/review?game=five", record).json(200);
    assert_eq!(served.as_object_mut().unwrap().remove("games"), Some(json!(1)));
    assert_eq!(served.as_object_mut().unwrap().remove("query"), Some(json!({"game": "five"})));
    assert_eq!(served, parse(&String::from_utf8(printed.stdout).unwrap()));

    let two = format!("{record} *\n\n[White \"Bo\"]\n\n1. c4 c2 *");
    let second = server.post("/api/review?game=five&number=2", &two).json(200);
    assert_eq!((names(&second["turns"]), &second["games"]), (vec!["c4", "c2"], &json!(2)));
    server.post("/api/review?game=five&number=3", &two).refuses(400, "no game 3");
    for beside in ["position=a5+c5+4+4+w", "moves=a5"] {
        server.post(&format!("/api/review?game=five&{beside}"), "a3").refuses(400, "its own start");
    }

    let broken = server.post("/api/review?game=five", "1. a5 a1 2. a5");
    broken.refuses(400, "a5");
    assert_eq!(names(&broken.json(400)["turns"]), ["a5", "a1"]);
}

#[test]
fn a_choice_between_readings_is_told_or_refused() {
    let server = Server::start(solved(), "");
    let at = "game=nine&men=3&moves=4+13";
    let told = server.get(&format!("/api/position?{at}")).json(200);
    assert!(told["position"] == "b6 e4 2 2 w" && told["notes"].to_string().contains("PlayOK"));
    server.get(&format!("/api/board?{at}")).refuses(400, "PlayOK");
    let chosen = server.get(&format!("/api/board?{at}&format=openspiel")).json(200);
    assert_eq!(chosen["position"], "d6 f4 2 2 w");
    let review = server.post("/api/review?game=nine&men=3&format=openspiel", "4 13").json(200);
    assert_eq!(names(&review["turns"]), ["d6", "f4"]);
}

#[test]
fn every_level_plays_a_legal_turn_and_the_perfect_one_the_best() {
    let server = Server::start(solved(), "");
    let at = "game=five&moves=a5 a1 c5 c1";
    let legal = server.get(&format!("/api/position?{at}")).json(200)["moves"].take();
    for level in server.get("/api/games").json(200)["levels"].as_array().unwrap() {
        let level = level["name"].as_str().unwrap();
        let chosen = server.get(&format!("/api/turn?{at}&level={level}&seed=3")).json(200);
        let turn = legal.as_array().unwrap().iter().find(|turn| turn["move"] == chosen["move"]);
        let turn = turn.expect(level);
        if level == "perfect" {
            assert_eq!(
                [&turn["result"], &turn["plies"]],
                [&legal[0]["result"], &legal[0]["plies"]]
            );
        }
    }
}

#[test]
fn every_rule_option_changes_the_turns_as_on_the_command_line() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), "");
    let all_in_a_mill = "a5,c5,e3,b2 a1,c1,e1 0 0 w";
    for (flags, query, position, turn, legal) in [
        ("--men 4 --no-flying", "men=4&no-flying=true", "a5,c5,b2 a1,c1,d4 0 0 w", "b2-e3", false),
        ("--men 4 --lasker", "men=4&lasker=true", "a5 a1 3 3 w", "a5-c5", true),
        (
            "--men 4 --capture outside-mills-only",
            "men=4&capture=outside-mills-only",
            all_in_a_mill,
            "e3-e5",
            true,
        ),
        (
            "--men 4 --capture any",
            "men=4&capture=any",
            "a5,c5,e3 a1,c1,e1,b2 0 0 w",
            "e3-e5xa1",
            true,
        ),
        (
            "--double-mill each",
            "double-mill=each",
            "a5,c5,e3,e1 b2,b4,d2,a1 1 1 w",
            "e5xb4xb2",
            true,
        ),
    ] {
        let offers = |query: &str| {
            let board = server.get(&format!("/api/board?game=five&{query}&position={position}"));
            names(&board.json(200)["moves"]).contains(&turn)
        };
        let usual = if query.starts_with("men=4") { "men=4" } else { "men=5" };
        assert_eq!((offers(query), offers(usual)), (legal, !legal), "{flags}");

        let entry = server.post(&format!("/api/solve?game=five&{query}"), "").json(200);
        assert_eq!(entry["solved_tables"], entry["tables"], "{flags}");
        let printed =
            succeeds(merels(db.path(), &format!("query five {flags} --json")).arg(position));
        let served = server.get(&format!("/api/position?game=five&{query}&position={position}"));
        assert_eq!(served.json(200), parse(&printed), "{flags}");
    }
}

#[test]
fn the_men_and_the_rule_for_a_full_board_are_options_too() {
    let server = Server::start(solved(), "");
    let hands = server.get("/api/board?game=nine&men=9,7").json(200)["hands"].take();
    assert_eq!(hands, json!({"white": 9, "black": 7}));

    let filling = server.get("/api/results").json(200)["full_boards"]["moves"].take();
    let moves = serde_json::from_value::<Vec<String>>(filling).unwrap().join(" ");
    for (rule, winner) in [("draw", json!(null)), ("loss", json!("black"))] {
        let end = server.get(&format!("/api/board?game=twelve&full-board={rule}&moves={moves}"));
        let ending = end.json(200)["ending"].take();
        assert!(ending.is_object() && ending["winner"] == winner, "{ending}");
    }
}

#[test]
fn clients_at_once_get_the_answers_of_one_alone() {
    let server = Server::start(solved(), "--cache 1KiB");
    let paths = ["five", "five&moves=c4 c2 b3", "nine&men=3", "nine&men=3&moves=d6 d2 f4"];
    let ask = |path| server.get(&format!("/api/position?game={path}")).json(200);
    let alone = paths.map(ask);
    std::thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| assert_eq!(paths.map(ask), alone));
        }
    });
}

#[test]
fn a_drawing_turn_counts_the_replies_that_lose() {
    let server = Server::start(solved(), "");
    let at = "game=five&moves=a5 a1 c5 c1 e5xa1 d2 a3 b2 c4 d4 e5-e3 d4-d3 e3-e5xc1 d2-e1";
    let board = server.get(&format!("/api/board?{at}")).json(200);
    let mut traps = 0;
    for turn in board["moves"].as_array().unwrap() {
        let after = server.get(&format!("/api/position?{at} {}", turn["move"].as_str().unwrap()));
        let replies = after.json(200)["moves"].as_array().unwrap().clone();
        let lost = || replies.iter().filter(|reply| reply["result"] == "loss");
        let (losing, nearest) = (lost().count(), lost().map(|it| it["plies"].as_u64()).min());
        let draws = turn["value"]["result"] == "draw";
        let told = ["all", "losing", "nearest"].map(|field| &turn["replies"][field]);
        let expected =
            if draws { json!([replies.len(), losing, nearest]) } else { json!([(), (), ()]) };
        assert_eq!(json!(told), expected, "{turn}");
        assert_eq!(turn["trap"].is_string(), draws && losing > 0, "{turn}");
        traps += usize::from(draws && losing > 0);
    }
    assert!(traps > 0, "{board}");
    let names = |answer: &Value| {
        Vec::from_iter(answer["moves"].as_array().unwrap().iter().map(|it| it["move"].clone()))
    };
    assert_eq!(names(&board), names(&server.get(&format!("/api/position?{at}")).json(200)));
    assert_eq!(board["hint"], board["moves"][0]["move"]);
}

#[test]
fn a_frugal_answer_has_the_values_but_no_replies_and_its_draw_is_not_by_lot() {
    let server = Server::start(solved(), "");
    let at = "game=five&moves=d3 e5 c1 a1 c2 b4 a5 b3 e3";
    for route in ["position", "board"] {
        let has_replies = |frugal| {
            let answer = server.get(&format!("/api/{route}?{at}&frugal={frugal}")).json(200);
            let moves = answer["moves"].as_array().unwrap();
            assert_eq!(moves.len(), 11);
            moves.iter().any(|turn| turn["replies"].is_object())
        };
        assert_eq!([has_replies(false), has_replies(true)], [true, false], "{route}");
    }
    for seed in 0..8 {
        let chosen = server.get(&format!("/api/turn?{at}&frugal=true&seed={seed}")).json(200);
        assert!(chosen["move"].as_str().unwrap().starts_with("b2x"), "{chosen}");
    }
}
