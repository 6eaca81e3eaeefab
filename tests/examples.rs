//! Every command in the help and in the manual's blocks of code, run in a shell.
//!
//! A large game is played with three men, unless the command has a position in it.
#![cfg(unix)]

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use common::{MERELS, merels, run_with_input, succeeds};

const LARGE_GAMES: [&str; 6] = ["six", "nine", "eleven", "twelve", "lasker", "morabaraba"];

/// What the examples take to be there already.
const PREPARATION: &str = r#"
    merels solve five
    merels solve six --men 3
    merels solve eleven --men 3
    merels solve twelve --men 3
    merels solve morabaraba --men 3
    merels solve morabaraba --men 3 --full-board loss
    merels solve nine --max-men 4
    merels solve nine --max-men 4 --move-limit 40
    merels solve nine --men 3
    merels solve nine --men 3 --quick
    merels solve nine --men 3 --max-men 5
    merels solve nine --men 3 --no-flying
    merels solve twelve --men 3 --full-board loss
    merels manifest export nine --men 3
    merels manifest export twelve --men 3 --full-board loss
    mkdir -p .local/share/bash-completion/completions .config/fish/completions .zfunc
    echo "1. d6 f4 2. d2 b4" | tee game.pgn > games.pgn
    mkdir club lessons && cp game.pgn club
    printf '[White "Ann"]\n[Position "a5,c5,d2,d4,e1 b4,c2,c4 0 0 w"]\n1. a5-a3' > lessons/first.pgn
    echo "a7,d7 d6,f4 1 1 w" > positions.txt
    printf '\0asm merels_answer_1' > merels.wasm
    printf 'Name;FEN\nStart;- - 3 3 w\n' > puzzles.csv
"#;

/// What a test cannot have, and what it takes instead.
const STAND_INS: [(&str, &str); 6] = [
    ("nine.pocket", "nine-men-3.pocket"),
    (" --men 7", ""),
    (" --port 9000", ""),
    (" --malom path/to/malom", ""),
    ("/data/mill", "databases"),
    ("0.0.0.0", "127.0.0.1"),
];

#[test]
fn every_example_works() {
    let home = tempfile::tempdir().unwrap();
    succeeds(&mut shell(home.path(), PREPARATION));
    let mut examples = [in_help(""), in_manual()].concat();
    examples.sort_by_key(|line| (line.contains("merels remove"), line.contains("--db")));
    assert!(examples.len() > 70, "{examples:?}");

    let (mut done, mut unserved) = (Vec::new(), Vec::new());
    for line in examples.iter().map(|example| for_small_game(example)) {
        if done.contains(&line) {
            continue;
        } else if line.starts_with("merels serve") {
            assert_serves(home.path(), &line);
        } else {
            let output = run_with_input(&mut shell(home.path(), &line), b"");
            let errors = String::from_utf8_lossy(&output.stderr);
            if !output.status.success() {
                assert!(has_position(&line) && errors.contains("is missing"), "{line}: {errors}");
                unserved.push(line.clone());
            }
        }
        done.push(line);
    }
    assert!(unserved.len() <= 2, "these need large tables: {unserved:?}");
}

/// The examples of `command`, and of those below it.
fn in_help(command: &str) -> Vec<String> {
    let help = succeeds(&mut merels(Path::new("."), &format!("{command} --help")));
    let section = |title: &'static str| {
        let lines = help.lines().skip_while(move |line| !line.starts_with(title)).skip(1);
        lines.take_while(|line| !line.is_empty())
    };
    // A longer indent goes on with the line before.
    let below = section("Commands:").filter(|line| !line.starts_with("   "));
    let below = below.filter_map(|line| line.split_whitespace().next()).filter(|&it| it != "help");
    let own = section("Example").map(|line| line.trim().to_owned());
    own.chain(below.flat_map(|name| in_help(&format!("{command} {name}")))).collect()
}

fn in_manual() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = Vec::from_iter(fs::read_dir(root.join("docs")).unwrap().flatten());
    pages.sort_by_key(fs::DirEntry::path);
    let pages = pages.iter().map(fs::DirEntry::path).chain([root.join("README.md")]);
    let mut examples = Vec::new();
    for page in pages.filter(|path| path.extension() == Some("md".as_ref())) {
        let text = fs::read_to_string(page).unwrap();
        let lines = text.split("```").skip(1).step_by(2).flat_map(str::lines);
        let commands = lines.map(|line| line.trim_start_matches("$ "));
        let is_ours = |line: &&str| line.starts_with("merels ") && !line.starts_with("merels =");
        // What follows is a comment, or another program.
        let own_part = |line: &str| line.split(['#', '|']).next().unwrap().trim().to_owned();
        examples.extend(commands.filter(is_ours).map(own_part));
    }
    examples
}

fn has_position(line: &str) -> bool {
    [" w\"", " b\"", " b quiet=", " w p p "].iter().any(|part| line.contains(part))
}

fn for_small_game(example: &str) -> String {
    let line = STAND_INS.iter().fold(example.to_owned(), |line, (from, to)| line.replace(from, to));
    if has_position(&line) {
        return line;
    }
    let small = |word: &str| match LARGE_GAMES.contains(&word) {
        true => format!("{word} --men 3"),
        false => word.to_owned(),
    };
    Vec::from_iter(line.split(' ').map(small)).join(" ")
}

fn shell(home: &Path, script: &str) -> Command {
    let programs = Path::new(MERELS).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(home).env("HOME", home).env("PATH", path);
    shell.env_remove("MERELS_DB").env("MERELS_WASM", "merels.wasm");
    shell
}

fn assert_serves(home: &Path, line: &str) {
    let mut command = shell(home, &format!("exec {line} --port 0"));
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(address.is_some_and(|it| it.unwrap().starts_with("http://127.0.0.1:")), "{line}");
}
