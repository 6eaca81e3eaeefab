//! What players are told from quick tables.

use std::path::Path;

use crate::common::{merels, succeeds};
use crate::{BOTH, PLACING, QUICK, SLOW, assert_has, feed, solve};

const LEGEND: &str = "dtz counts the plies to the next placement, removal or blockade";

fn engine(commands: &str) -> String {
    feed(&mut merels(&QUICK, "engine six"), commands)
}

#[test]
fn query_says_what_the_number_counts_up_to() {
    let query = |db: &Path, game, position| succeeds(merels(db, game).arg(position));
    let slow = query(&QUICK, "query six --line", SLOW);
    assert_has(&slow, "White wins; next removal or blockade within 7 plies.");
    assert_has(&slow, LEGEND);
    assert_has(&slow, "a5-c5       win, dtz 7");
    assert!(slow.ends_with("The game is over.\n"), "{slow}");
    assert_has(&query(&QUICK, "query six", PLACING), "With perfect play White wins.");

    let with_depths = query(&BOTH, "query six", SLOW);
    assert_has(&with_depths, "White wins in 15 plies.");
    assert!(!with_depths.contains("dtz"), "{with_depths}");

    // Three men fly, so they cannot be blocked.
    let flying = query(&QUICK, "query six", "c2,d3,d4,e5 b2,b3,e1 0 0 w");
    assert_has(&flying, "White wins; next removal within 1 ply.");
    let db = solve("lasker", &["five --lasker --men 4 --quick"]);
    let lasker = query(&db, "query five --lasker --men 4", "a1,a3,c5 b2,d4 1 1 w");
    assert_has(&lasker, "White wins; next placement or removal within 1 ply.");
}

#[test]
fn a_review_marks_what_changed_the_result() {
    let record = format!("position fen {SLOW} moves a5-a3");
    let review = feed(&mut merels(&QUICK, "review six"), &record);
    assert_has(&review, "gives away a win, which a5-c5 would keep");

    let record = format!("position fen {SLOW} moves a5-c5");
    let review = feed(&mut merels(&QUICK, "review six"), &record);
    for part in ["No turn changed", "White wins; next removal or blockade within 6 plies", LEGEND] {
        assert_has(&review, part);
    }
}

#[test]
fn play_gives_hints_and_warns_just_when_the_limit_is_too_near() {
    let play = |limit| {
        let line = format!("play six --seed 1 --move-limit {limit}");
        feed(merels(&QUICK, &line).arg(SLOW), "hint\n")
    };
    assert_has(&play(7), "White wins; next removal or blockade within 7 plies. Turns that keep");
    assert_eq!([6, 7].map(|limit| play(limit).contains("than the move limit")), [true, false]);
}

#[test]
fn the_engine_scores_a_lower_dtz_higher_and_announces_no_mate() {
    let answer = engine(&format!("position fen {SLOW}\ngo topn 2\n"));
    let expected = "info topn rank 1 move a5-c5 score cp 9493\n\
                    info topn rank 2 move b3-b2 score cp 0\n\
                    info depth 1 score cp 9493\n\
                    info string value win, dtz 7\n\
                    info string White wins; next removal or blockade within 7 plies\n\
                    info string a later stretch without a removal may be too long for the move limit\n\
                    bestmove a5-c5\n";
    assert_eq!(answer, expected);
    assert_has(&engine(&format!("position fen {SLOW} moves a5-c5\ngo\n")), "score cp -9494\n");

    let warns = |limit| {
        let position = format!("position fen {SLOW} moves a5-c5");
        engine(&format!("setoption name NMoveRule value {limit}\n{position}\ngo\n"))
            .contains("than the move limit")
    };
    assert_eq!([6, 7].map(warns), [true, false]);
}
