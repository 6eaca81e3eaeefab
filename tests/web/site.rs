//! The files that `merels site` writes. `scripts/check-page` tries them in a browser.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{fails, merels, succeeds};

/// Quick tables of a small game, and a file that passes for the module.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = Home(tempfile::tempdir().unwrap());
        fs::write(home.path("merels.wasm"), b"\0asm merels_answer_1").unwrap();
        succeeds(&mut merels(&home.path("db"), "solve six --men 4 --quick"));
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn site(&self, words: &str) -> Command {
        let mut command = merels(Path::new("db"), &format!("site --out out {words}"));
        command.current_dir(&self.0).env("MERELS_WASM", "merels.wasm");
        command
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn listing(&self) -> Value {
        let app = self.names("out").into_iter().find(|name| name.starts_with("app-")).unwrap();
        serde_json::from_slice(&fs::read(self.path("out").join(app).join("site.json")).unwrap())
            .unwrap()
    }
}

#[test]
fn the_parts_make_up_the_pocket_file_which_is_packed_if_need_be() {
    let home = Home::new();
    succeeds(&mut home.site("six --men 4 --split 4kB"));
    let listing = home.listing();
    let read =
        |part: &Value| fs::read(home.path("out").join(part["url"].as_str().unwrap())).unwrap();
    let parts = Vec::from_iter(listing["volumes"][0]["parts"].as_array().unwrap().iter().map(read));
    assert!(parts.len() > 1 && parts.iter().all(|part| part.len() <= 4000));
    assert_eq!(parts.concat(), fs::read(home.path("db/six-men-4.pocket")).unwrap());

    succeeds(&mut home.site("six --men 4 --split 4001B"));
    let first = |listing: &Value| listing["volumes"][0]["parts"][0]["url"].clone();
    assert_ne!(first(&listing), first(&home.listing()), "other bytes take another name");

    let games = listing["games"]["games"].as_array().unwrap();
    let playable =
        Vec::from_iter(games.iter().filter(|game| !game["start"].is_null()).map(|it| &it["game"]));
    assert_eq!(playable, ["six --men 4"]);
    assert!(
        !listing.to_string().contains("--db"),
        "a site tells nothing of the machine that made it"
    );
}

#[test]
fn a_new_site_replaces_the_old_one_and_nothing_else() {
    let home = Home::new();
    succeeds(&mut home.site("six --men 4"));
    let others = ["out/CNAME", "out/games/mine.pocket", "out/app-backup/site.json"];
    fs::create_dir(home.path("out/app-backup")).unwrap();
    others.iter().for_each(|name| fs::write(home.path(name), r#"{"volumes": []}"#).unwrap());
    succeeds(home.site("--tables").arg("six --men 4"));
    assert!(others.iter().all(|name| home.path(name).exists()));
    assert_eq!(home.names("out").iter().filter(|name| name.starts_with("app-")).count(), 2);
    assert!(matches!(&home.names("out/games")[..], [_, tables] if tables.ends_with(".tables")));

    fs::write(home.path("out/index.html"), "My club").unwrap();
    assert!(fails(&mut home.site("")).contains("index.html is not from `merels site`"));
    assert_eq!(fs::read(home.path("out/index.html")).unwrap(), b"My club");
}

#[test]
fn what_is_lacking_or_damaged_is_named_before_anything_is_written() {
    let home = Home::new();
    succeeds(&mut merels(&home.path("db"), "solve five --max-men 3"));
    let table = home.path("db/small/3-3-0-0.mrl");
    let mut bytes = fs::read(&table).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(table, bytes).unwrap();
    for (words, cause) in [
        ("", "name a game"),
        ("nine", "merels solve nine"),
        ("--tables nine", "merels solve nine"),
        ("--tables five", "fails its checksum"),
        ("six --men 4 --split 25", "at least 4kB"),
        ("six --men 4 --module none.wasm", "scripts/build-wasm.sh"),
        ("six --men 4 --module db/lock", "is not the WebAssembly module"),
    ] {
        let message = fails(&mut home.site(words));
        assert!(message.contains(cause), "{words}: {message}");
        assert!(!home.path("out").exists());
    }
}

#[test]
fn a_file_of_endgames_does_not_pass_for_the_game_that_is_named() {
    let home = Home::new();
    succeeds(&mut merels(&home.path("db"), "solve five --max-men 3 --quick"));
    succeeds(merels(&home.path("db"), "pack five --max-men 3 --pocket --out").arg(home.path("db")));
    assert!(fails(&mut home.site("five")).contains("merels solve five"));
    succeeds(&mut home.site(""));
    assert_eq!(home.listing()["volumes"][0]["game"], "five");
}
