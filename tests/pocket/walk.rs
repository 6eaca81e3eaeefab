//! All that can arise in a game, walked from its start.

use std::hash::Hash;

use merels::unstable::index::Index;
use merels::unstable::{Arrangement, Catalog};
use merels::{Game, Outcome, Position, TableId, Turn};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{Packed, materials, random_position};

/// Tells positions apart unless they are images of each other, with all of their past that counts.
fn key(game: Game, ids: &[TableId], position: &Position) -> impl Hash + Eq + Send + use<> {
    let (rules, side) = (game.rules(), position.side());
    let men = Arrangement { mover: position.men(side), opponent: position.men(!side) };
    let bans = [side, !side].map(|side| rules.banned_turn(position, side));
    let table = ids.binary_search_by_key(&position.material(), |id| id.material()).unwrap();
    let slot = Index::of(ids[table]).slot(men) as u32;
    let banned = (bans != [None; 2]).then(|| Box::new((men.mover, men.opponent, bans)));
    (table as u16, slot, rules.quiet_plies_left(position), banned)
}

/// Checks the result of every position that can arise, and that `best_turn` wins each won one
/// against every defence. Returns how many there are, and how many of them are won.
fn walk(packed: &Packed) -> (usize, usize) {
    let ([solved, pocket], game) = (packed.open(), packed.game);
    let (rules, ids) = (game.rules(), Catalog::new(game).tables());
    let goes_on = |position: &Position| {
        position.men(position.side()).len() + position.hand(position.side()) >= 3
    };
    let after = |position: &Position, turns: Vec<Turn>| -> Vec<Position> {
        turns.into_iter().map(|turn| position.play(turn)).filter(goes_on).collect()
    };

    let (mut all, mut next) = (vec![game.start()], 0);
    let mut numbers = FxHashMap::from_iter([(key(game, &ids, &game.start()), 0)]);
    while let Some(&position) = all.get(next) {
        for child in after(&position, rules.turns(&position)) {
            numbers.entry(key(game, &ids, &child)).or_insert_with(|| {
                all.push(child);
                all.len() as u32 - 1
            });
        }
        next += 1;
    }

    // For each position that is decided: where the winner's turn, or any of the loser's, leads.
    let play = |position: &Position| {
        let outcome = solved.probe(position).unwrap().outcome();
        assert_eq!(
            pocket.probe(position).unwrap().outcome(),
            outcome,
            "{}",
            rules.position_text(position)
        );
        let turns = match outcome {
            Outcome::Draw => Vec::new(),
            Outcome::Win => vec![pocket.best_turn(position).unwrap().unwrap().0],
            Outcome::Loss => rules.turns(position),
        };
        let children = after(position, turns).into_iter();
        (
            outcome,
            children.map(|child| numbers[&key(game, &ids, &child)] as usize).collect::<Vec<_>>(),
        )
    };
    let plays: Vec<_> = all.par_iter().map(play).collect();

    // A game ends if all that it leads to does. What lies on a circle never gets that far.
    let mut ends = vec![false; all.len()];
    let mut open: Vec<_> = (0..all.len()).rev().collect();
    while !open.is_empty() {
        let before = open.len();
        open.retain(|&number| {
            let (outcome, children) = &plays[number];
            ends[number] = children.iter().all(|&child| ends[child] && plays[child].0 == !*outcome);
            !ends[number]
        });
        assert!(open.len() < before, "not won: {}", rules.position_text(&all[open[0]]));
    }
    (all.len(), plays.iter().filter(|play| play.0 == Outcome::Win).count())
}

#[test]
fn all_that_can_arise_is_right_and_every_win_is_won() {
    for (name, game) in [
        ("walk", "five --men 4 --no-flying"),
        ("walk-uneven", "five --men 3,4 --no-flying --move-limit 3"),
    ] {
        let (positions, won) = walk(&Packed::new(name, game, ""));
        assert!(positions > 20_000 && won > 500, "{game}: {won} of {positions}");
    }
}

#[test]
#[ignore = "it takes minutes"]
fn the_same_holds_in_larger_games() {
    for game in ["six", "six --lasker", "twelve --men 4"] {
        let (positions, won) = walk(&Packed::new("large-walk", game, ""));
        println!("{game}: {positions} positions can arise, and {won} of them are won");
        assert!(won > 100_000);
    }
}

/// With the dtz to judge by, a few positions of many games show as much as a walk through one.
#[test]
fn under_any_rules_a_result_is_right_and_the_best_turn_is_among_the_quickest() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for game in [
        "six --return-ban --endgame-limit 6 --double-mill each",
        "five --move-limit 13 --capture outside-mills-only --no-flying",
        "five --men 5,3 --capture any",
        "five --men 4 --lasker --late-flying",
    ] {
        let packed = Packed::new("rules", game, "--quick");
        let ([quick, pocket], rules) = (packed.open(), packed.game.rules());
        let (all, mut slow_wins) = (materials(&quick), 0);
        for _ in 0..500 {
            let start = random_position(packed.game, *all.choose(&mut rng).unwrap(), &mut rng);
            let mut position = start.with_quiet_plies(rng.random_range(0..8));
            if matches!(pocket.probe(&position), Err(merels::Error::NotCovered { .. })) {
                continue;
            }
            // Further turns bring on bans.
            for _ in 0..4 {
                let (exact, name) =
                    (quick.turns(&position).unwrap(), rules.position_text(&position));
                assert_eq!(
                    pocket.probe(&position).unwrap().outcome(),
                    quick.probe(&position).unwrap().outcome(),
                    "{game}: {name}"
                );
                let Some((turn, value)) = pocket.best_turn(&position).unwrap() else { break };
                let chosen = exact.iter().find(|it| it.0 == turn).unwrap().1;
                assert_eq!(
                    [value.outcome(), chosen.outcome()],
                    [exact[0].1.outcome(); 2],
                    "{game}: {name}"
                );
                if value.outcome() == Outcome::Win {
                    let [chosen, least] = [chosen, exact[0].1].map(|it| it.dtz().unwrap().0);
                    assert_eq!(chosen / 2, least / 2, "{game}: {name}");
                    slow_wins += usize::from(least > 1);
                }
                position = position.play(turn);
            }
        }
        assert!(slow_wins > 5, "{game}: {slow_wins}");
    }
}
