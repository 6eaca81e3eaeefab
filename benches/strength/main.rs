//! How many games of Nine Men's Morris the perfect level wins, and how long it takes over a turn.
//!
//! ```text
//! MERELS_DB=databases cargo bench --bench strength
//! ```
//!
//! The folder may hold full tables, quick ones or a pocket file. Each opponent gets `MERELS_GAMES`
//! seeded games, 100 by default, with traps and without. Colours alternate, and the referee draws a
//! game at the third repetition or after 100 quiet plies.
//! A turn that gives a result away is an error. Two more matches start from lost positions, with and
//! without swindles. A word after `--` runs only the matches whose line has it.

mod builder;

use std::collections::HashSet;
use std::env;
use std::error::Error;
use std::time::{Duration, Instant};

use merels::unstable::{Level, Limits, Move, Player, Referee, Score, Traps};
use merels::{Game, Outcome, Side, Tablebase};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug)]
enum Opponent {
    Hard,
    Builder,
}

#[derive(Clone, Copy, Debug)]
struct Match {
    opponent: Opponent,
    traps: Traps,
    starts_lost: bool,
}

#[derive(Default)]
struct Tally {
    won: u32,
    lost: u32,
    games: HashSet<String>,
    turns: u32,
    time: Duration,
}

/// The first game of the medium level against itself that `side` has lost when its men are placed.
fn lost_opening(
    tables: &Tablebase,
    start: &Referee,
    side: Side,
    seed: u64,
) -> Result<Referee, Box<dyn Error>> {
    let mut medium = Player::new(Level::Medium, seed);
    loop {
        let mut referee = start.clone();
        while referee.turns().len() < 18 + usize::from(side == Side::Black)
            && let Some(chosen) = medium.choose(tables, &referee)?
        {
            referee.try_move(chosen)?;
        }
        if referee.ending().is_none() && tables.value(referee.state())?.outcome() == Outcome::Loss {
            return Ok(referee);
        }
    }
}

fn play(
    tables: &Tablebase,
    Match { opponent, traps, starts_lost }: Match,
    seed: u64,
    tally: &mut Tally,
) -> Result<(), Box<dyn Error>> {
    let (game, side) = (tables.game(), [Side::White, Side::Black][seed as usize % 2]);
    let mut referee = Referee::new(game, game.start().into(), Limits::default());
    let (mut perfect, mut hard) =
        (Player::new(Level::Perfect, seed), Player::new(Level::Hard, !seed));
    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
    perfect.traps = traps;
    if starts_lost {
        referee = lost_opening(tables, &referee, side, seed)?;
    }
    let ending = loop {
        if let Some(ending) = referee.ending() {
            break ending;
        }
        let (position, started) = (*referee.state().position(), Instant::now());
        let chosen = match opponent {
            _ if position.side() == side => perfect.choose(tables, &referee)?,
            Opponent::Hard => hard.choose(tables, &referee)?,
            Opponent::Builder => builder::choose(game.rules(), &position, &mut rng).map(Move::from),
        };
        referee.try_move(chosen.ok_or("a player has no turn")?)?;
        if position.side() == side {
            (tally.turns, tally.time) = (tally.turns + 1, tally.time + started.elapsed());
            if !tables.value(referee.state())?.outcome() != tables.probe(&position)?.outcome() {
                return Err(format!("a slip at {}", game.rules().position_text(&position)).into());
            }
        }
    };
    tally.won += u32::from(ending.score() == Score::Won(side));
    tally.lost += u32::from(ending.score() == Score::Won(!side));
    tally.games.insert(format!("{:?}", referee.turns()));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = env::var_os("MERELS_DB") else { return Ok(()) };
    let games = env::var("MERELS_GAMES").map_or(Ok(100), |games| games.parse())?;
    let tables = Tablebase::open(path, Game::NINE);
    let filter = env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or_default();
    for (opponent, traps, starts_lost) in [
        (Opponent::Hard, Traps::InDraws, false),
        (Opponent::Hard, Traps::Never, false),
        (Opponent::Builder, Traps::InDraws, false),
        (Opponent::Builder, Traps::Never, false),
        (Opponent::Builder, Traps::InDrawsAndLosses, true),
        (Opponent::Builder, Traps::InDraws, true),
    ] {
        let start = if starts_lost { "lost" } else { "drawn" };
        let name = format!("{opponent:?}/{start}/{traps:?}");
        if !name.contains(&filter) {
            continue;
        }
        let (terms, mut tally) = (Match { opponent, traps, starts_lost }, Tally::default());
        (0..games).try_for_each(|seed| play(&tables, terms, seed, &mut tally))?;
        let (Tally { won, lost, .. }, distinct) = (&tally, tally.games.len());
        println!(
            "{name}: {won} won and {lost} lost of {games} games, {distinct} distinct; {:.1?} a turn",
            tally.time / tally.turns.max(1)
        );
    }
    Ok(())
}
