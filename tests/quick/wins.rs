//! Wins of `six`, played out from quick tables.

use merels::unstable::{Exercise, Level, Limits, Player, Referee, State};
use merels::{Game, Outcome, Plies, Position, Side, Tablebase, Value};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::{FULL, QUICK, solve};

const GAME: Game = Game::SIX;

fn tables() -> [Tablebase; 2] {
    [&QUICK, &FULL].map(|db| Tablebase::open(&**db, GAME))
}

/// Random positions from all tables that White, who is to move, wins in a `wanted` depth.
fn wins(full: &Tablebase, wanted: impl Fn(u16) -> bool) -> impl Iterator<Item = Position> {
    let (held, mut rng) = (full.tables().unwrap(), ChaCha8Rng::seed_from_u64(1));
    let mut points: Vec<_> = GAME.rules().board.points().iter().collect();
    let positions = std::iter::repeat_with(move || {
        let material = held.choose(&mut rng).unwrap().id().material();
        points.shuffle(&mut rng);
        let (white, rest) = points.split_at(material.men[0].into());
        let men = [white, &rest[..material.men[1].into()]].map(|men| men.iter().copied().collect());
        Position::new(men, material.hands, Side::White).unwrap()
    });
    positions.filter(move |position| {
        let value = full.probe(position).unwrap();
        value.outcome() == Outcome::Win && wanted(value.plies().unwrap().0)
    })
}

fn unlimited(state: State) -> Referee {
    Referee::new(GAME, state.into(), Limits { quiet: None, ..Limits::default() })
}

/// Plays `position` out against the longest defence, and checks that each dtz is a promise kept.
fn assert_won(winner: &Tablebase, full: &Tablebase, position: Position) {
    let (mut state, mut player) = (State::from(position), Player::new(Level::Perfect, 1));
    let name = GAME.rules().board.position_text(&position);
    let men = |state: &State| {
        let material = state.position().material();
        [material.men, material.hands].map(|counts| counts[0] + counts[1])
    };
    let mut promised = None;
    for tables in [winner, full].into_iter().cycle().take(2_000) {
        let dtz = winner.value(&state).unwrap().dtz();
        assert!(promised.is_none() || dtz < promised, "{name}: {dtz:?} after {promised:?}");
        let Some(played) = player.choose(tables, &unlimited(state)).unwrap() else { break };
        let next = state.play(GAME.rules(), played).unwrap();
        promised = dtz.filter(|_| men(&next) == men(&state));
        state = next;
    }
    assert_eq!(
        (state.side(), state.finished(GAME.rules())),
        (Side::Black, Some(Value::LOST)),
        "{name}"
    );
}

#[test]
fn every_win_is_won_against_the_longest_defence() {
    let [quick, full] = tables();
    let deep = wins(&full, |depth| depth > 60).take(150);
    for position in deep.chain(wins(&full, |depth| depth <= 60).take(150)) {
        assert_won(&quick, &full, position);
    }
}

#[test]
fn a_win_is_won_across_the_tables_of_a_mixed_folder() {
    let [_, full] = tables();
    for part in ["six --max-men 4", "six --keep opening"] {
        let db = solve("mixed-wins", &[part]);
        crate::common::copy_into(&crate::QUICK, &db);
        let mixed = Tablebase::open(db, GAME);
        wins(&full, |depth| depth > 10).take(100).for_each(|it| assert_won(&mixed, &full, it));
    }
}

#[test]
fn of_the_turns_with_a_dtz_of_one_the_first_ends_the_game() {
    let [quick, full] = tables();
    let mut with_a_choice = 0;
    for position in wins(&full, |depth| depth == 1).take(2_000) {
        let turns = quick.turns(&position).unwrap();
        let ends = |turn| GAME.rules().finished(&position.play(turn)).is_some();
        assert!(ends(turns[0].0), "{position:?}");
        let is_rival = |&(turn, value): &(_, Value)| value == turns[0].1 && !ends(turn);
        with_a_choice += usize::from(turns.iter().any(is_rival));
    }
    assert!(with_a_choice > 10, "{with_a_choice}");
}

#[test]
fn the_expert_keeps_near_wins_and_misses_far_ones() {
    let [quick, full] = tables();
    let mut expert = Player::new(Level::Expert, 1);
    let mut throws_away = |position: &Position| {
        let state = State::from(*position);
        let played = expert.choose(&quick, &unlimited(state)).unwrap().unwrap();
        let after = state.play(GAME.rules(), played).unwrap();
        full.value(&after).unwrap().outcome() != Outcome::Loss
    };
    // The first-listed turns need not be the shortest way, so even a short win may be out of sight.
    let is_near = |position: &Position| {
        let next = |it: &Position| quick.best_turn(it).unwrap().map(|(turn, _)| it.play(turn));
        std::iter::successors(Some(*position), next).nth(16).is_none()
    };
    let near: Vec<_> = wins(&full, |depth| depth <= 7).take(200).filter(is_near).collect();
    assert!(near.len() > 180, "{}", near.len());
    assert_eq!(near.into_iter().filter(&mut throws_away).count(), 0);
    // Each of these has a dtz of 1, however far away the end is.
    let placing = wins(&full, |depth| depth > 30).filter(|it| it.hand(Side::White) > 0);
    assert!(placing.take(100).filter(throws_away).count() > 20);
}

#[test]
fn an_exercise_has_the_dtz_that_was_asked_for() {
    let ([quick, _], mut rng) = (tables(), ChaCha8Rng::seed_from_u64(1));
    for plies in [3, 5, 9, 21].map(Plies) {
        let value =
            quick.probe(&Exercise::find(&quick, plies, &mut rng).unwrap().position).unwrap();
        assert_eq!((value.outcome(), value.dtz()), (Outcome::Win, Some(plies)));
    }
    assert!(Exercise::find(&quick, Plies(115), &mut rng).is_err());
}
