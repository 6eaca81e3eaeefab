//! Trials of the whole of Nine Men's Morris. `docs/pocket.md` says how to run them.

use std::env;
use std::sync::LazyLock;

use merels::{Error, Game, Outcome, Plies, Side, Tablebase, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{materials, random_position};

const GAME: Game = Game::NINE;

fn open(variable: &str, cache_bytes: usize) -> Tablebase {
    Tablebase::with_cache(env::var_os(variable).expect(variable), GAME, cache_bytes)
}

static FULL: LazyLock<Tablebase> = LazyLock::new(|| open("MERELS_DB", 1 << 30));
static POCKET: LazyLock<Tablebase> = LazyLock::new(|| open("MERELS_POCKET", 12 << 30));

#[test]
#[ignore = "it needs the whole game"]
fn ten_million_positions_are_right_or_not_covered() {
    let all = materials(&FULL);
    let in_table = |(seed, &material)| {
        let (mut rng, mut covered) = (ChaCha8Rng::seed_from_u64(seed as u64), 0);
        for _ in 0..10_000_000usize.div_ceil(all.len()) {
            let position = random_position(GAME, material, &mut rng);
            match POCKET.probe(&position) {
                Err(Error::NotCovered { .. }) => continue,
                value => {
                    assert_eq!(value.unwrap().outcome(), FULL.probe(&position).unwrap().outcome())
                }
            }
            covered += 1;
        }
        covered
    };
    let covered: usize = all.par_iter().enumerate().map(in_table).sum();
    println!("{covered} are covered");
    assert!(covered > 1_000_000);
}

#[test]
#[ignore = "it needs the whole game"]
fn no_game_comes_to_a_position_that_is_not_covered() {
    let play = |seed| {
        let (mut rng, mut position, mut plies) = (ChaCha8Rng::seed_from_u64(seed), GAME.start(), 0);
        while let Some(&turn) =
            GAME.rules().turns(&position).choose(&mut rng).filter(|_| plies < 150)
        {
            (position, plies) = (position.play(turn), plies + 1);
            POCKET.probe(&position).unwrap();
        }
        plies
    };
    let positions: usize = (0..100_000).into_par_iter().map(play).sum();
    println!("100,000 games have {positions} positions");
    assert!(positions > 3_000_000);
}

#[test]
#[ignore = "it needs the whole game"]
fn wins_are_won_against_the_longest_defence() {
    let all = materials(&FULL);
    let play = |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut position, depth) = loop {
            let position = random_position(GAME, *all.choose(&mut rng).unwrap(), &mut rng);
            let value = FULL.probe(&position).unwrap();
            let is_wanted = value.outcome() == Outcome::Win
                && (value.plies() > Some(Plies(60))) == (seed % 2 == 0);
            if is_wanted && !matches!(POCKET.probe(&position), Err(Error::NotCovered { .. })) {
                break (position, usize::from(value.plies().unwrap().0));
            }
        };
        let players = [&*POCKET, &*FULL].into_iter().cycle().take(2000);
        let turns = players.map_while(|tables| {
            position = position.play(tables.best_turn(&position).unwrap()?.0);
            Some(())
        });
        let plies = turns.count();
        assert_eq!(
            (position.side(), GAME.rules().finished(&position)),
            (Side::Black, Some(Value::LOST)),
            "seed {seed}"
        );
        (plies, depth)
    };
    let (plies, depths) =
        (0..2000).into_par_iter().map(play).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("2,000 wins took {plies} plies, where the shortest take {depths}");
}
