//! Records that need a note: on text that is passed over, or on the choice between two readings.

use super::{notes, read, start, turns};
use crate::game::Game;
use crate::text::record::recorded::MOST_NOTES;
use crate::text::record::{Format, Record};

/// Each text is read as its turns, with a note that has the given words.
#[track_caller]
fn assert_noted(cases: &[(&str, &str, &str)]) {
    let others = cases
        .iter()
        .filter(|(text, turns, note)| read(text) != [*turns] || !notes(text).contains(note));
    let others: Vec<_> =
        others.map(|(text, ..)| format!("{text:?}: {:?} {}", read(text), notes(text))).collect();
    assert!(others.is_empty(), "{}", others.join("\n"));
}

/// The turns of each game in `text`, which must need no note in `format`.
#[track_caller]
fn read_as(game: Game, text: &str, format: &str) -> Vec<String> {
    let records = Record::read_as(game, text.as_bytes(), format.parse().unwrap()).unwrap();
    assert!(records.iter().all(|it| it.notes.is_empty() && it.fault.is_none()), "{records:?}");
    records.iter().map(|record| turns(&record.referee).join(" ")).collect()
}

#[test]
fn a_number_is_no_move_in_a_game_whose_points_have_names() {
    assert_noted(&[
        ("7\nb4 c4", "b4 c4", "\"7\""),
        ("7\n1. b4 c4", "b4 c4", "\"7\""),
        ("7\nWhite;Black\nb4;c4", "b4 c4", "\"7\""),
        ("5-8\nb4 c4", "b4 c4", "\"5-8\""),
        ("b4 c4\n14", "b4 c4", "\"14\""),
        ("1,b4,12,c4\n2,a1,7,g7", "b4 c4 a1 g7", "Column 3"),
    ]);
}

#[test]
fn numbers_that_are_legal_in_two_ways_are_said_to_be() {
    assert_noted(&[
        ("4 13 20", "b6 e4 d2", "--format openspiel"),
        ("4, 13, 20", "d6 f4 f2", "--format playok"),
        ("[4, 13, 20]", "d6 f4 f2", "--format playok"),
        ("0 13 20", "a7 f4 f2", "read as OpenSpiel's"),
        ("1 9 14\n2 20 11", "e5 f4 d2 b4", "--format unnumbered"),
        ("7\n22 19 23 20 24x19", "a1 b2 d1 d2 g1xb2", "read as a title"),
        ("7\n22\n24", "c5 a1 g1", "If it is a title"),
        ("1 5 13\n3 20 19\n4 2 9", "a7 d6 e4 g7 d2 b2 b6 d7 e5", "--format numbered"),
        ("7\nposition startpos moves a1", "a1", "\"7\""),
        ("7\n[\"a1\"]", "a1", "\"7\""),
        ("7\n1. 22 19", "a1 b2", "\"7\""),
    ]);
    assert_eq!(read_as(Game::NINE, "4 13 20", "openspiel"), ["d6 f4 f2"]);
    assert_eq!(read_as(Game::NINE, "4, 13, 20", "PlayOK"), ["b6 e4 d2"]);
    assert_eq!(read_as(Game::NINE, "1 9 14\n2 20 11", "playok,numbered"), ["e5 f4 d2 b4"]);
    assert_eq!(read_as(Game::NINE, "1 9 14\n2 20 11", "playok,unnumbered"), ["a7 e5 f4 d7 d2 b4"]);
    // 24 + 24 * 7 + 8 is the slide from d5 to e5.
    assert_eq!(read_as(Game::NINE, "a1,d1,g4,d5 b2,d2,f4,c3 0 0 w\n200", "openspiel"), ["d5-e5"]);
}

#[test]
fn a_sheet_whose_cells_are_at_odds_with_its_header_is_said_to_be() {
    assert_noted(&[
        ("No;White;Black\n2;a1;g7\n1;b4;c4", "a1 g7 b4 c4", "column 1 do not count up"),
        ("No;White;Black\n1;b4;c4\n3;a1;g7", "b4 c4 a1 g7", "is a row missing"),
        ("Move;Ply\nb4;3\nc4;2\na1;1", "b4 c4 a1", "column 2 do not count up"),
        ("White;Black;White;Black\n11;12;6;4\n22;3;20;10", "b4 c4 a1 g7", "Column 3 is not"),
    ]);
}

#[test]
fn a_move_that_is_given_to_the_other_side_is_a_fault() {
    for text in [
        "Player;Move\nWhite;b4\nWhite;c4",
        "Zug;Farbe\nb4;Weiß\nc4;Weiß",
        r#"[{"side": "w", "move": "b4"}, {"side": "w", "to": "c4"}]"#,
    ] {
        let fault = "turn 2 (Black's move 1): the record gives this move to White";
        assert!(read(text)[0].ends_with(fault), "{:?}", read(text));
    }
}

#[test]
fn a_start_that_may_not_be_the_usual_one_is_doubted() {
    assert_noted(&[
        ("Black starts\nb4 c4", "b4 c4", "Black begins"),
        ("Schwarz beginnt\n1. b4 c4", "b4 c4", "Black begins"),
        (r#"{"firstPlayer": "black", "moves": ["b4"]}"#, "b4", "Black begins"),
        ("[SetUp \"1\"]\n1. b4", "b4", "SetUp announces a position"),
    ]);
    for text in ["Black starts\n1... b4", "White starts, Black wins\nb4", "b4 {Black to move}"] {
        assert_eq!(notes(text), "", "{text}");
    }
}

#[test]
fn a_blank_line_may_or_may_not_end_a_game() {
    let text = "b4 c4 b3 b2\n\na5 c5 e5 e3";
    let records = Record::read_all(Game::SIX, text.as_bytes()).unwrap();
    assert!(records.len() == 1 && records[0].notes[0].text().contains("--format paragraphs"));
    assert_eq!(read_as(Game::SIX, text, "paragraphs"), ["b4 c4 b3 b2", "a5 c5 e5 e3"]);
    assert_eq!(read_as(Game::SIX, text, "one-game"), ["b4 c4 b3 b2 a5 c5 e5 e3"]);

    assert_noted(&[("a1 b2 d1\nd6 f4 g7", "a1 b2 d1 d6 f4 g7", "--format lines")]);
    assert_eq!(read_as(Game::NINE, "a1 b2\nd6 f4", "lines"), ["a1 b2", "d6 f4"]);
    let twice = "a1 b2 d1\n\na1 f4 g7";
    assert_eq!(read(twice), ["a1 b2 d1", "a1 f4 g7"]);
    assert!(notes(twice).contains("a1 is occupied"));
    assert!(read("a1 b2\n\na1 f4")[0].contains("a1 is occupied"));
}

#[test]
fn a_semicolon_may_or_may_not_begin_a_comment() {
    assert_noted(&[
        ("1. b4 c4; d7", "b4 c4 d7", "--format comments"),
        ("1. b4 c4 ;d7", "b4 c4", "\"d7\""),
        ("1. b4 c4 ;2. d7", "b4 c4 d7", "--format comments"),
        ("1. b4 c4 ; d7 g7", "b4 c4", "\"d7 g7\""),
        ("1;b4;c4;d7 was better\n2;a1;g7;", "b4 c4 a1 g7", "d7 was better"),
        ("b4;\na1;g7\nd6;f4", "b4 a1 g7 d6 f4", "empty cell"),
        ("Played;Best\nb4;d6\nc4;f4", "b4 c4", "\"d6\""),
        ("Ann;Ben\nb4;d6\nc4;f4", "b4 d6 c4 f4", "left to right"),
    ]);
    assert_eq!(read_as(Game::NINE, "1. b4 c4 ; d7", "cells"), ["b4 c4 d7"]);
}

#[test]
fn text_that_is_passed_over_is_named() {
    assert_noted(&[
        ("1. b4 c4 2. a1 resigns", "b4 c4 a1", "\"resigns\""),
        ("1. b4 c4 2. Black wins on time", "b4 c4", "Black wins"),
        ("1. 11 12 2. 22 aufgegeben", "b4 c4 a1", "aufgegeben"),
        ("1. b4 c4 1-0 White wins", "b4 c4", "White wins"),
        ("1. b4 c4 nice\n2. a1", "b4 c4 a1", "\"nice\""),
        ("1. b4 c4\nwe had tea\n2. a1", "b4 c4 a1", "we had tea"),
        ("Opening: b4\nc4 a1", "b4 c4 a1", "behind \"Opening\""),
        ("Opening: b4\n1. b4 c4", "b4 c4", "Opening: b4"),
        ("We began with b4\nc4 a1", "c4 a1", "We began with b4"),
        ("B4 Open\n1. a1 c4", "a1 c4", "B4 Open"),
        ("1. b4 (c4) 2. a1 (g7)", "b4 a1", "\"c4\""),
        ("1. b4 [c4] g7", "b4 g7", "\"c4\""),
        ("b4 # c4\na1 g7", "b4 a1 g7", "\"c4\""),
        ("1. b4 c4 // or d7\n2. a1", "b4 c4 a1", "\"or d7\""),
        ("# b4 c4\na1 g7", "a1 g7", "b4 c4"),
        ("b4 {fine c4 a1 {odd} g7", "b4 g7", "fine c4 a1"),
        ("1. b4 2. c4 a1", "b4 c4 a1", "More turns follow number 2"),
        (r#"[{"move": "b4", "reply": "c4"}]"#, "b4", "\"c4\""),
        (r#"b4 {"move": "c4"}"#, "b4", "c4"),
        ("[Moves \"b4 c4\"]", "", "b4 c4"),
        ("position startpos moves b4\ngo\nbestmove c4", "b4", "bestmove c4"),
    ]);
    let many = Record::read_all(Game::NINE, ("b4\n".to_owned() + &"(c4)\n".repeat(500)).as_bytes());
    assert_eq!(many.unwrap()[0].notes.len(), MOST_NOTES + 1);
}

#[test]
fn rules_that_a_record_names_are_compared_with_the_games() {
    assert_noted(&[
        ("PiecesCount = 12\nb4", "b4", "PiecesCount = 12, so this is no game of nine"),
        ("b4\n\nhas_diagonal_lines: yes", "b4", "HasDiagonalLines = true, so"),
        ("[PiecesCount \"10\"]\nb4", "b4", "PiecesCount = 10"),
        ("{\"rules\": {\"mayFly\": false}, \"moves\": [\"b4\"]}", "b4", "MayFly = false, but"),
        ("# MayRemoveMultiple=true\nb4", "b4", "MayRemoveMultiple = true"),
        (
            "setoption name FlyPieceCount value 4\nposition startpos moves b4",
            "b4",
            "FlyPieceCount = 4",
        ),
        ("Twelve Men's Morris\nb4", "b4", "may name other rules"),
        ("hasObliqueLines = true\nb4", "b4", "may name other rules"),
        ("NMoveRule = 50\nb4", "b4", "NMoveRule = 50, but"),
        ("EndgameNMoveRule = 10\nb4", "b4", "EndgameNMoveRule = 10, but"),
        ("RestrictRepeatedMillsFormation = true\nb4", "b4", "Formation = true, but"),
        ("Regeln: ohne Springen\nb4", "b4", "may name other rules"),
        ("Game: twelve\nb4", "b4", "may name other rules"),
        ("isLoseButNotChangeSideWhenNoWay = false\nb4", "b4", "may name other rules"),
        ("[GameType \"70,1\"]\n1. 11", "b4", "GameType"),
        ("12子棋\nb4", "b4", "may name other rules"),
        ("Club night, no flying\nb4", "b4", "may name other rules"),
    ]);
    let two = Record::read_all(Game::NINE, b"PiecesCount = 12\n1. b4 *\n1. c4 *").unwrap();
    assert!(two.len() == 2 && two.iter().all(|record| record.objection.is_some()));
    let twelve = "PiecesCount = 12\nHasDiagonalLines = true\n";
    assert_eq!(read_as(Game::TWELVE, &format!("{twelve}BoardFullAction = 4\nb4"), ""), ["b4"]);
    let unsaid = Record::read_all(Game::TWELVE, format!("{twelve}b4").as_bytes()).unwrap();
    assert!(unsaid[0].notes[0].text().contains("Sanmill plays twelve --full-board loss"));
}

#[test]
fn settings_that_agree_with_the_ban_and_the_limits_get_no_note() {
    for (game, [general, endgame], ban) in [
        ("nine", [100, 100], false),
        ("nine --move-limit 40", [40, 100], false),
        ("morabaraba", [100, 10], true),
    ] {
        let text = format!(
            "NMoveRule = {general}\nEndgameNMoveRule = {endgame}\n\
             RestrictRepeatedMillsFormation = {ban}\nb4"
        );
        let records = Record::read_all(game.parse().unwrap(), text.as_bytes()).unwrap();
        assert_eq!((&records[0].notes, &records[0].objection), (&vec![], &None), "{game}");
    }
}

#[test]
fn a_list_of_moves_cannot_change_the_quiet_plies_of_the_position_given() {
    let (game, men) = (Game::MORABARABA, "a7,d7,g4 b6,d6,f4 0 0 w");
    let given = game.parse_setup(&format!("{men} quiet=4")).unwrap();
    let read = |quiet| {
        let mut referee = crate::game::Referee::new(game, given, Default::default());
        referee.play_list(&format!("position fen {men} quiet={quiet} moves a7-a1")).is_ok()
    };
    assert_eq!([4, 5].map(read), [true, false]);
}

#[test]
fn a_list_of_moves_is_one_game_from_the_position_given() {
    let mut referee = start(Game::NINE);
    let mut refusal = |text| referee.read_list(text, Format::default()).unwrap_err().to_string();
    assert!(refusal("hello").contains("has no moves"));
    assert!(refusal("PiecesCount = 12\nb4").contains("no game of nine"));
    assert!(referee.play_list("4 13 20").unwrap_err().to_string().contains("PlayOK"));
    let error = referee.play_list("position startpos moves a1").unwrap_err();
    assert!(error.to_string().contains("not the one given"), "{error}");
}

#[test]
fn a_format_is_refused_if_it_is_unknown_or_contradicts_itself() {
    let refusal = |text: &str| text.parse::<Format>().unwrap_err().to_string();
    assert!(refusal("chess").contains("none of playok"));
    assert!(refusal("playok,lines,openspiel").contains("openspiel contradicts"));
}
