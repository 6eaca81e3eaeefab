//! Several processes on one folder.

use std::collections::HashSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Stdio};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::common::{fails, merels, solved, succeeds};
use crate::files::Files;
use crate::{answers, json, positions, solve};

fn start(db: &Path, line: &str) -> Child {
    merels(db, line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_writer_waits_for_the_lock_and_says_so_while_readers_go_on() {
    for line in ["solve five", "solve five --unit small/0-0-5-5", "remove five"] {
        let mut files = Files::solved("");
        files.0.remove("small/0-0-5-5.mrl").unwrap();
        let db = files.copy();
        let lock = File::create(db.path().join("lock")).unwrap();
        lock.lock().unwrap();

        let mut writer = merels(db.path(), line);
        let mut writer = writer.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut progress, mut said) =
            (BufReader::new(writer.stderr.take().unwrap()), String::new());
        progress.read_line(&mut said).unwrap();
        assert!(said.starts_with("Waiting for another merels"), "{said}");
        for reader in ["query nine --men 3", "list", "plan five", "stats five"] {
            succeeds(&mut merels(db.path(), reader));
        }
        Files::of(db.path()).tables().assert_same(&files.clone().tables());

        drop(lock);
        progress.read_to_string(&mut said).unwrap();
        assert!(writer.wait().unwrap().success(), "{said}");
        assert_eq!(db.path().join("small/0-0-5-5.mrl").exists(), line.starts_with("solve"));
    }
}

#[test]
fn a_repair_that_had_to_wait_goes_by_what_the_folder_holds_by_then() {
    for (meanwhile, line) in
        [("solve five", "solve --repair"), ("remove five", "solve five --repair")]
    {
        let [db, other] = [(); 2].map(|()| Files::solved("small/").copy());
        solve(db.path(), "five --keep opening");
        succeeds(&mut merels(other.path(), meanwhile));
        let lock = File::create(db.path().join("lock")).unwrap();
        lock.lock().unwrap();
        let mut repair = merels(db.path(), line).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(repair.stderr.take().unwrap()).lines();
        assert!(said.next().unwrap().unwrap().starts_with("Waiting"));

        // As the holder of the lock, do here what that command did in the other folder.
        for subfolder in ["small", "games"].map(|name| [&db, &other].map(|it| it.path().join(name)))
        {
            let [ours, theirs] = subfolder;
            std::fs::remove_dir_all(&ours).unwrap();
            if theirs.exists() {
                std::fs::rename(theirs, ours).unwrap();
            }
        }
        let expected = Files::of(db.path());
        drop(lock);
        assert!(said.last().unwrap().unwrap().starts_with("Nothing is left to solve"));
        assert!(repair.wait().unwrap().success());
        Files::of(db.path()).assert_same(&expected);
    }
}

#[test]
fn racing_solves_give_the_same_bytes_and_queries_meanwhile_are_right_or_say_missing() {
    let expected = Files::solved("small/");
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let asked: String = expected.0.keys().map(|name| positions(name, 3, &mut random)).collect();
    let right = answers(solved(), "five", &asked);

    let db = tempfile::tempdir().unwrap();
    let lines = ["five --threads 1", "five --max-men 4", "five --threads 3"];
    let mut writers = lines.map(|line| start(db.path(), &format!("solve {line}")));
    while writers.iter_mut().any(|writer| writer.try_wait().unwrap().is_none()) {
        for (answer, right) in answers(db.path(), "five", &asked).iter().zip(&right) {
            let missing = answer["error"].as_str().is_some_and(|e| e.contains("is missing"));
            assert!(missing || answer == right, "{answer}");
        }
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
    assert!(writers.iter_mut().all(|writer| writer.wait().unwrap().success()));
    Files::of(db.path()).tables().assert_same(&expected);
}

#[test]
fn the_units_of_a_plan_each_run_twice_at_once_give_the_same_bytes_as_one_solve() {
    const GAME: &str = "five --men 4,3 --lasker --double-mill each";
    let [db, whole] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let names = |list: &Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap() };
    let mut waiting = json(db.path(), &format!("plan {GAME}"))["units"].as_array().unwrap().clone();
    let mut present = HashSet::new();
    while !waiting.is_empty() {
        let is_ready =
            |unit: &mut Value| names(&unit["inputs"]).iter().all(|t| present.contains(t));
        let ready: Vec<_> = waiting.extract_if(.., is_ready).collect();
        assert!(!ready.is_empty());
        let job = |unit: &Value| {
            let (name, memory) = (unit["name"].as_str().unwrap(), &unit["memory_bytes"]);
            start(db.path(), &format!("solve {GAME} --unit {name} --memory {memory}"))
        };
        let jobs: Vec<_> = ready.iter().chain(&ready).map(job).collect();
        assert!(jobs.into_iter().all(|mut job| job.wait().unwrap().success()));
        present.extend(ready.iter().flat_map(|unit| names(&unit["outputs"])));
        assert_eq!(present, Files::of(db.path()).tables().0.into_keys().collect());
    }
    solve(whole.path(), GAME);
    Files::of(db.path()).assert_same(&Files::of(whole.path()));
}

#[test]
fn a_unit_needs_its_inputs_and_is_solved_once() {
    let db = tempfile::tempdir().unwrap();
    let refusal = |unit| fails(&mut merels(db.path(), &format!("solve five --unit {unit}")));
    assert!(refusal("small/4-3-0-0").contains("table small/3-3-0-0 is missing"));
    assert!(refusal("small/6-6-0-0").contains("five has no table \"small/6-6-0-0\""));
    assert_eq!(solve(db.path(), "five --unit small/3-3-0-0"), ["small/3-3-0-0"]);
    assert_eq!(solve(db.path(), "five --unit small/4-3-0-0"), ["small/3-4-0-0", "small/4-3-0-0"]);
    assert!(solve(db.path(), "five --unit small/3-4-0-0").is_empty());
}

#[test]
fn a_solve_goes_on_when_nobody_reads_its_progress() {
    let (db, (reader, writer)) = (tempfile::tempdir().unwrap(), std::io::pipe().unwrap());
    drop(reader);
    assert!(merels(db.path(), "solve five --men 3").stderr(writer).status().unwrap().success());
    succeeds(&mut merels(db.path(), "query five --men 3"));
}
