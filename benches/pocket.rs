//! How long a pocket file of Nine Men's Morris takes over a result and over a best turn.
//!
//! ```text
//! MERELS_DB=nine.pocket cargo bench --bench pocket
//! ```
//!
//! The positions are a tenth of those of 400 seeded games, in random order, or those of the file that
//! `MERELS_POSITIONS` names, one to a line. Each measure starts with an empty cache, on one thread.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use merels::{Game, Position, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// A game of at most 120 plies, in which one turn in ten is a guess and the others keep the result.
fn game(tables: &Tablebase, rng: &mut impl Rng) -> Result<Vec<Position>, merels::Error> {
    let (rules, mut position, mut positions) = (Game::NINE.rules(), Game::NINE.start(), Vec::new());
    while positions.len() < 120 && rules.finished(&position).is_none() {
        positions.push(position);
        let (mut turns, wanted) = (rules.turns(&position), !tables.probe(&position)?.outcome());
        turns.shuffle(rng);
        if rng.random_bool(0.9) {
            while tables.probe(&position.play(turns[0]))?.outcome() != wanted {
                turns.remove(0);
            }
        }
        position = position.play(turns[0]);
    }
    Ok(positions)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = env::var_os("MERELS_DB") else { return Ok(()) };
    let (open, mut rng) = (|| Tablebase::open(&path, Game::NINE), ChaCha8Rng::seed_from_u64(1));
    let mut positions = Vec::new();
    if let Some(file) = env::var_os("MERELS_POSITIONS") {
        for line in fs::read_to_string(file)?.lines() {
            positions.push(Game::NINE.parse_position(line)?);
        }
        positions.shuffle(&mut rng);
    } else {
        let tables = open();
        for _ in 0..400 {
            positions.extend(game(&tables, &mut rng)?);
        }
        positions.shuffle(&mut rng);
        positions.truncate(positions.len() / 10);
    }
    report("result", &positions, &open(), |tables, it| tables.probe(it).map(drop))?;
    report("best turn", &positions, &open(), |tables, it| tables.best_turn(it).map(drop))
}

fn report(
    name: &str,
    positions: &[Position],
    tables: &Tablebase,
    ask: impl Fn(&Tablebase, &Position) -> Result<(), merels::Error>,
) -> Result<(), Box<dyn Error>> {
    let mut times: Vec<Duration> = Vec::new();
    for position in positions {
        let started = Instant::now();
        match ask(tables, position) {
            Err(merels::Error::NotCovered { .. }) => {}
            answer => answer.map(|()| times.push(started.elapsed()))?,
        }
    }
    times.sort();
    let [median, high, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let count = times.len();
    println!(
        "{name}: median {median:.2?}, 99th percentile {high:.2?}, at most {most:.2?}, of {count}"
    );
    Ok(())
}
