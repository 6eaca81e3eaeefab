//! Scattered positions, whose values are read without unpacking their frames.

use std::ptr;

use merels::{Game, Position, Tablebase};

use crate::common::{merels, solved_once, succeeds};

#[test]
fn a_peek_gives_the_value_of_the_unpacked_frame() {
    for (name, option) in [("five", ""), ("five", " --quick"), ("nine --men 3", "")] {
        let db = solved_once(&[&format!("{name}{option}")]);
        let game: Game = name.parse().unwrap();
        let found = succeeds(&mut merels(&db, &format!("find {name} --count 3000 --seed 1")));
        let positions = Vec::from_iter(found.lines().map(|it| game.parse_position(it).unwrap()));
        let (cached, uncached) = (Tablebase::open(&db, game), Tablebase::with_cache(&db, game, 0));
        let mut peeks = 0;
        for pair in positions.chunks(2) {
            let answer = |tables: &Tablebase, _, position: &Position| {
                (tables.probe(position).unwrap(), !ptr::eq(tables, &uncached))
            };
            let answers = uncached.map_in_file_order(pair, |it| Some(it), answer);
            for (position, (value, has_peeked)) in pair.iter().zip(answers) {
                assert_eq!(value, cached.probe(position).unwrap(), "{name}{option}: {position:?}");
                peeks += usize::from(has_peeked);
            }
        }
        assert!(peeks > 2500, "{name}{option}: {peeks} peeks");
    }
}
