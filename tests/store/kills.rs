//! A run that is killed at any moment, and run again, ends as if nothing had happened.
//!
//! `MERELS_KILLS` sets the number of kills for each command.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Instant, SystemTime};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{merels, succeeds};
use crate::files::Files;

#[test]
fn solve_survives_kills() {
    survives_kills(1, |folder| merels(folder, "solve five"));
}

#[test]
fn solve_survives_kills_while_it_deletes_tables() {
    survives_kills(2, |folder| merels(folder, "solve five --men 6,4 --keep opening"));
}

#[test]
fn a_quick_solve_survives_kills() {
    survives_kills(4, |folder| merels(folder, "solve five --men 5,4 --quick --keep opening"));
}

#[test]
fn pack_survives_kills() {
    survives_kills(3, |folder| {
        let mut pack = merels(crate::common::solved(), "pack five --results-only --out");
        pack.arg(folder);
        pack
    });
}

/// Kills `command`, which fills the given folder, and starts it again until it gets to its end.
fn survives_kills(seed: u64, command: impl Fn(&Path) -> Command) {
    let undisturbed = tempfile::tempdir().unwrap();
    let started = Instant::now();
    succeeds(&mut command(undisturbed.path()));
    let (mut duration, expected) = (started.elapsed(), Files::of(undisturbed.path()));

    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut kills, wanted) = (0, crate::trials("MERELS_KILLS", 4));
    while kills < wanted {
        let folder = tempfile::tempdir().unwrap();
        let (folder, kills_before) = (folder.path(), kills);
        let mut finished = BTreeMap::new();
        loop {
            let mut child = command(folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            let child = child.as_mut().unwrap();
            if kills < wanted {
                std::thread::sleep(duration.mul_f64(random.random_range(0.0..0.7)));
                kill(child, random.random_bool(0.3));
            }
            let status = child.wait().unwrap();
            let now = finished_tables(folder, &expected);
            let redone = finished.iter().filter(|&(name, time)| now.get(name) != Some(time));
            // Of a unit's two tables, the first may have been finished already.
            assert!(redone.count() <= 1, "finished work was done again");
            finished = now;
            if status.success() {
                break;
            }
            assert!(kills < wanted && (cfg!(windows) || status.code().is_none()), "{status}");
            kills += 1;
        }
        Files::of(folder).assert_same(&expected);
        if kills == kills_before {
            duration /= 2;
        }
    }
}

/// Ends `child` without warning, or as Ctrl-C does.
fn kill(child: &mut Child, by_interrupt: bool) {
    if by_interrupt && cfg!(unix) {
        succeeds(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())));
    } else {
        child.kill().unwrap();
    }
}

/// When each table that has its final bytes was written. All others must be waiting for deletion.
fn finished_tables(folder: &Path, expected: &Files) -> BTreeMap<String, SystemTime> {
    let mut finished = BTreeMap::new();
    for (name, bytes) in Files::of(folder).tables().0 {
        if bytes == expected.0[&name] {
            let written = folder.join(&name).metadata().unwrap().modified().unwrap();
            finished.insert(name, written);
        } else {
            assert_eq!(expected.0[&name].len(), crate::damage::HEADER, "{name} is wrong");
        }
    }
    finished
}

#[test]
fn what_killed_runs_left_is_cleared_away_and_nothing_else() {
    let mut files = Files::solved("");
    for name in ["five.json", "five.json.partial", "small/notes.partial", "own/a.json.partial"] {
        files.0.insert(name.to_owned(), b"not ours".to_vec());
    }
    let expected = files.clone();
    for name in ["diagonal/3-3-0-0.mrl.partial", "games/six.json.partial"] {
        files.0.insert(name.to_owned(), b"half".to_vec());
    }
    let db = files.copy();
    assert!(crate::solve(db.path(), "five").is_empty());
    Files::of(db.path()).assert_same(&expected);
}

/// What survives a loss of power is what was synced, so the order of the calls is the promise.
#[test]
#[ignore = "needs strace"]
fn each_file_is_synced_before_it_gets_its_name_and_its_folder_after() {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().canonicalize().unwrap();
    let (db, log) = (root.join("db"), root.join("calls"));
    let mut strace = Command::new("strace");
    strace.args(["-f", "-y", "-qq", "-e", "trace=fsync,/^rename", "-o"]).arg(&log);
    strace.args([crate::common::MERELS, "solve", "five", "--men", "4", "--db"]).arg(&db);
    succeeds(&mut strace);

    let log = std::fs::read_to_string(log).unwrap();
    let calls: Vec<_> = log.lines().collect();
    let files = Files::of(&db);
    assert!(files.0.len() > 10);
    for path in files.0.keys().filter(|name| *name != "lock").map(|name| db.join(name)) {
        let (file, folder) = (path.display(), path.parent().unwrap().display());
        let renamed = calls.iter().position(|call| call.contains(&format!("\"{file}\""))).unwrap();
        assert!(calls[renamed - 1].contains(&format!("<{file}.partial>")), "{file}");
        assert!(calls[renamed + 1].contains(&format!("<{folder}>")), "{file}");
    }
}

#[test]
#[ignore = "needs strace"]
fn each_file_is_synced_though_its_folder_cannot_be() {
    let scratch = tempfile::tempdir().unwrap();
    let root = scratch.path().canonicalize().unwrap();
    let solve_with = |error: &str| {
        let (db, mut strace) = (root.join(error), Command::new("strace"));
        strace.args(["-f", "-qq", "-e", "trace=fsync", "-e"]);
        strace.arg(format!("inject=fsync:error={error}")).arg("-o").arg(root.join("calls"));
        for folder in [db.clone(), db.join("games"), db.join("small")] {
            strace.arg("-P").arg(folder);
        }
        strace.args([crate::common::MERELS, "solve", "five", "--men", "3", "--db"]).arg(db);
        strace
    };
    for refusal in ["EINVAL", "EOPNOTSUPP", "ENOSYS"] {
        succeeds(&mut solve_with(refusal));
        assert!(std::fs::read_to_string(root.join("calls")).unwrap().contains("INJECTED"));
        succeeds(&mut merels(&root.join(refusal), "verify five --men 3"));
    }
    assert!(crate::common::fails(&mut solve_with("EIO")).contains("Input/output error"));
}
