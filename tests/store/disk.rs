//! A disk that is full, and a folder that may not be written to.

use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::common::{MERELS, fails, succeeds};
use crate::files::Files;

/// Checks that a run which failed left only whole tables, and that the next one does just the rest.
fn resumes(db: &Path) {
    let (left, expected) = (Files::of(db), Files::solved("small/"));
    assert!(left.0.keys().all(|name| !name.ends_with(".partial")));
    let left = left.tables();
    assert!(!left.0.is_empty() && left.not_in(&expected).is_empty());
    assert!(crate::solve(db, "five").len() <= expected.0.len() - left.0.len() + 1);
    Files::of(db).tables().assert_same(&expected);
}

#[test]
fn a_write_that_fails_is_a_clear_error_and_can_be_resumed() {
    let db = tempfile::tempdir().unwrap();
    // With the signal ignored, a write beyond the limit fails as it would on a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" solve five --db "$1""#;
    let message = fails(Command::new("sh").args(["-c", script, MERELS]).arg(db.path()));
    let expected = format!("cannot write {}/small/", db.path().display());
    assert!(message.contains(&expected) && message.contains("File too large"), "{message}");
    resumes(db.path());
}

#[test]
#[ignore = "needs Linux, and the right to mount a small disk in a namespace of its own"]
fn a_small_disk_is_refused_at_once_and_a_full_one_is_a_clear_error() {
    let [disk, saved] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let on_small_disk = |flags: &str| {
        let script = r#"mount -t tmpfs -o size=100k tmpfs "$1" || exit 9
            "$0" solve five --db "$1" $3; status=$?; cp -R "$1"/. "$2"; exit $status"#;
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script, MERELS]);
        fails(unshare.arg(disk.path()).arg(saved.path()).arg(flags))
    };
    let message = on_small_disk("");
    assert!(message.contains("has 102.4 kB free; `--keep opening` needs less"), "{message}");
    assert!(Files::of(saved.path()).tables().0.is_empty());

    let message = on_small_disk("--no-disk-check");
    assert!(message.contains("cannot write") && message.contains("No space left"), "{message}");
    resumes(saved.path());
}

#[test]
#[ignore = "needs Linux, and the right to mount a small disk in a namespace of its own"]
fn room_can_be_freed_on_a_disk_that_has_none() {
    let held = crate::managing::five();
    crate::solve(held.path(), "five --max-men 5");
    let opening = Files::of(held.path()).copy();
    crate::solve(opening.path(), "five --keep opening");
    for (before, line) in [
        (&held, "remove five"),
        (&opening, "remove five --max-men 5"),
        (&crate::managing::five(), "solve five --keep opening"),
    ] {
        let mut before = Files::of(before.path());
        let roomy = before.copy();
        succeeds(&mut crate::common::merels(roomy.path(), line));
        // Without its file, even the lock needs room. Only `remove` can do without.
        let is_removal = line.starts_with("remove");
        before.0.retain(|name, _| name != "lock" || !is_removal);

        let script = r#"mount -t tmpfs -o size=4m,nr_inodes=200 tmpfs "$1" || exit 9
            cp -R "$2"/. "$1"; cat /dev/zero > "$1"/filler
            i=0; while [ "$5" = true ] && touch "$1"/filler$i; do i=$((i + 1)); done
            "$0" $4 --db "$1" && rm "$1"/filler* && cp -R "$1"/. "$3""#;
        let [disk, after] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (before, mut unshare) = (before.copy(), Command::new("unshare"));
        unshare.args(["--map-root-user", "--mount", "sh", "-c", script, MERELS]);
        unshare.args([disk.path(), before.path(), after.path()]);
        succeeds(unshare.args([line, &is_removal.to_string()]));
        let [mut after, mut expected] = [after, roomy].map(|folder| Files::of(folder.path()));
        after.0.remove("lock");
        expected.0.remove("lock");
        after.assert_same(&expected);
    }
}

#[test]
fn a_read_only_folder_can_be_read_and_refuses_writers() {
    let mut files = Files::solved("");
    files.0.remove("small/0-0-5-5.mrl").unwrap();
    let (db, bin) = (files.copy(), tempfile::tempdir().unwrap());
    let chmod = |mode, path: &Path| succeeds(Command::new("chmod").args(["-R", mode]).arg(path));
    // Nothing is read-only to root, so root runs a copy of the program as another user.
    succeeds(Command::new("cp").arg(MERELS).arg(bin.path()));
    chmod("a+rX", bin.path());
    let as_user = |line: &str| {
        let mut command = Command::new(bin.path().join("merels"));
        if bin.path().metadata().unwrap().uid() == 0 {
            command.uid(65534).gid(65534);
        }
        command.args(line.split(' ')).arg("--db").arg(db.path());
        command
    };

    chmod("a=rX", db.path());
    for line in ["query nine --men 3", "stats five", "list", "plan five", "remove five --dry-run"] {
        succeeds(&mut as_user(line));
    }
    for line in ["solve five", "solve five --unit small/0-0-5-5", "remove five"] {
        let message = fails(&mut as_user(line));
        let expected = format!("cannot write {}/lock: Permission denied", db.path().display());
        assert!(message.contains(&expected), "{message}");
    }
    chmod("a+w", &db.path().join("lock"));
    let message = fails(&mut as_user("solve five"));
    assert!(message.contains("small/0-0-5-5.mrl: Permission denied"), "{message}");
    Files::of(db.path()).assert_same(&files);

    chmod("u+w", db.path());
    assert_eq!(crate::solve(db.path(), "five"), ["small/0-0-5-5"]);
    Files::of(db.path()).assert_same(&Files::solved(""));
}
