//! What a solve will cost, and refusing what does not fit.

use serde_json::Value;

use crate::common::{fails, merels, solved, succeeds};
use crate::files::Files;
use crate::{json, solve};

#[test]
fn plan_tells_the_whole_cost_and_what_is_left_of_it() {
    let plan = json(solved(), "plan nine");
    assert_eq!(plan["whole"]["tables"], 498);
    assert_eq!(plan["whole"]["positions"], 26_761_334_939_u64);
    let units = plan["units"].as_array().unwrap();
    let done: Vec<_> = units.iter().filter(|unit| unit["solved"] == true).collect();
    assert!(done.iter().any(|unit| unit["name"] == "standard/3-3-0-0"));
    assert_eq!(plan["remaining"]["tables"], 498 - done.len());
    let largest = units.iter().map(|unit| unit["memory_bytes"].as_u64().unwrap()).max();
    assert_eq!(plan["whole"]["memory_bytes"].as_u64(), largest);
    assert!(plan["available"]["memory_bytes"].as_u64().unwrap() > 0);

    assert!(succeeds(&mut merels(solved(), "plan five")).contains("Nothing is left to solve"));
    assert_eq!(json(solved(), "plan nine --memory 100MB")["fits"], false);
    assert!(succeeds(&mut merels(solved(), "plan nine --memory 100MB")).contains("does not fit"));
}

#[test]
fn too_little_memory_is_refused_at_once_with_a_figure_that_is_enough() {
    let db = tempfile::tempdir().unwrap();
    let refusal =
        |memory: &str| fails(merels(db.path(), "solve five --men 4 --memory").arg(memory));
    assert!(refusal("lots").contains("expected a size such as 4GB"));
    let message = refusal("1MiB");
    let least: u64 =
        message.split(' ').skip_while(|&w| w != "needs").nth(1).unwrap().parse().unwrap();
    assert!(refusal(&format!("{}MB", least - 1)).contains(&format!("needs {least} MB")));
    assert_eq!(Files::of(db.path()).0.into_keys().collect::<Vec<_>>(), ["lock"]);
    assert!(!solve(db.path(), &format!("five --men 4 --memory {least}MB")).is_empty());
}

/// `MERELS_MEMORY_GAME` names a larger game to try.
#[test]
#[cfg(target_os = "linux")]
fn the_least_memory_is_kept() {
    let game = std::env::var("MERELS_MEMORY_GAME").unwrap_or("nine --men 4,3".to_owned());
    let db = tempfile::tempdir().unwrap();
    let least = json(db.path(), &format!("plan {game}"))["whole"]["memory_bytes"].as_u64().unwrap();
    let mut solver = merels(db.path(), &format!("solve {game} --memory {least}"));
    let mut solver = solver.stderr(std::process::Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while solver.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", solver.id())).unwrap();
        if let Some(kib) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            peak = 1024 * kib.trim_end_matches("kB").trim().parse::<u64>().unwrap();
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(solver.wait().unwrap().success());
    assert!((1..=least).contains(&peak), "{peak} bytes of {least}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_ulimit_is_refused_at_once_with_a_figure_that_is_enough() {
    for (option, kib) in [("-v", 300_000), ("-d", 100_000)] {
        let db = tempfile::tempdir().unwrap();
        let limited = |kib: u64| {
            let line = "solve nine --max-men 4 --threads 2 --memory 8GB";
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", &format!(r#"ulimit {option} {kib}; exec "$0" {line}"#)]);
            shell.arg(crate::common::MERELS).env("MERELS_DB", db.path());
            shell
        };
        let message = fails(&mut limited(kib));
        assert!(message.contains(&format!("what `ulimit {option} {kib}` leaves")), "{message}");
        assert!(Files::of(db.path()).tables().0.is_empty());
        let enough = message.rsplit(['`', ' ']).find_map(|word| word.parse().ok()).unwrap();
        succeeds(&mut limited(enough));
    }
}

#[test]
fn threads_are_limited_by_the_cores_but_a_plan_may_be_for_another_machine() {
    let db = tempfile::tempdir().unwrap();
    let timings = db.path().join("timings.jsonl");
    let mut solve = merels(db.path(), "solve five --max-men 3 --threads 100000 --timings");
    let said = String::from_utf8(solve.arg(&timings).output().unwrap().stderr).unwrap();
    let most = 8 * std::thread::available_parallelism().unwrap().get();
    assert!(said.contains(&format!("Using {most} threads and not 100000")), "{said}");
    let timing: Value = serde_json::from_slice(&std::fs::read(timings).unwrap()).unwrap();
    assert_eq!(timing["threads"], most);

    assert_eq!(json(db.path(), "plan nine --threads 1000")["available"]["threads"], 1000);
    succeeds(&mut merels(db.path(), &format!("plan nine --threads {}", usize::MAX)));
}

#[test]
fn timings_have_a_line_for_each_unit_over_several_runs() {
    let db = tempfile::tempdir().unwrap();
    let file = db.path().join("timings.jsonl");
    for line in ["solve five --men 4 --max-men 3", "solve five --men 4"] {
        succeeds(merels(db.path(), line).arg("--timings").arg(&file));
    }
    let lines = std::fs::read_to_string(file).unwrap();
    let timings: Vec<Value> = lines.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
    let plan = json(db.path(), "plan five --men 4");
    let planned = plan["units"].as_array().unwrap().iter().map(|unit| &unit["name"]);
    assert!(timings.iter().map(|timing| &timing["unit"]).eq(planned));
    assert!(timings.iter().all(|timing| timing["seconds"].is_f64()));
}
