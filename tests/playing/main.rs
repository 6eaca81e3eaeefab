//! The commands that players use, run as real processes.

#[path = "../common/mod.rs"]
mod common;

mod batch;
mod coaching;
mod engine;
mod limits;
mod morabaraba;
mod no_depths;
mod play;
mod puzzles;
mod query;
mod review;
mod rules;
mod sanmill;
mod shell;
mod traps;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use common::{merels, run_with_input, solved, succeeds};

/// In `five`, White wins by b2-e5, and loses to d4-e1 after most other turns.
const RACE: &str = "a5,b2,c5 a1,c1,d4 0 0 w";

/// The program with the shared tables.
fn program(line: &str) -> Command {
    merels(solved(), line)
}

#[track_caller]
fn json(command: &mut Command) -> Value {
    serde_json::from_str(&succeeds(command.arg("--json"))).unwrap()
}

/// All that a finished process has to say.
#[derive(Debug, PartialEq)]
struct Said {
    succeeded: bool,
    out: String,
    errors: String,
}

/// Runs `command` on `input`. It may fail, but not panic.
#[track_caller]
fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Said {
    let output = run_with_input(command, input.as_ref());
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {errors}");
    Said { succeeded: output.status.success(), out, errors }
}

impl Said {
    /// The lines of the output as JSON.
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// A process whose input stays open, so that it has to answer each line as it comes.
struct Conversation {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Conversation {
    fn start(command: &mut Command) -> Conversation {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Conversation { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn say(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(self.out.read_line(&mut line).unwrap(), 0, "the process has ended");
        line.trim_end().to_owned()
    }

    /// Closes the input, and says whether the process then succeeds.
    fn finish(mut self) -> bool {
        self.child.wait().unwrap().success()
    }
}

/// The position of `five` with the deepest win for White among some random ones, and its depth.
fn deep_win() -> (String, u64) {
    let mut points: Vec<_> = "a1 a3 a5 b2 b3 b4 c1 c2 c4 c5 d2 d3 d4 e1 e3 e5".split(' ').collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let positions = [(); 2_000].map(|()| {
        points.shuffle(&mut random);
        format!("{} {} 1 0 w", points[..4].join(","), points[4..9].join(","))
    });
    let values = feed(&mut program("query five --batch"), positions.join("\n")).objects();
    let wins = positions.into_iter().zip(values).filter(|(_, value)| value["result"] == "win");
    let depths = wins.map(|(position, value)| (position, value["plies"].as_u64().unwrap()));
    depths.max_by_key(|&(_, plies)| plies).filter(|&(_, plies)| plies > 15).unwrap()
}
