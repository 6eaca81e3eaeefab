//! `merels puzzles`.

use std::collections::HashSet;

use serde_json::Value;

use crate::common::{fails, merels, succeeds};
use crate::{assert_has, feed, json, program};

/// The position and the solution of each puzzle.
fn solutions(sheet: &str) -> Vec<(&str, &str)> {
    let items = sheet.split("<li ").skip(1).map(|item| Vec::from_iter(item.split('"').take(4)));
    items.map(|parts| (parts[1], parts[3])).collect()
}

/// What `query` says of the turns, of which `solution` must be the only one with the best result.
fn confirmed((position, solution): (&str, &str)) -> Vec<Value> {
    let turns = json(program("query five").arg(position))["moves"].as_array().unwrap().clone();
    assert!(turns[0]["move"] == solution && turns[1]["result"] != turns[0]["result"], "{position}");
    turns
}

#[test]
fn each_puzzle_has_one_turn_that_wins_or_saves_at_the_depth_asked_for() {
    let sheet = succeeds(&mut program("puzzles five --plies 7 --max-men 4 --seed 1"));
    assert_eq!(HashSet::<_>::from_iter(solutions(&sheet)).len(), 12);
    for puzzle in solutions(&sheet) {
        assert_eq!(confirmed(puzzle)[0]["plies"], 7);
        assert!(puzzle.0.split(' ').all(|men| men.split(',').count() <= 4), "{puzzle:?}");
    }
    assert_eq!(succeeds(&mut program("puzzles five --plies 7 --max-men 4 --seed 1")), sheet);
    assert_ne!(succeeds(&mut program("puzzles five --plies 7 --max-men 4 --seed 2")), sheet);

    let sheet =
        succeeds(&mut program("puzzles five --result draw --max-plies 6 --count 3 --seed 1"));
    assert_eq!(solutions(&sheet).len(), 3);
    for turns in solutions(&sheet).into_iter().map(confirmed) {
        assert!(turns[0]["result"] == "draw" && turns[1]["plies"].as_u64().unwrap() <= 6);
    }
}

#[test]
fn a_players_slips_become_puzzles_with_names_as_text() {
    let sheet = succeeds(&mut program("puzzles five --count 2 --seed 3"));
    let puzzles = solutions(&sheet);
    let games = puzzles.iter().zip(["<b>Ann", "Ben"]).map(|(&puzzle, white)| {
        let (position, slip) = (puzzle.0, confirmed(puzzle)[1]["move"].clone());
        let slip = slip.as_str().unwrap();
        format!("[White \"{white}\"]\n[Black \"Cy\"]\n[Position \"{position}\"]\n1. {slip} *\n")
    });
    let games = String::from_iter(games).repeat(2);
    let all = feed(&mut program("puzzles five --from -"), &games);
    assert_eq!(HashSet::<_>::from_iter(solutions(&all.out)), HashSet::from_iter(puzzles.clone()));
    assert_has(&all.errors, "Only 2 of 12 puzzles");

    let own = feed(&mut program("puzzles five --from - --player <B>ANN"), &games).out;
    assert_eq!(solutions(&own), puzzles[..1]);
    assert_has(&own, "&lt;b&gt;Ann – Cy went 1. ");
    assert_has(&feed(&mut program("puzzles five --from - --player Cy"), &games).errors, "no slip");
    assert_has(&feed(&mut program("puzzles five --from - --player Di"), &games).errors, "nobody");
}

#[test]
fn no_sheet_is_made_without_puzzles_or_without_tables() {
    assert_has(&fails(&mut program("puzzles five --plies 4")), "no such position");
    let empty = tempfile::tempdir().unwrap();
    assert_has(&fails(&mut merels(empty.path(), "puzzles five")), "merels solve five");
}
