use super::Solved;
use super::proof::{is_refuted, prove};
use crate::game::{Catalog, Game, Measure, Outcome, Position, TableId};
use crate::probe::Tablebase;
use crate::table::Detail;
use crate::table::index::Index;

fn solved(rules: &str) -> Solved {
    let game: Game = rules.parse().unwrap();
    Solved { measure: game.rules().measures()[0], ..Solved::new(game, game.men()) }
}

/// A position with these `men` that is won in `free`, and not so soon in `bound`.
fn spoilt(free: &Solved, bound: &Solved, men: [u8; 2]) -> Position {
    let table = free.table(men, [0, 0]);
    let mut values = free.values(table).into_iter().zip(bound.values(bound.table(men, [0, 0])));
    let slot = values.position(|(a, b)| a.outcome() == Outcome::Win && b < a);
    table.position(Index::of(table).arrangement(slot.unwrap()))
}

#[test]
fn the_tables_of_a_game_without_the_ban_or_the_limit_fail_the_proof_under_it() {
    for (rule, men) in
        [("--return-ban", [5, 4]), ("--endgame-limit 3", [4, 3]), ("--move-limit 3", [5, 4])]
    {
        let (free, bound) =
            (solved("five --no-flying"), solved(&format!("five --no-flying {rule}")));
        let free = if bound.measure == Measure::Dtz { free.with_quick_tables() } else { free };
        let position = spoilt(&free, &bound, men);
        assert!(prove(&free, &position).is_ok());
        let endgames = Catalog::new(bound.game).tables_up_to(Some(5));
        for layer in endgames.into_iter().flat_map(TableId::layers) {
            let values = free.values(free.table(layer.material().men, [0, 0]));
            bound.write(layer, Detail::Distances, &values);
        }
        assert!(is_refuted(&bound, &position), "{rule}");
    }
}

#[test]
fn wins_are_proved_in_their_exact_depth_through_bans_and_up_to_the_limit() {
    let solved = solved("five --no-flying --return-ban --endgame-limit 4");
    let tables = Tablebase::open(solved.folder.root(), solved.game);
    let table = solved.table([5, 4], [0, 0]);
    let all = Index::of(table).arrangements(0..Index::of(table).len()).map(|it| table.position(it));
    let rules = solved.game.rules();
    let starts_a_ban = |position: &Position| {
        let best = tables.best_turn(position).unwrap().filter(|it| it.1.outcome() == Outcome::Win);
        best.is_some_and(|(turn, _)| rules.bans(&position.play(turn))[1].is_some())
    };
    let has_mill = |it: &Position| !rules.board.in_mills(it.arrangement().mover).is_empty();
    let positions: Vec<_> = all.filter(has_mill).filter(starts_a_ban).take(10).collect();
    assert_eq!(positions.len(), 10);
    for position in positions {
        let depth = tables.probe(&position).unwrap().plies();
        assert_eq!(prove(&solved, &position).unwrap().within, depth);
    }
}
