//! The time to read a record grows with its size, and no faster.

use std::time::{Duration, Instant};

use crate::game::Game;
use crate::text::record::Record;

/// The least of several tries, as other tests run meanwhile.
fn time_to_read(text: &str, times: usize) -> Duration {
    let once = |_| {
        let start = Instant::now();
        for _ in 0..times {
            let records = Record::read_all(Game::NINE, text.as_bytes()).unwrap();
            assert!(records.iter().all(|record| record.fault.is_none()));
        }
        start.elapsed()
    };
    (0..3).map(once).min().unwrap()
}

#[test]
fn ten_times_the_text_takes_far_less_than_a_hundred_times_as_long() {
    const ENDGAME: &str = "a1,d1,g4,d5 b2,d2,f4,c3 0 0 w\n";
    let tags = |count| (0..count).map(|it| format!("[Tag{it} \"\"]\n")).collect::<String>() + "a1";
    let comments = |count| "a1".to_owned() + &" {a remark}\n".repeat(count);
    let games = |count| "1. a1 b2 *\n".repeat(count);
    let turns = |count| ENDGAME.to_owned() + &"d5-e5 c3-c4 e5-d5 c4-c3 ".repeat(count / 4);
    let nested = |depth| {
        let variation = "(1. b2".to_owned() + &" {a remark}".repeat(100);
        "1. a1 ".to_owned() + &variation.repeat(depth) + &")".repeat(depth)
    };
    let kinds: [(&dyn Fn(usize) -> String, usize); 5] =
        [(&tags, 4_000), (&comments, 4_000), (&games, 1_000), (&turns, 1_000), (&nested, 10)];
    for (text, count) in kinds {
        let (short, long) = (text(count), text(10 * count));
        // Both take about as long, so that a busy machine slows them alike.
        let is_linear = |_| time_to_read(&long, 1) < 3 * time_to_read(&short, 10);
        assert!((0..3).any(is_linear), "{}", text(4));
    }
}
