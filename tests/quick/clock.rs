//! Play under a move limit that the tables do not know, from full tables and from quick ones.

use std::num::NonZeroU32;
use std::path::Path;

use merels::unstable::{Level, Limits, Player, Referee};
use merels::{Game, Outcome, Position, Side, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::common::{merels, succeeds};
use crate::server::Server;
use crate::{BOTH, FULL, QUICK, SLOW, assert_has, feed, parsed, solve};

/// In `six`, White wins in 125, and the first removal takes 111 plies.
const TOO_FAR: &str = "b2,b4,c2,c5,d2,d4 a3,b3,c4,d3,e1 0 0 w";
/// White wins in 127, with a removal within 19 plies.
const FAR: &str = "c2,c4,c5,d3,e1,e3 a1,a3,a5,b2,d2,d4 0 0 w";
/// The quickest win is e1-e3, in 11. Of the removals, which c1-c2 earns, xb4 wins in 13.
const PRESSED: &str = "a3,b2,c1,c5,d2,e1 a1,b4,d3,d4,e5 0 0 w";

fn folders() -> [&'static Path; 3] {
    [&FULL, &QUICK, &BOTH]
}

#[test]
fn with_two_plies_left_a_player_removes_a_man() {
    let position = format!("{PRESSED} quiet=98");
    for db in folders() {
        for level in ["perfect", "expert"] {
            let engine = &mut merels(db, &format!("engine six --level {level}"));
            let answer = feed(engine, &format!("position fen {position}\ngo\n"));
            assert!(answer.ends_with("bestmove c1-c2\n"), "{db:?} {level}: {answer}");
            let play = &mut merels(db, &format!("play six --side black --level {level}"));
            assert_has(&feed(play.arg(&position), ""), "White plays c1-c2x");
        }
        let hint = feed(merels(db, "play six").arg(&position), "hint\n");
        assert_has(&hint, "Turns that keep the win: 3 of 13.\n  c1-c2x");

        let server = Server::start(db, "");
        let ask =
            |route| server.get(&format!("/api/{route}?game=six&position={position}")).json(200);
        for chosen in [&ask("turn")["move"], &ask("board")["hint"]] {
            assert!(chosen.as_str().unwrap().starts_with("c1-c2x"), "{db:?}: {chosen}");
        }
    }
    let unhurried =
        feed(&mut merels(&FULL, "engine six"), &format!("position fen {PRESSED}\ngo\n"));
    assert!(unhurried.ends_with("info string value win in 11\nbestmove e1-e3\n"), "{unhurried}");
}

#[test]
fn query_says_when_a_win_outlasts_the_usual_limit() {
    let query = |db: &Path, flags: &str, position| {
        succeeds(merels(db, &format!("query six {flags}")).arg(position))
    };
    for part in ["White wins in 125 plies", "longer than the move limit allows", "--move-limit 100"]
    {
        assert_has(&query(&FULL, "", TOO_FAR), part);
    }
    for db in [&QUICK, &BOTH] {
        let answer = parsed(&query(db, "--json", TOO_FAR));
        assert_has(answer["warning"].as_str().unwrap(), "the best defence draws");
    }
    assert_has(&query(&QUICK, "", SLOW), "a later stretch without a removal may be too long");
    assert!(!query(&FULL, "", SLOW).contains("limit"));

    let limited = solve("limit-100", &["six --move-limit 100 --max-men 6"]);
    let exact = |position| parsed(&query(&limited, "--move-limit 100 --json", position));
    assert_eq!(exact(TOO_FAR)["result"], "draw");
    assert_eq!(exact(FAR).get("warning"), None);
}

/// The quick tables tell whether the next reset is in reach, and so judge a player who lacks them.
#[test]
fn near_the_limit_a_winner_stays_in_reach_of_a_reset_and_a_loser_out_of_it() {
    const LIMIT: u32 = 20;
    let [full, quick, both] = folders().map(|db| Tablebase::open(db, Game::SIX));
    let limits = Limits { quiet: NonZeroU32::new(LIMIT), ..Limits::default() };
    let is_in_reach = |position: &Position| {
        let dtz = quick.probe(position).unwrap().dtz();
        dtz.is_some_and(|dtz| position.quiet_plies() + u32::from(dtz.0) <= LIMIT)
    };
    let (mut rng, mut player) = (ChaCha8Rng::seed_from_u64(3), Player::new(Level::Perfect, 3));
    let mut points: Vec<_> = Game::SIX.rules().board.points().iter().collect();
    // How often the quickest win, and the longest loss, would have been wrong.
    let mut traps = [0; 2];
    for _ in 0..20_000 {
        points.shuffle(&mut rng);
        let men = [&points[..6], &points[6..]]
            .map(|men| men[..rng.random_range(5..=6)].iter().copied().collect());
        let position = Position::new(men, [0, 0], Side::White).unwrap();
        let position = position.with_quiet_plies(LIMIT - rng.random_range(1..=7));
        let is_winner = match full.probe(&position).unwrap().outcome() {
            Outcome::Win if is_in_reach(&position) => true,
            Outcome::Loss if !is_in_reach(&position) => false,
            _ => continue,
        };
        let is_right = |turn| {
            let after = position.play(turn);
            let keeps_win = full.probe(&after).unwrap().outcome() == Outcome::Loss;
            match after.quiet_plies() {
                0 if is_winner => keeps_win,
                _ if is_winner => keeps_win && is_in_reach(&after),
                _ => !is_in_reach(&after),
            }
        };
        let is_trap = !is_right(full.best_turn(&position).unwrap().unwrap().0);
        if !is_trap && !rng.random_ratio(1, 20) {
            continue;
        }
        traps[usize::from(is_winner)] += usize::from(is_trap);
        for tables in [&full, &quick, &both] {
            let referee = Referee::new(Game::SIX, position.into(), limits);
            let played = player.choose(tables, &referee).unwrap().unwrap();
            let name = Game::SIX.rules().board.position_text(&position);
            assert!(is_right(played.turn().unwrap()), "{name} {}", position.quiet_plies());
        }
    }
    assert!(traps.iter().all(|&count| count > 20), "{traps:?}");
}
