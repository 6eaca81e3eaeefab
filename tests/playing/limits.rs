//! Move limits in `play` and `engine`, with tables for them and without.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::common::{fails, merels, solved, succeeds};
use crate::{RACE, assert_has, deep_win, feed, program};

/// `five` without a limit, with one of 6 plies, and with Morabaraba's ban and limit.
pub static LIMITED: LazyLock<PathBuf> = LazyLock::new(|| {
    let db = Path::new(env!("CARGO_TARGET_TMPDIR")).join("limited");
    drop(fs::remove_dir_all(&db));
    for rules in ["", "--move-limit 6", "--return-ban --endgame-limit 10"] {
        succeeds(&mut merels(&db, &format!("solve five {rules}")));
    }
    db
});

fn engine(db: &Path, flags: &str, options: &[&str], position: &str) -> String {
    let options: String = options.iter().map(|it| format!("setoption name {it}\n")).collect();
    let commands = format!("{options}isready\nposition fen {position}\ngo\n");
    feed(&mut merels(db, &format!("engine five --seed 1 {flags}")), commands).out
}

#[test]
fn the_engines_options_choose_the_tables_that_the_folder_has() {
    let (position, plies) = deep_win();
    let by_option = engine(&LIMITED, "", &["NMoveRule value 6"], &position);
    assert_has(&by_option, "info string value draw");
    assert_eq!(engine(&LIMITED, "--move-limit 6", &[], &position), by_option);

    for answer in [
        engine(solved(), "", &["NMoveRule value 6"], &position),
        engine(solved(), "--move-limit 6", &[], &position),
        engine(&LIMITED, "", &["NMoveRule value 5", "EndgameNMoveRule value 300"], &position),
    ] {
        for part in [&format!("value win in {plies}"), "than the move limit allows", "bestmove"] {
            assert_has(&answer, part);
        }
    }
}

#[test]
fn the_engines_options_can_describe_the_ban_and_the_endgame_limit() {
    let options = ["RestrictRepeatedMillsFormation value true", "EndgameNMoveRule value 10"];
    let flags = "--return-ban --endgame-limit 10";
    let banned = "a5,b4,c4,d4,e5 a3,b2,d2,e1 0 0 w ban=c4-c5";
    let answer = engine(&LIMITED, "", &options, banned);
    assert!(answer.contains("bestmove") && !answer.contains("c4-c5"), "{answer}");
    assert_eq!(engine(&LIMITED, flags, &[], banned), answer);
    assert_has(&engine(solved(), "", &options, banned), &format!("merels solve five {flags}"));
    let over = engine(&LIMITED, flags, &[], &format!("{RACE} quiet=10"));
    for part in ["the move limit is reached", "bestmove b2-e5"] {
        assert_has(&over, part);
    }
}

#[test]
fn the_usual_limit_does_not_cut_a_longer_one_short() {
    let late = format!("{RACE} quiet=150");
    assert_has(&engine(solved(), "", &[], &late), "bestmove draw");
    for flags in ["--move-limit 200", "--move-limit 0", "--move-limit 4000000000"] {
        assert_has(&engine(solved(), flags, &[], &late), "bestmove b2-e5");
        let play = feed(program(&format!("play five {flags}")).arg(&late), "");
        assert_has(&play.out, "White to move>");
    }
    assert_has(&fails(&mut program("play five --move-limit soon")), "a number of plies");
}

#[test]
fn play_takes_the_limit_for_a_rule_if_the_game_is_solved_with_it() {
    let (position, plies) = deep_win();
    let play = |db| {
        let folder = tempfile::tempdir().unwrap();
        let (file, mut play) =
            (folder.path().join("game.pgn"), merels(db, "play five --move-limit 6"));
        let said = feed(play.arg(&position).arg("--save").arg(&file), "hint\n");
        said.out + &fs::read_to_string(file).unwrap()
    };
    for part in ["White in five --move-limit 6,", "it is a draw", "[Rules \"five --move-limit 6\"]"]
    {
        assert_has(&play(&LIMITED), part);
    }
    for part in ["White in five,", &format!("wins in {plies}"), "[Variant \"Five Men's Morris\"]"] {
        assert_has(&play(solved()), part);
    }
}
