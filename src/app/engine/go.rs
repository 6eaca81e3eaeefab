//! The answer to `go`: the move, and the scores before it.

use std::time::Duration;

use super::Settings;
use crate::game::{Limits, Move, Outcome, Referee, Side, Value};
use crate::play::{Level, Player, rank_draws};
use crate::probe::{Deadline, LimitWarning, NO_DEPTHS, TableChoice, Tablebase, Timed};
use crate::table::Error;

/// The words after `go`.
#[derive(Clone, Copy)]
pub(super) struct Go<'a>(pub &'a [&'a str]);

impl Go<'_> {
    /// Whether the answer waits for `stop` or `ponderhit`.
    pub fn is_held(self) -> bool {
        self.0.iter().any(|word| ["infinite", "ponder"].contains(word))
    }

    /// A clock that has run out may be given as negative, which counts as 0.
    fn number(self, name: &str) -> Option<u64> {
        let number: i128 = self.0.iter().skip_while(|&&word| word != name).nth(1)?.parse().ok()?;
        number.max(0).try_into().ok()
    }

    /// When the searches must end: in time for an answer within `movetime`, or else within a share
    /// of the clock of `side`, or else within the `usual` time.
    fn deadline(self, side: Side, usual: Option<Duration>) -> Deadline {
        const TURNS_TO_COME: u64 = 30;
        let [clock, increment] =
            if side == Side::White { ["wtime", "winc"] } else { ["btime", "binc"] };
        let share = |left: u64| {
            (left / TURNS_TO_COME).saturating_add(self.number(increment).unwrap_or(0)).min(left / 2)
        };
        let time = self.number("movetime").or(self.number(clock).map(share));
        let time = time.map(Duration::from_millis).or(usual);
        time.map_or(Deadline::NONE, |time| Deadline::after(time - time / 5))
    }

    pub fn answer(
        self,
        tables: &TableChoice,
        settings: &Settings,
        player: &mut Player,
        referee: &Referee,
    ) -> Result<Vec<String>, Error> {
        player.deadline = self.deadline(referee.state().side(), settings.move_time);
        let mut answer = Vec::from_iter(referee.ending().map(|it| format!("info string {it}")));
        let referee = &match referee.ending() {
            Some(ending) if !ending.is_by_limits() => return Ok(verdict(answer, "none")),
            Some(_) if settings.claims_draws || is_long_over(referee, settings.limits) => {
                return Ok(verdict(answer, "draw"));
            }
            // The runner is the referee, and one that asks takes the game to be going on.
            Some(_) if referee.quiet_plies_left() == Some(0) => {
                referee.starting_at(referee.state().with_quiet_plies(0).into())
            }
            _ => referee.clone(),
        };
        let (tables, board) = (tables.for_state(referee.state()), referee.game().rules().board);
        if let Some(count) = self.number("topn") {
            answer.extend(best_moves(tables, referee, count, player.deadline)?);
        }
        let mut chosen = player.choose(tables, referee)?.expect("the game is not over");
        if settings.level == Level::Perfect && referee.quiet_plies_left() == Some(1) {
            chosen = winning_removal(tables, referee, player.deadline)?.unwrap_or(chosen);
        }
        if settings.level.reads_tables() {
            answer.extend(assessment(tables, referee, player.deadline)?);
        }
        Ok(verdict(answer, &board.move_name(chosen.first_part())))
    }
}

fn verdict(mut lines: Vec<String>, best: &str) -> Vec<String> {
    lines.push(format!("bestmove {best}"));
    lines
}

/// Whether the game has gone so far past a draw that the runner can have no referee of its own: to
/// the fifth time of a position, or to one and a half times the move limit, as in chess.
///
/// Sanmill's misses long repetitions while men are in hand, and has no limit without the general one.
fn is_long_over(referee: &Referee, limits: Limits) -> bool {
    let (position, material) = (referee.state().position(), referee.state().position().material());
    let is_past = |limit| u64::from(position.quiet_plies()) * 2 >= u64::from(limit) * 3;
    (limits.repetition && referee.occurrences() >= 5 && material.hands == [0; 2])
        || limits.quiet.and(referee.quiet_limit(material)).is_some_and(is_past)
}

/// On the limit's last ply this is surer than a blockade, which Sanmill's referee calls a draw there.
fn winning_removal(
    tables: &Tablebase,
    referee: &Referee,
    deadline: Deadline,
) -> Result<Option<Move>, Error> {
    let wins = |it: &Timed| it.value_in_time().outcome() == Outcome::Win;
    let mut winning = tables.timed_moves_by(referee, deadline)?.into_iter().take_while(wins);
    Ok(winning.find(|it| it.after.quiet_plies() == 0).map(|it| it.played))
}

/// The `info topn` lines. Unlike the other scores, Sanmill's callers read these as White's.
fn best_moves(
    tables: &Tablebase,
    referee: &Referee,
    count: u64,
    deadline: Deadline,
) -> Result<Vec<String>, Error> {
    let mut moves = tables.timed_moves_by(referee, deadline)?;
    let drawn = |it: &Timed| (it.value() == Value::DRAW).then_some(it.after);
    rank_draws(tables, deadline, &mut moves, drawn);
    let sign = if referee.state().side() == Side::White { 1 } else { -1 };
    let (mut listed, mut lines) = (Vec::new(), Vec::new());
    for timed in moves {
        let name = referee.game().rules().board.move_name(timed.played.first_part());
        if !listed.contains(&name) && (listed.len() as u64) < count {
            let (rank, score) = (listed.len() + 1, sign * centipawns(timed.value_in_time()));
            lines.push(format!("info topn rank {rank} move {name} score cp {score}"));
            listed.push(name);
        }
    }
    Ok(lines)
}

/// The true value of the position, for the side to move.
fn assessment(
    tables: &Tablebase,
    referee: &Referee,
    deadline: Deadline,
) -> Result<Vec<String>, Error> {
    let value = tables.value(referee.state())?;
    // The move stands even if the tables of the rest of the line cannot be read.
    let warning = tables.limit_warning_by(referee, deadline).ok().flatten();
    let scored = if warning == Some(LimitWarning::Drawn) { Value::DRAW } else { value };
    let score = match scored.plies().map(|plies| i32::from(plies.0)) {
        Some(plies) if plies % 2 == 1 => format!("info depth {plies} score mate {}", plies / 2 + 1),
        Some(plies) => format!("info depth {plies} score mate {}", -plies / 2),
        None => format!("info depth 1 score cp {}", centipawns(scored)),
    };
    let remarks = [
        Some(format!("value {value}")),
        value.has_only_dtz().then(|| value.in_words(referee.game().rules(), referee.state())),
        tables.is_aimless(referee.state(), value).then(|| NO_DEPTHS.to_owned()),
        warning.map(|warning| warning.to_string()),
    ];
    let remarks = remarks.into_iter().flatten().map(|remark| format!("info string {remark}"));
    Ok([score].into_iter().chain(remarks).collect())
}

/// A score that is ordered like values. For a win it is 10000 less the depth, or else 9500 less the
/// dtz, or else 9000.
fn centipawns(value: Value) -> i32 {
    let size = match (value.plies(), value.dtz()) {
        (Some(depth), _) => 10_000 - i32::from(depth.0),
        (None, Some(dtz)) => 9_500 - i32::from(dtz.0),
        (None, None) => 9_000,
    };
    match value.outcome() {
        Outcome::Win => size,
        Outcome::Draw => 0,
        Outcome::Loss => -size,
    }
}
