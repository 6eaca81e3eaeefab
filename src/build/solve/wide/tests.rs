//! The bit-parallel solver against the plain one.

use rand::prelude::*;

use super::*;
use crate::build::solve::{Plan, plain};
use crate::game::{Banned, Board, Catalog, Game, Material, Rules, TableId, random};
use crate::table::index::Index;
use crate::table::{Cells, Detail, Encoding, write_table};

/// A solver that may use little memory, narrow windows, and only sweeps or only un-moves.
fn random_solver(rng: &mut impl Rng) -> Solver {
    Solver {
        window_len: *[14, Window::WIDEST].choose(rng).unwrap(),
        slots_per_unmove: *[1, 100, usize::MAX].choose(rng).unwrap(),
        ..Solver::new(u64::MAX, Stop::default())
    }
}

/// Solves `unit` both ways, and checks that the files, and so all values, are the same.
fn compare(solver: &mut Solver, simd: Vectors, game: Game, unit: &Unit, folder: &Folder) {
    let inputs = unit.open_inputs(folder, game).unwrap();
    let files = || -> Vec<_> {
        unit.tables().iter().map(|&table| std::fs::read(folder.path(table)).unwrap()).collect()
    };
    let expected = (plain::solve(unit, &inputs, folder).unwrap(), files());
    let headers = solver.solve(simd, unit, &inputs, folder).unwrap();
    assert_eq!(headers, expected.0, "{unit} of {game}");
    assert!(files() == expected.1, "{unit} of {game}");
}

#[test]
fn small_games_with_random_rules_come_out_as_with_the_plain_solver() {
    let mut rng = random::seeded(7);
    for round in 0..6 {
        let board = [Board::Standard, Board::Diagonal][round % 2];
        let game = Game::new(random::rules(&mut rng, board), [3, 3 + u8::from(round < 3)]).unwrap();
        let directory = tempfile::tempdir().unwrap();
        let (folder, mut solver) = (Folder::new(directory.path()), random_solver(&mut rng));
        let simd = Vectors::available().cycle().nth(round / 2).unwrap();
        for &measure in game.rules().measures() {
            let tables = Catalog::new(game).tables().into_iter().map(|it| it.measured(measure));
            for unit in Plan::new(tables.collect()).units() {
                compare(&mut solver, simd, game, unit, &folder);
            }
        }
    }
}

/// Five men a side are the fewest with which both can be banned at once. The plain solver would
/// take too long over the largest tables without bans, so only their inputs are compared.
#[test]
fn tables_under_the_return_ban_come_out_as_with_the_plain_solver() {
    let mut rng = random::seeded(15);
    for (game, measure) in [
        ("morabaraba --men 5 --endgame-limit 2", Measure::Depth),
        ("twelve --men 5,4 --return-ban --capture any --double-mill each", Measure::Depth),
        ("nine --men 5,4 --return-ban --capture outside-mills-only --move-limit 9", Measure::Dtz),
    ] {
        let (game, directory) = (game.parse().unwrap(), tempfile::tempdir().unwrap());
        let (folder, simd) = (Folder::new(directory.path()), Vectors::widest());
        let mut solver = Solver::new(u64::MAX, Stop::default());
        let tables = Catalog::new(game).tables_up_to(Some(5)).into_iter();
        let tables = tables.flat_map(|table| {
            let own = table.measured(measure);
            let reply = own.under_ban(Some(Banned::Opponent));
            [own].into_iter().chain(Some(reply).filter(|_| own.material().men[1] == 5))
        });
        for unit in Plan::new(tables.collect()).units() {
            let (table, men) = (unit.tables()[0], unit.tables()[0].material().men);
            if table.banned().is_some() || men == [5, 3] && table.quiet() == 0 {
                solver.window_len = *[14, Window::WIDEST].choose(&mut rng).unwrap();
                compare(&mut solver, simd, game, unit, &folder);
            } else {
                solver.window_len = Window::WIDEST;
                solver
                    .solve(simd, unit, &unit.open_inputs(&folder, game).unwrap(), &folder)
                    .unwrap();
            }
        }
    }
}

/// Writes a table of made-up values, the same for all images of a position, up to `deepest`.
fn invent(folder: &Folder, table: TableId, deepest: u16) {
    let index = Index::of(table);
    let value = |men| {
        let noise = xxhash_rust::xxh3::xxh3_64(&index.slot(men).to_le_bytes());
        // Mostly wins, so that the turns into the table lose, and the best of them is not obvious.
        let grade = match table.measure() {
            Measure::Depth => (noise >> 8) as u16 % deepest,
            Measure::Dtz if table.rules().movement(table.material()).is_none() => 2,
            Measure::Dtz => (noise >> 8) as u16 % deepest + 2,
        };
        table.measure().value(match noise % 32 {
            0 => None,
            1 => Some(Grade(grade & !1)),
            _ => Some(Grade(grade | 1)),
        })
    };
    let read = |slots, cells: &mut Cells| {
        cells.clear();
        index.arrangements(slots).for_each(|men| cells.push(value(men)));
        Ok(())
    };
    write_table(folder, table, Encoding::new(table, Detail::Distances, Vectors::Portable), || read)
        .unwrap();
}

/// Whole games this large would take too long, but single units can be given made-up inputs.
#[test]
fn units_with_double_mills_shields_and_deep_inputs_come_out_as_with_the_plain_solver() {
    use crate::game::{Capture::*, DoubleMill::*};
    let cases = [
        (Board::Standard, OutsideMillsFirst, Each, false, [4, 2], [1, 3]),
        (Board::Diagonal, OutsideMillsOnly, Each, false, [4, 3], [1, 2]),
        (Board::Diagonal, Any, Each, true, [5, 2], [0, 3]),
        (Board::Diagonal, OutsideMillsFirst, Each, false, [7, 1], [1, 3]),
        (Board::Standard, OutsideMillsOnly, One, true, [3, 3], [1, 1]),
        (Board::Standard, Any, One, false, [6, 0], [0, 3]),
        (Board::Diagonal, OutsideMillsFirst, One, false, [11, 12], [1, 0]),
        (Board::Standard, OutsideMillsOnly, One, false, [4, 3], [0, 2]),
    ];
    let mut rng = random::seeded(8);
    let cases = cases.into_iter().flat_map(|case| Measure::ALL.map(|measure| (case, measure)));
    for ((board, capture, double_mill, lasker, men, hands), measure) in cases {
        let rules = Rules { capture, double_mill, lasker, ..Rules::standard(board) };
        let unit = Unit::of(TableId::new(rules, Material { men, hands }).measured(measure));
        let directory = tempfile::tempdir().unwrap();
        let folder = Folder::new(directory.path());
        let deepest = if men[0] + men[1] < 7 { 600 } else { 40 };
        unit.inputs().into_iter().for_each(|input| invent(&folder, input, deepest));
        let mut solver = Solver { window_len: Window::WIDEST, ..random_solver(&mut rng) };
        let simd = Vectors::available().skip(1).choose(&mut rng).unwrap_or(Vectors::Portable);
        // No more memory than the estimate, so that the estimate is tested too.
        solver.memory = Needs::of(&unit).bytes(rayon::current_num_threads());
        compare(&mut solver, simd, Game::new(rules, [12, 12]).unwrap(), &unit, &folder);
    }
}

#[test]
fn a_solver_that_is_stopped_writes_nothing() {
    let (directory, stop) = (tempfile::tempdir().unwrap(), Stop::default());
    let (folder, table) =
        (Folder::new(directory.path()), Catalog::new(Game::NINE).tables_up_to(Some(3))[0]);
    stop.request();
    let solved =
        Solver::new(u64::MAX, stop).solve(Vectors::widest(), &Unit::of(table), &[], &folder);
    assert!(solved.is_err_and(|error| error.to_string().contains("interrupted")));
    assert!(!folder.path(table).exists());
}
