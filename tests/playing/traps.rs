//! How the perfect level, and `query`, choose among turns of the same result.

use std::collections::HashSet;
use std::time::Duration;

use merels::unstable::{Deadline, Ending, Level, Limits, Player, Referee, Score, Traps};
use merels::{Game, Outcome, Plies, Position, Side, Tablebase, Value};

use crate::common::{solved, succeeds};
use crate::engine::{best_move, engine};
use crate::{assert_has, feed, json, program};

const OPENING: &str = "b4 d4 c4 a1 c5";

fn perfect(traps: Traps, seed: u64) -> Player {
    let mut player = Player::new(Level::Perfect, seed);
    player.traps = traps;
    player
}

/// A game of `five` in which `ours` has `side`, and is checked to give nothing away.
fn game(start: Position, side: Side, mut ours: Player, mut other: Player) -> Referee {
    let tables = Tablebase::open(solved(), Game::FIVE);
    let limits = Limits { quiet: 30.try_into().ok(), ..Limits::default() };
    let mut referee = Referee::new(Game::FIVE, start.into(), limits);
    let outcome = |referee: &Referee| tables.value(referee.state()).unwrap().outcome();
    while referee.ending().is_none() {
        let (is_ours, before) = (referee.state().side() == side, outcome(&referee));
        let player = if is_ours { &mut ours } else { &mut other };
        let chosen = player.choose(&tables, &referee).unwrap().unwrap();
        referee.play(chosen).unwrap();
        assert!(!is_ours || !outcome(&referee) == before, "{referee:?}");
    }
    referee
}

#[test]
fn traps_win_more_drawn_games_than_lots_do_and_seeded_games_differ() {
    let games = |traps| {
        let play = |seed| {
            let other = Player::new(Level::Hard, seed);
            game(Game::FIVE.start(), Side::Black, perfect(traps, seed), other)
        };
        [0, 1, 2, 3, 4, 5].map(play)
    };
    let won = |games: &[Referee]| {
        games
            .iter()
            .filter(|it| it.ending().map(Ending::score) == Some(Score::Won(Side::Black)))
            .count()
    };
    let (with, without) = (games(Traps::InDraws), games(Traps::Never));
    assert!(won(&with) > won(&without), "{} against {}", won(&with), won(&without));

    let tables = Tablebase::open(solved(), Game::FIVE);
    let start = Referee::new(Game::FIVE, Game::FIVE.start().into(), Limits::default());
    let first = |seed| perfect(Traps::InDraws, seed).choose(&tables, &start).unwrap();
    assert_eq!(first(0), first(0));
    assert!((1..8).any(|seed| first(seed) != first(0)));
}

#[test]
fn without_traps_every_drawing_turn_is_played_and_no_other() {
    let moves = json(program("query five --moves").arg(OPENING))["moves"].clone();
    let drawing = moves.as_array().unwrap().iter().filter(|turn| turn["result"] == "draw");
    let drawing: HashSet<_> = drawing.map(|it| it["move"].as_str().unwrap().to_owned()).collect();
    let mut engine = engine(solved(), "five --no-traps --seed 1");
    let position = format!("position startpos moves {OPENING}");
    assert!(drawing.len() > 1);
    assert_eq!(HashSet::from([(); 100].map(|()| best_move(&mut engine, &position))), drawing);
    assert_has(&feed(&mut program("play five --no-traps --side black"), "").out, "Black to");
}

#[test]
fn a_loser_holds_out_longest_unless_he_may_swindle() {
    let (tables, mut guesser) =
        (Tablebase::open(solved(), Game::FIVE), Player::new(Level::Medium, 1));
    let is_deep_loss = |it: Value| it.outcome() == Outcome::Loss && it.plies() > Some(Plies(16));
    let lost = (0..).filter_map(|_| {
        let mut referee = Referee::new(Game::FIVE, Game::FIVE.start().into(), Limits::default());
        for _ in 0..12 {
            referee.play(guesser.choose(&tables, &referee).unwrap()?).unwrap();
        }
        is_deep_loss(tables.value(referee.state()).unwrap()).then_some(referee)
    });
    let takes_a_shortcut = |referee: Referee| {
        let worth = |traps| {
            let chosen = perfect(traps, 0).choose(&tables, &referee).unwrap().unwrap();
            let after = referee.state().play(Game::FIVE.rules(), chosen).unwrap();
            tables.value(&after).unwrap().before_turn()
        };
        let longest = tables.value(referee.state()).unwrap();
        assert_eq!(worth(Traps::InDraws), longest);
        worth(Traps::InDrawsAndLosses) < longest
    };
    assert!(lost.take(60).any(takes_a_shortcut));
}

#[test]
fn with_no_time_the_result_is_still_kept() {
    let mut hurried = perfect(Traps::InDrawsAndLosses, 1);
    hurried.deadline = Deadline::after(Duration::ZERO);
    let referee = game(Game::FIVE.start(), Side::White, hurried, perfect(Traps::Never, 1));
    assert_eq!(referee.ending().map(Ending::score), Some(Score::Drawn));

    // With no time to rank them, the first drawing turn is played whatever the seed.
    let answers = |go: &str| {
        let answer = |seed| feed(&mut program(&format!("engine five --seed {seed}")), go).out;
        HashSet::from([1, 2, 3, 4, 5].map(answer)).len()
    };
    assert_eq!(
        ["go movetime 0", "go wtime -1 btime 9999", "go"].map(|go| answers(go) > 1),
        [false, false, true]
    );
}

#[test]
fn the_turn_of_choice_is_shunned_once_it_would_draw_by_repetition() {
    let (tables, rules) = (Tablebase::open(solved(), Game::FIVE), Game::FIVE.rules());
    let played =
        game(Game::FIVE.start(), Side::White, perfect(Traps::Never, 1), perfect(Traps::Never, 2));
    let choice =
        |referee: &Referee| perfect(Traps::InDraws, 0).choose(&tables, referee).unwrap().unwrap();
    let back = |referee: &Referee, to: &Position, side| {
        let mut moves = referee.state().moves(rules).into_iter();
        Some(moves.find(|(_, after)| after.men(side) == to.men(side))?.0)
    };
    // Both sides go to and fro twice, beginning with that turn, so that it would repeat once more.
    let repeated = played.turns().iter().filter_map(|turn| {
        let (mut referee, start) = (played.starting_at(turn.before), *turn.before.state.position());
        let draws = tables.turns(&start).unwrap().iter().filter(|it| it.1 == Value::DRAW).count();
        let first = choice(&referee);
        for _ in 0..2 {
            referee.play(first).ok()?;
            referee.play(tables.moves(referee.state()).unwrap().first()?.0).ok()?;
            for side in [start.side(), !start.side()] {
                referee.play(back(&referee, &start, side)?).ok()?;
            }
        }
        (draws > 1 && *referee.state() == turn.before.state).then_some((referee, first))
    });
    let shunned =
        Vec::from_iter(repeated.take(2).map(|(referee, first)| choice(&referee) != first));
    assert_eq!(shunned, [true, true]);
}

#[test]
fn a_loser_takes_a_draw_by_repetition_and_a_winner_avoids_it() {
    let answer = |start: &str, moves: &str| {
        let position = format!("position fen {start} moves {moves}");
        best_move(&mut engine(solved(), "five --seed 1"), &position)
    };
    let (start, once) = ("b4,c4,d2,d4 b3,c5,d3,e3 0 0 b", "c5-a5 d2-c2 a5-c5");
    assert_ne!(answer(start, once), "c2-d2");
    assert_eq!(answer(start, &format!("{once} c2-d2 {once}")), "c2-d2");

    let (start, once) = ("b4,c4,d2,d4 b3,c5,d3,e1 0 0 w", "d2-c2 e1-e3 c2-d2");
    assert_eq!(answer(start, once), "e3-e1");
    assert_eq!(answer(start, &format!("{once} e3-e1 {once}")), "e3-e5");
}

#[test]
fn query_puts_the_traps_first_and_tells_them() {
    let moves = |after: &str| json(program("query five --moves").arg(after))["moves"].clone();
    let (listed, text) = (moves(OPENING), succeeds(program("query five --moves").arg(OPENING)));
    let losing = |turn: &serde_json::Value| {
        let replies = moves(&format!("{OPENING} {}", turn["move"].as_str().unwrap()));
        replies.as_array().unwrap().iter().filter(|it| it["result"] == "loss").count()
    };
    let counts = Vec::from_iter(listed.as_array().unwrap().iter().map(losing));
    assert_eq!(counts, [1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    assert_has(&text, "a3          draw         1 of 10 replies loses, in 18\n");
    assert_eq!(listed[0]["replies"], serde_json::json!({"all": 10, "losing": 1, "nearest": 18}));
}
