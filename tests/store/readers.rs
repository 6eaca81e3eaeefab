//! Writers beside a reader that has the files open, which Windows is strict about.

use std::path::Path;

use merels::{Error, Game, Tablebase, Value};

use crate::common::{fails, merels, succeeds};
use crate::damage::flip_last_bit;
use crate::files::Files;
use crate::solve;

/// A tablebase that has the table of the start open, and that of three against three. It keeps no value.
fn reader(db: &Path, game: Game) -> Tablebase {
    let tables = Tablebase::with_cache(db, game, 0);
    let ending = game.parse_position("a5,c5,b2 e1,d4,a3 0 0 w").unwrap();
    drop([game.start(), ending].map(|position| tables.probe(&position)));
    tables
}

#[test]
fn tables_are_replaced_removed_and_solved_again_beside_their_readers() {
    let (scratch, game) = (tempfile::tempdir().unwrap(), "six --men 4".parse().unwrap());
    let db = &scratch.path().join("Mühle's 磨 games");
    solve(db, "six --men 4");
    let whole = Files::of(db).tables();
    flip_last_bit(&db.join("small/0-0-4-4.mrl"));
    let mut readers = Vec::new();
    for line in [
        "solve six --men 4 --repair",
        "solve six --men 4 --keep opening",
        "solve six --men 4",
        "remove six --men 4",
        "solve six --men 4",
    ] {
        readers.push(reader(db, game));
        succeeds(&mut merels(db, line));
        let value = reader(db, game).probe(&game.start());
        match line.starts_with("remove") {
            true => assert!(matches!(value, Err(Error::Missing { .. })), "{value:?}"),
            false => assert_eq!(value.unwrap(), Value::DRAW, "{line}"),
        }
    }
    assert!(readers.iter().all(|it| it.probe(&game.start()).is_ok_and(|it| it == Value::DRAW)));
    drop(readers);
    solve(db, "six --men 4");
    Files::of(db).tables().assert_same(&whole);
    assert!(Files::of(db).0.keys().all(|name| !name.ends_with(".partial")));
}

#[test]
fn a_copy_is_packed_again_beside_its_reader() {
    let (scratch, game) = (tempfile::tempdir().unwrap(), "six --men 3".parse().unwrap());
    let db = &scratch.path().join("solved");
    solve(db, "six --men 3 --quick");
    for (name, flags) in [("a copy", ["", "--results-only"]), ("a pocket", ["--pocket"; 2])] {
        let (out, mut readers) = (scratch.path().join(name), Vec::new());
        for flag in flags {
            succeeds(merels(db, &format!("pack six --men 3 {flag} --out")).arg(&out));
            readers.push(reader(&out, game));
        }
        assert!(readers.iter().all(|it| it.probe(&game.start()).unwrap() == Value::DRAW));
    }
}

#[test]
fn a_suggested_command_has_the_folder_as_this_systems_shell_takes_it() {
    let scratch = tempfile::tempdir().unwrap();
    let db = Path::new("$my Mühle");
    succeeds(merels(db, "solve five --max-men 3").current_dir(&scratch));
    let message = fails(merels(db, "query five").current_dir(&scratch));
    assert!(message.contains("`merels solve five --db '$my Mühle'`"), "{message}");
}
