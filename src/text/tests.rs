//! Tests of every notation. The other programs' formats are written here afresh, from their own
//! orders of the points.

use rand::prelude::*;

use crate::game::{Board, Game, Position, Setup, Side, random};

const FEN_ORDER: &str = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7";
const MIF_ORDER: &str = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
const MALOM_ORDER: &str = "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3";
const ROW_ORDER: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";

/// For each point of `order`, the mark of White, of Black or of an empty point.
fn marks<T: Copy>(position: &Position, order: &str, [white, black, empty]: [T; 3]) -> Vec<T> {
    let mark = |name| match Board::Standard.parse_point(name).unwrap() {
        point if position.men(Side::White).contains(point) => white,
        point if position.men(Side::Black).contains(point) => black,
        _ => empty,
    };
    order.split(' ').map(mark).collect()
}

fn rings(marks: Vec<&str>) -> String {
    marks.chunks(8).map(<[&str]>::concat).collect::<Vec<_>>().join("/")
}

/// A position of `nine` in each format of the other programs.
fn spellings(position: &Position) -> Vec<String> {
    let sides = [Side::White, Side::Black];
    let [white, black] = sides.map(|side| position.men(side).len());
    let [white_hand, black_hand] = sides.map(|side| position.hand(side));
    let (number, letter) = if position.side() == Side::White { (0, 'w') } else { (1, 'b') };
    let (phase, stage) = if position.hand(position.side()) > 0 { ('p', 1) } else { ('m', 2) };

    let board = rings(marks(position, FEN_ORDER, ["O", "@", "*"]));
    let fen = format!("{board} {letter} {phase} p {white} {white_hand} {black} {black_hand}");
    let mif = rings(marks(position, MIF_ORDER, ["W", "B", "."]));
    let hands = format!("{white_hand},{black_hand}");
    let points = marks(position, MALOM_ORDER, ["0", "1", "-1"]).join(",");
    let counts = format!("{},{},{white},{black}", 9 - white_hand, 9 - black_hand);
    let bits = |own| marks(position, MALOM_ORDER, own).iter().rfold(0, |bits, bit| 2 * bits + bit);
    let flat = mif.replace('/', "");
    let placed = format!("{}|{}", 9 - white_hand, 9 - black_hand);
    let doing = if stage == 1 { "place" } else { "move" };
    vec![
        format!("{flat}|{letter}|{placed}"),
        format!("{flat}|{letter}|{doing}|{placed}|{white}|{black}"),
        format!("{fen} 0 0 1"),
        format!("{fen} 0 0 0 1"),
        format!("{fen} 0 0 0 0 0 0 0 0 1"),
        format!("{fen} 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"),
        format!("MFEN/1.0 mill24-state-v1 {mif} {letter} {phase} {phase} {hands} - 0 0 -"),
        format!("{points},{number},0,0,{stage},{counts},False,0,0,0,0,malom2"),
        format!("{} {} {white_hand} {black_hand} {number} 0", bits([1, 0, 0]), bits([0, 1, 0])),
    ]
}

fn read(text: &str) -> String {
    match Game::NINE.parse_setup(text) {
        Ok(setup) => Game::NINE.rules().state_text(&setup.state),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_format_gives_the_same_position_however_it_is_typed() {
    let mut rng = random::seeded(14);
    for _ in 0..300 {
        let table = random::table_of(&mut rng, Game::NINE);
        let position = random::position(&mut rng, table);
        let position = if rng.random() { position } else { position.passed() };
        let ours = Board::Standard.position_text(&position);
        for text in spellings(&position).into_iter().chain([ours]) {
            for typed in [
                text.to_uppercase(),
                text.to_lowercase(),
                text.replace(' ', "\t"),
                text.replace(' ', " \u{a0}").replace('-', "–"),
                format!("\u{feff}\"{text}\"\r\n"),
                format!("[FEN \"{text}\"]"),
                format!("position fen {text}"),
                format!("Position: `{text}`"),
                format!("“{text}”;;"),
                format!("{{\"fen\": \"{text}\"}}"),
                format!("=\"{text}\""),
                format!("({text})"),
                text,
            ] {
                assert_eq!(Game::NINE.parse_position(&typed), Ok(position), "{typed}");
            }
        }
    }
}

#[test]
fn the_bologna_data_set_has_white_move_unless_the_hands_say_otherwise() {
    let mut rng = random::seeded(17);
    for _ in 0..300 {
        let table = random::table_of(&mut rng, Game::NINE);
        let position = random::position(&mut rng, table);
        let ([own, other], [own_hand, other_hand]) = (table.material().men, table.material().hands);
        let board = marks(&position, ROW_ORDER, ["M", "E", "O"]).concat();
        let text = format!("{board}{own_hand}{other_hand}{own}{other}");
        let read = Game::NINE.parse_position(&text).unwrap();
        assert_eq!(read.side() == Side::Black, own_hand > other_hand, "{text}");
        let men = [read.men(read.side()), read.men(!read.side())];
        assert_eq!(men, [Side::White, Side::Black].map(|side| position.men(side)), "{text}");
        assert_eq!(read.material(), position.material(), "{text}");
        assert_eq!(Game::NINE.parse_position(&format!("{text}-d6d5")), Ok(read));
    }
}

#[test]
fn what_we_write_we_read_under_any_rules() {
    let mut rng = random::seeded(15);
    for _ in 0..200 {
        let game = random::game(&mut rng);
        let rules = game.rules();
        let mut setup = Setup::from(game.start());
        for _ in 0..60 {
            let Some(&(whole, _)) = setup.state.moves(rules).choose(&mut rng) else { break };
            assert_eq!(rules.board.parse_move(&rules.board.move_name(whole)), Ok(whole));
            setup.state = setup.state.play(rules, whole.first_part()).unwrap();
            // Equality ignores the quiet plies and the bans.
            let whole = |setup: Setup| {
                let position = setup.state.position();
                (setup, rules.quiet_plies_left(position), rules.bans(position))
            };
            let read = |text: &str| game.parse_setup(text).map(whole);
            assert_eq!(read(&rules.state_text(&setup.state)), Ok(whole(setup)));
            match setup.fen(rules) {
                Some(fen) => assert_eq!(read(&fen), Ok(whole(setup)), "{game}: {fen}"),
                None => assert_eq!(rules.board, Board::Small),
            }
        }
    }
}

#[test]
fn a_pending_removal_is_read_in_every_format() {
    let ours = "a1,d1,g1 b2,d2 6 7 w x";
    for text in [
        ours,
        "********/****@@**/***OOO** w p r 3 6 2 7 1 0 3",
        "********/****@@**/***OOO** w p r 3 6 2 7 0 0 0 3",
        "********/****@@**/***OOO** w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
        "MFEN/1.0 mill24-state-v1 ....WWW./.....BB./........ w p r 6,7 w:mill:b:b:1:006000:b 0 5 -",
        "-1,-1,-1,-1,-1,0,0,0,-1,-1,-1,-1,-1,-1,1,1,-1,-1,-1,-1,-1,-1,-1,-1,\
         0,0,0,1,3,2,3,2,True,5,0,0,0,malom2",
        "224 49152 6 7 0 1",
    ] {
        assert_eq!(read(text), ours, "{text}");
    }
    let fen = Game::NINE.parse_setup(ours).unwrap().fen(Game::NINE.rules());
    assert_eq!(fen.unwrap(), "********/****@@**/***OOO** w p r 3 6 2 7 1 0 0 0 0 0 0 0 1");
    assert!(Game::NINE.parse_position(ours).unwrap_err().to_string().contains("yet to remove"));
}

fn read_as(game: &str, text: &str) -> String {
    let game: Game = game.parse().unwrap();
    game.parse_setup(text).map_or_else(|e| e.to_string(), |it| game.rules().state_text(&it.state))
}

/// White has come from d7 to d6, and Black then from d1 to d2.
const BOTH_BANNED: &str = "a7,b6,d6,f6,g7 a1,b2,d2,f2,g1 0 0 w";

fn fen_with_last_mills(mills: &str, token: &str) -> String {
    format!("********/OO*@@@*O/*O*@*@*O w m s 5 0 5 0 0 0 {mills} 0 0 1{token}")
}

fn mfen_with(key: &str) -> String {
    format!("MFEN/1.0 mill24-state-v1 W.W.B.B./WWW.BBB./........ w m m 0,0 - 0 40 - {key}")
}

#[test]
fn the_last_mills_of_other_programs_are_bans_where_going_back_would_close_a_mill() {
    let (game, fen, mfen) = ("nine --return-ban", fen_with_last_mills, mfen_with);
    for (text, ban) in [
        (fen("24 16 28 20", ""), " ban=d6-d7,d2-d1"),
        (fen("16 8 20 12", " ids:nodes"), " ban=d6-d7,d2-d1"),
        (fen("0 0 28 20", ""), " ban=d2-d1"),
        (mfen("lm=d7,d6;d1,d2"), " ban=d6-d7,d2-d1"),
        (mfen("lm=d7,d6;-,-"), " ban=d6-d7"),
        // A mill closed by placing, one by a man that came from no mill, and one by a man since removed.
        (fen("-1 8 -1 -1", " ids:nodes"), ""),
        (mfen("lm=-,d6;d3,d2"), ""),
        (mfen("lm=d5,c5;-,-"), ""),
    ] {
        assert_eq!(read_as(game, &text), format!("{BOTH_BANNED}{ban}"), "{text}");
    }
    let game: Game = game.parse().unwrap();
    let position = game.parse_position(&format!("{BOTH_BANNED} ban=d6-d7,d2-d1")).unwrap();
    assert_eq!(game.rules().fen(&position), Some(fen("24 16 28 20", "")));
    assert_eq!(Game::NINE.rules().fen(&position), Some(fen("0 0 0 0", "")));
    assert_eq!(read(&fen("24 16 28 20", "")), BOTH_BANNED);
}

#[test]
fn an_mfen_may_end_at_a_move_limit() {
    let drawn = |plies| {
        format!(
            "MFEN/1.0 mill24-state-v1 WW.W..../BB.B..../........ - o o 0,0 - 10 {plies} d:no-progress"
        )
    };
    assert_eq!(read_as("morabaraba", &drawn(61)), "a7,d7,g4 b6,d6,f4 0 0 b quiet=10");
    assert_eq!(read_as("morabaraba", &drawn(60)), "a7,d7,g4 b6,d6,f4 0 0 w quiet=10");
    assert!(read_as("twelve", &drawn(60)).contains("does not follow"));
}

#[test]
fn a_ban_that_cannot_be_is_refused_with_its_cause() {
    for (text, cause) in [
        (fen_with_last_mills("-1 -1 -1 -1", ""), "is 8 to 31, or 0 for none, not -1"),
        (fen_with_last_mills("24 16 -1 -1", " ids:nodes"), "is 0 to 23, or -1 for none, not 24"),
        (mfen_with("lm=d7,b6;-,-"), "closed by d7-b6, but"),
        (mfen_with("lm=d7,d6"), "like lm=d7,d6;-,-"),
        (mfen_with("lm=d7,h9;-,-"), "\"h9\" is not a point"),
        (mfen_with("lm=d7,d6;-,- lm=-,-;-,-"), "given twice"),
        (format!("{BOTH_BANNED} ban=d6-g4"), "is no slide"),
        (format!("{BOTH_BANNED} ban=d5-d6"), "that point is empty"),
        (format!("{BOTH_BANNED} ban=d6-d7,d6-d7"), "White has two bans"),
        (format!("{BOTH_BANNED} quiet=-1"), "the quiet plies"),
    ] {
        let refusal = read_as("nine --return-ban", &text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    for text in [mfen_with("lm=d7,d6;-,-"), format!("{BOTH_BANNED} ban=d6-d7")] {
        assert!(read(&text).contains("see --return-ban"), "{text}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let fen = |rest| format!("********/****@@**/***OO*** w p p {rest}");
    let mif = |rest| format!("MFEN/1.0 mill24-state-v1 {rest}");
    for (text, cause) in [
        (String::new(), "is empty"),
        ("a1 b2 8 8".into(), "expected WHITE BLACK"),
        ("a1 a1 8 8 w".into(), "share the point a1"),
        ("a2 b2 8 8 w".into(), "\"a2\" is not a point"),
        ("a1 b2 8 many w".into(), "Black's hand"),
        ("a1 b2 8 8 red".into(), "w or b"),
        ("a1 b2 8 8 w x".into(), "has no mill"),
        ("a1,".repeat(2000), "at most 4096 bytes"),
        (fen("2 7 2 7 0"), "11, 12 or 17 fields, not 9"),
        (fen("3 7 2 7 0 0 3"), "White's men on the board is 3, but the board has 2"),
        (fen("2 7 2 7 -1 0 0 3"), "remove one's own man"),
        (fen("2 7 2 7 2 0 0 3"), "--double-mill"),
        (fen("2 7 2 7 0 0 0 0 0 0 56 0 3"), "each mill scores once"),
        (fen("2 7 2 7 0 0 0 0 0 0 0 0 3 c:w-1-3|b-0-"), "custodian"),
        (fen("2 7 2 7 0 0 0 0 0 0 0 0 3 i:w-0-|b-0-"), "intervention"),
        (fen("2 7 2 7 0 0 0 0 0 0 0 0 3 l:w-0-|b-0-"), "leap"),
        (fen("2 7 2 7 0 0 0 0 0 0 0 0 3 s:1"), "blockade"),
        (fen("2 7 2 7 0 0 3").replacen('*', "X", 1), "marked point"),
        (mif("W......./b......./........ w p p 8,8 - 0 2 -"), "marked point"),
        (mif("W......./B......./........ w p p 8,8 - 0 2 - zz=1"), "unknown key"),
        (mif("W......./B......./........ w p r 8,8 w:mill:h:b:1:000100:b 0 2 -"), "from the hand"),
        (mif("W......./B......./........ - o o 8,8 - 0 2 d:repetition"), "does not follow"),
        ("-1,".repeat(30), "38 fields"),
        ("W.......B...............|W|1".into(), "4 or 7 fields, not 3"),
        ("WW......B...............|B|1|1".into(), "more men on the board than the 1 placed"),
        ("W.......B...............|W|move|1|1|1|1".into(), "men to place"),
        ("W.......B...............|W|place|1|1|2|1".into(), "the board has 1"),
        ("MEOOOOOOOOOOOOOOOOOOOOOO881".into(), "ends in 4 digits"),
        ("MEOOOOOOOOOOOOOOOOOOOOOO8821".into(), "the board has 1"),
        ("MEOOOOOOOOOOOOOOOOOOOOOO8811-h9".into(), "up to three points"),
        ("position startpos moves d6".into(), "moves follow the position"),
    ] {
        assert!(read(&text).contains(cause), "{text}: {}", read(&text));
    }
    let error = Game::FIVE.parse_setup(&fen("2 3 2 3 0 0 3")).unwrap_err();
    assert!(error.to_string().contains("five has 16"), "{error}");
}

#[test]
fn an_illegal_turn_is_refused_with_the_rule_that_it_breaks() {
    let (placing, moving) = ("a1,d1 b2,d2,f2,c3 5 5 w", "a1,d1,g4,d5 b2,d2,f2,c3 0 0 w");
    for (position, turn, reason) in [
        (placing, "b2", "b2 is occupied"),
        (placing, "a1-a4", "White still has men to place"),
        (placing, "g1", "White has closed a mill and must remove a man"),
        (placing, "g1xb2", "the man on b2 stands in a mill"),
        (placing, "g1xa1", "Black has no man on a1"),
        (placing, "g4xc3", "no mill has earned that removal"),
        (moving, "g1", "White has no man left to place"),
        (moving, "b2-b4", "White has no man on b2"),
        (moving, "d5-g1", "g1 is not adjacent to d5, and the man cannot fly"),
        ("a1,d1 b2,d2,c3 0 0 w", "a1-a4", "the game is over"),
    ] {
        let position = Game::NINE.parse_position(position).unwrap();
        let error = Game::NINE.rules().parse_turn(&position, turn).unwrap_err();
        assert_eq!(error.to_string(), format!("{turn} is illegal: {reason}"));
    }
}
