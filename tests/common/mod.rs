//! Running the real program, for the tests in the folder above.
#![allow(dead_code, reason = "each test program uses its own part of this module")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

/// The program, or a script that runs it in an emulator.
pub const MERELS: &str = match option_env!("MERELS_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_merels"),
};

/// The program, set to use the folder `db`, with the words of `line` as its arguments.
pub fn merels(db: &Path, line: &str) -> Command {
    let mut command = Command::new(MERELS);
    command.env("MERELS_DB", db).args(line.split_whitespace());
    command
}

/// Runs `command` to its end with `input` on its standard input.
pub fn run_with_input(command: &mut Command, input: &[u8]) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may rightly stop before it has read everything.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    })
}

/// The standard output of `command`, which must succeed.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let output = run_with_input(command, b"");
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of `command`, which must fail without a panic.
#[track_caller]
pub fn fails(command: &mut Command) -> String {
    let output = run_with_input(command, b"");
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(
        matches!(output.status.code(), Some(1 | 2)),
        "{command:?}: {}: {message}",
        output.status
    );
    message
}

/// A folder with `five` and `nine --men 3` solved by this build. Tests share it, and only read it.
pub fn solved() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| solved_once(&["five", "nine --men 3"]))
}

/// A folder with `games`, which this build solves once for all test programs. They only read it.
pub fn solved_once(games: &[&str]) -> PathBuf {
    let db = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("solved-{}", games.join("+").replace(' ', "")));
    let lock = fs::File::create(db.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    let build = Path::new(env!("CARGO_BIN_EXE_merels")).metadata().unwrap().modified().unwrap();
    let (build, stamp) = (format!("{build:?}"), db.with_extension("stamp"));
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&build) {
        drop(fs::remove_dir_all(&db));
        for game in games {
            succeeds(&mut merels(&db, &format!("solve {game}")));
        }
        fs::write(stamp, build).unwrap();
    }
    db
}

/// Adds the files of the folder `from` to the folder `to`.
pub fn copy_into(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_into(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
