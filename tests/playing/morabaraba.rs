//! The return ban and the endgame limit, wherever positions and records are read and written.

use crate::common::{fails, merels, succeeds};
use crate::limits::LIMITED;
use crate::{RACE, assert_has, feed, json};

const SMALL: &str = "five --return-ban --endgame-limit 10";
/// White's man on c5 can go between two mills.
const DOUBLE_MILL: &str = "a5,b4,c5,d4,e5 a1,b2,d2,e1,e3 0 0 w";
const BANNED: &str = "a5,b4,c4,d4,e5 a3,b2,d2,e1 0 0 w quiet=1 ban=c4-c5";
const TO_THE_BAN: &str = "c5-c4xe3 a1-a3";

fn small(command: &str) -> std::process::Command {
    merels(&LIMITED, &format!("{command} {SMALL}"))
}

#[test]
fn a_position_is_written_and_shown_with_its_ban_and_its_count() {
    let query = json(small("query").args([DOUBLE_MILL, "--moves", TO_THE_BAN]));
    assert_eq!(query["position"], BANNED.replace(" quiet=1", ""));
    assert_eq!(json(small("query").args(BANNED.split(' '))), query);
    assert!(!query["moves"].to_string().contains("c4-c5"));

    let late = format!("{RACE} quiet=4");
    for command in ["query", "diagram", "play"] {
        assert_has(&succeeds(small(command).arg(BANNED)), "White may not go back by c4-c5");
        assert_has(&succeeds(small(command).arg(&late)), "4 of 10 quiet plies");
    }
    assert_has(&succeeds(small("diagram").arg(BANNED)), "0 0 w ban=c4-c5</title>");
    assert_has(&feed(&mut small("engine"), format!("position fen {late}\nd\n")).out, &late);
    let refusal = fails(small("query").args([BANNED, "--moves", "c4-c5"]));
    assert_has(&refusal, "the man on c4 has just left the mill on c5");
}

#[test]
fn a_batch_tells_the_same_men_apart_by_their_past() {
    let men = "a5,b4,c4,d4,e5 a3,b3,d3,e3 0 0 w";
    let positions =
        [men.to_owned(), format!("{men} ban=c4-c5"), RACE.to_owned(), format!("{RACE} quiet=10")];
    let lines = feed(&mut small("query --batch"), positions.join("\n")).objects();
    let results: Vec<_> = lines.iter().map(|line| &line["result"]).collect();
    assert_eq!(results, ["draw", "loss", "win", "draw"]);
    let sheet = format!("id;position\n{}", positions.map(|it| format!("7;{it}\n")).concat());
    assert_eq!(feed(&mut small("query --batch"), sheet).objects(), lines);
}

#[test]
fn a_review_takes_the_ban_and_the_count_from_the_moves() {
    let review = feed(&mut small("review"), format!("{DOUBLE_MILL}\n{TO_THE_BAN} c4-c5xa3"));
    assert!(!review.succeeded);
    for part in
        ["White may not go back by c4-c5", "c4-c5xa3 is illegal: the man on c4 has just left"]
    {
        assert_has(&review.out, part);
    }
    for start in [BANNED.to_owned(), format!("[Position \"{BANNED}\"]")] {
        let pgn = feed(&mut small("review --pgn"), format!("{start}\nb4-b3")).out;
        assert_has(&pgn, "0 0 w ban=c4-c5\"]");
        assert_has(&pgn, &format!("[Rules \"{SMALL}\"]"));
    }

    let record = format!("{RACE} quiet=8\nb2-b3 d4-d3");
    let review = feed(&mut small("review"), &record).out;
    for part in ["9 of 10 quiet plies", "The game is over: the move limit is reached"] {
        assert_has(&review, part);
    }
    assert_has(&feed(&mut small("review"), record + " b3-b2").out, "drawn by the move limit");
}

#[test]
fn a_record_of_morabaraba_is_reviewed_as_that_game_if_the_folder_allows() {
    let db = tempfile::tempdir().unwrap();
    let moves = "[Position \"a7,d7,g4 b6,d6,f4 0 0 w quiet=8\"]\n1. g4-g1 *\n";
    let tagged = format!("[Variant \"Morabaraba\"]\n{moves}");
    let review =
        |game: &str, record: &str| feed(&mut merels(db.path(), &format!("review {game}")), record);
    assert_has(&review("twelve", &tagged).errors, "merels solve morabaraba");

    succeeds(&mut merels(db.path(), "solve twelve --max-men 3"));
    let as_asked = &review("twelve --json", &tagged).objects()[0];
    assert_eq!(as_asked["game"], "twelve");
    assert_has(&as_asked["notes"].to_string(), "but the values are those of twelve");

    succeeds(&mut merels(db.path(), "solve morabaraba --max-men 3"));
    let games = review("twelve --json", &format!("{tagged}\n{moves}")).objects();
    assert_eq!([&games[0]["game"], &games[1]["game"]], ["morabaraba", "twelve"]);
    assert_has(&games[0]["notes"].to_string(), "makes this a game of morabaraba, not of twelve");
    let direct = &review("morabaraba --json", &tagged).objects()[0];
    assert_eq!(direct["turns"], games[0]["turns"]);
    assert!(!direct["notes"].to_string().contains("twelve"), "{direct}");
    assert_has(&review("morabaraba --pgn", moves).out, "[Variant \"Morabaraba\"]");
}
