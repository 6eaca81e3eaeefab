//! Games with move limits and the return ban, in every state that a folder can be in.

use std::path::Path;

use merels::{Game, Position, Side, Tablebase, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::common::{fails, merels, succeeds};
use crate::files::Files;
use crate::{json, solve};

/// It has layers, and bans of both players.
const GAME: &str = "five --no-flying --return-ban --endgame-limit 3";

/// The positions of seeded games, in which a turn that brings on a ban is always taken.
fn played(game: Game, games: usize) -> Vec<Position> {
    /// Each player has a man who can go from mill to mill.
    const DOUBLE_MILLS: &str = "a5,c5,e5,b4,d4 a1,c1,e1,b2,d2 0 0 w";
    let (rules, mut random) = (game.rules(), ChaCha8Rng::seed_from_u64(16));
    let mut met = Vec::new();
    for number in 0..games {
        let mut position =
            if number % 2 == 0 { game.start() } else { game.parse_position(DOUBLE_MILLS).unwrap() };
        for _ in 0..40 {
            met.push(position);
            let mut next: Vec<_> =
                rules.turns(&position).iter().map(|&t| position.play(t)).collect();
            next.shuffle(&mut random);
            let bans = |next: &&Position| rules.banned_turn(next, position.side()).is_some();
            let Some(&next) = next.iter().find(bans).or(next.first()) else { break };
            position = next;
        }
    }
    met
}

fn values(db: &Path, game: Game, positions: &[Position]) -> Vec<Value> {
    let tables = Tablebase::open(db, game);
    positions.iter().map(|position| tables.probe(position).unwrap()).collect()
}

#[test]
fn with_any_count_and_ban_a_position_is_worth_its_best_turn_packed_or_not() {
    for (rules, kind) in [
        (GAME, ""),
        (GAME, "--quick"),
        ("five --return-ban --capture any --move-limit 5 --endgame-limit 2", ""),
        ("five --return-ban --capture outside-mills-only --no-flying --move-limit 1", ""),
    ] {
        let (db, game) = (tempfile::tempdir().unwrap(), rules.parse::<Game>().unwrap());
        solve(db.path(), &format!("{rules} {kind}"));
        succeeds(&mut merels(db.path(), &format!("verify {rules} --full")));
        let (positions, tables) = (played(game, 60), Tablebase::open(db.path(), game));
        let exact = values(db.path(), game, &positions);
        for (position, &value) in positions.iter().zip(&exact) {
            let best = tables.best_turn(position).unwrap().map(|(_, value)| value);
            assert_eq!(Some(value), best.or(game.rules().finished(position)), "{rules} {kind}");
        }
        let is_banned = |it: &&Position| game.rules().banned_turn(it, Side::White).is_some();
        assert!(positions.iter().filter(is_banned).count() > 20);
        assert!(positions.iter().any(|it| game.rules().finished(it) == Some(Value::DRAW)));

        for (flag, keeps_distances) in [("", true), ("--results-only", false)] {
            let copy = tempfile::tempdir().unwrap();
            succeeds(merels(db.path(), &format!("pack {rules} {flag} --out")).arg(copy.path()));
            for (packed, exact) in values(copy.path(), game, &positions).iter().zip(&exact) {
                assert!(packed == exact || !keeps_distances && packed.outcome() == exact.outcome());
            }
        }
    }
}

#[test]
fn the_tables_of_bans_come_and_go_and_leave_the_same_files_by_any_road() {
    let straight = tempfile::tempdir().unwrap();
    let solved = solve(straight.path(), GAME);
    let expected = Files::of(straight.path()).tables().0;
    assert!(solved.iter().any(|table| table.ends_with("+opponent-banned")));
    assert!(expected.keys().all(|name| !name.contains("banned")));
    assert_eq!(solve(straight.path(), GAME), [""; 0]);

    // A cluster has got half way, and has left its tables of bans behind.
    let db = tempfile::tempdir().unwrap();
    let plan = json(db.path(), &format!("plan {GAME} --max-men 5"));
    let units = plan["units"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let units: Vec<_> = units.collect();
    let last_ban = units.iter().rposition(|name| name.contains("banned")).unwrap();
    for unit in &units[..=last_ban] {
        solve(db.path(), &format!("{GAME} --unit {unit}"));
    }
    assert!(solve(db.path(), GAME).iter().all(|table| !table.contains("banned")));
    assert!(Files::of(db.path()).tables().0 == expected);

    let layer = "small+no-flying+return-ban+endgame-limit-3/5-3-0-0+quiet-2.mrl";
    for name in ["small+no-flying+return-ban+endgame-limit-3/5-5-0-0.mrl", layer] {
        std::fs::remove_file(db.path().join(name)).unwrap();
    }
    let query = "a5,c5,e5,b4,d4 a1,c1,b2 0 0 w quiet=2";
    let message = fails(merels(db.path(), &format!("query {GAME}")).arg(query));
    assert!(message.contains("5-3-0-0+quiet-2 is missing"), "{message}");
    solve(db.path(), "--repair");
    assert!(Files::of(db.path()).tables().0 == expected);

    solve(
        db.path(),
        &format!("{GAME} --unit {}", units.iter().find(|it| it.contains("banned")).unwrap()),
    );
    succeeds(&mut merels(db.path(), &format!("remove {GAME}")));
    assert!(Files::of(db.path()).tables().0.is_empty());
}

#[test]
fn statistics_list_each_set_of_counts_once() {
    let db = tempfile::tempdir().unwrap();
    solve(db.path(), "five --men 3 --endgame-limit 2");
    let tables = |rules| json(db.path(), &format!("stats five --men 3 {rules}"))["tables"].clone();
    solve(db.path(), "five --men 3");
    let (limited, free) = (tables("--endgame-limit 2"), tables(""));
    assert_eq!(limited.as_array().unwrap().len(), free.as_array().unwrap().len());
    assert_ne!(limited, free);
}
