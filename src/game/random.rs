//! Seeded games, tables and positions for property tests.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn rules(rng: &mut impl Rng, board: Board) -> Rules {
    let mut rules = Rules::standard(board);
    for option in RuleOption::ALL {
        let setting = match option.most_plies {
            Some(_) => *[0, 0, 0, 0, 1, 2, 3, 6].choose(rng).unwrap(),
            None => rng.random_range(0..option.choices.len() as Setting),
        };
        (option.set)(&mut rules, setting);
    }
    rules
}

pub fn game(rng: &mut impl Rng) -> Game {
    let board = *Board::ALL.choose(rng).unwrap();
    let men = [(); 2].map(|()| rng.random_range(3..=board.points().len() / 2));
    Game::new(rules(rng, board), men).unwrap()
}

/// A table that a random walk over the counts of `game` stops at.
pub fn table_of(rng: &mut impl Rng, game: Game) -> TableId {
    let mut material = game.start().material();
    for _ in 0..rng.random_range(0..30) {
        let next: Vec<_> = game.rules().successors(material).filter(|m| !m.is_lost()).collect();
        material = *if rng.random_bool(0.6) { next.last() } else { next.choose(rng) }.unwrap();
    }
    TableId::new(game.rules(), material)
}

pub fn table(rng: &mut impl Rng) -> TableId {
    let game = game(rng);
    table_of(rng, game)
}

pub fn position(rng: &mut impl Rng, table: TableId) -> Position {
    Position::random(rng, table.rules().board, table.material())
}

/// The image of `position` under one of the board's 16 symmetries.
pub fn image(position: &Position, symmetry: Symmetry, flip: bool) -> Position {
    let sides = [Side::White, Side::Black];
    let men = sides.map(|side| position.men(side).transformed(symmetry, flip));
    Position::new(men, sides.map(|side| position.hand(side)), position.side()).unwrap()
}
