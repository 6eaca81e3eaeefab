//! Proving a win by playing it out against every defence.
//!
//! The proof keeps a set of *obligations*, each of the form "from this position the winner ends the
//! game within so many plies". It starts with one, and discharges each by the plain rules:
//!
//! - with the loser to move, either he has lost, or every turn gives an obligation of one ply less;
//! - with the winner to move, one legal turn must end the game or give an obligation of fewer plies.
//!
//! Bounds only fall, so when no obligation is left the first one is true. The tables merely suggest
//! the winner's turn and its bound. A wrong suggestion makes an obligation that cannot be
//! discharged, so it can fail the proof, but never fake it.
//!
//! With quick tables a bound counts only to the next placement or removal, and starts afresh there.
//! A game has few of those, so it still ends, though the proof does not say how soon. Under a move
//! limit, a bound starts afresh at that limit. With depths, the quiet plies are part of the position
//! instead, as the return bans always are, and the plain rules enforce both. Under the return
//! ban, while many men are left, a bound in depth starts afresh at each placement or removal too.
//!
//! Men never return to the hand or the board, so the obligations are worked off in [`Stage`]s of
//! equal counts. Each stage reads a few tables, and is forgotten once it is done.

mod checkpoint;
mod ledger;
mod node;
mod preference;
mod step;

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::checkpoint::Checkpoint;
pub(crate) use self::ledger::Tally;
use self::ledger::{Ledger, Obligation, Role, Stage};
use self::node::Node;
use crate::check::verify::Advance;
use crate::game::{Measure, Outcome, Plies, Position, Side};
use crate::probe::Tablebase;
use crate::table::{Error, Folder};

/// A win that has been played out to its end against every defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub winner: Side,
    /// No game that the winner's strategy allows is longer. Quick tables give no such bound, nor
    /// does a large game with the return ban.
    pub within: Option<Plies>,
    pub positions: Tally,
    /// How many of the positions an earlier run had walked.
    pub resumed: u64,
}

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unproved {
    #[error(
        "the tables call it a draw, so there is no win to prove; `merels verify --full` checks a draw"
    )]
    Drawn,
    #[error("a proof needs tables with depths, and these hold results only")]
    NoDepths,
    #[error(
        "the proof fails at \"{position}\": {reason}; a table is wrong, and `merels verify --full` finds it"
    )]
    Refuted { position: String, reason: String },
    #[error(transparent)]
    Unreadable(#[from] Error),
}

/// What a proof works with.
pub(crate) struct Prover<'a> {
    pub tablebase: &'a Tablebase,
    /// The folder of `tablebase`.
    pub folder: &'a Folder,
    /// The folder in which an unfinished proof is saved.
    pub checkpoints: &'a Path,
    /// Whether to ignore what an earlier run saved.
    pub restart: bool,
    /// Is told of the positions walked.
    pub advance: Advance<'a>,
    /// Is told if the proof cannot be saved. It goes on all the same.
    pub warn: &'a (dyn Fn(Error) + Sync),
}

impl Prover<'_> {
    /// The least time between two checkpoints.
    const SAVE_EVERY: Duration = Duration::from_secs(60);
    /// The obligations that are examined side by side. It is fixed, so that the strategy and its
    /// count of positions do not depend on the number of threads.
    const BATCH: usize = 1 << 14;

    /// Proves that `start` is won by the side, and within the plies, that the tables give.
    pub fn prove(&self, start: &Position) -> Result<Proof, Unproved> {
        let value = self.tablebase.probe(start)?;
        let (role, winner) = match value.outcome() {
            Outcome::Win => (Role::Winner, start.side()),
            Outcome::Loss => (Role::Loser, !start.side()),
            Outcome::Draw => return Err(Unproved::Drawn),
        };
        let measure = self.tablebase.measure_of(&(*start).into());
        let bound = value.distance(measure).ok_or(Unproved::NoDepths)?;
        let first = Obligation::new(self.tablebase.game().rules(), measure, start, role, bound);
        let checkpoint = Checkpoint::new(self.checkpoints, self.tablebase.game(), measure, first);
        let saved = if self.restart { None } else { checkpoint.load() };
        let mut ledger = saved.unwrap_or_else(|| Ledger::of(first));
        let resumed = ledger.done.total();
        (self.advance)(resumed);

        let walked = self.walk(measure, &mut ledger, &checkpoint);
        // After a refutation the ledger may hold false obligations, which mending a table won't cure.
        let kept = match walked {
            Err(Unproved::Unreadable(_)) => checkpoint.save(&ledger),
            _ => checkpoint.remove(),
        };
        kept.unwrap_or_else(self.warn);
        let within =
            value.plies().filter(|_| !step::has_long_bans(self.tablebase.game().rules(), start));
        walked.map(|()| Proof { winner, within, positions: ledger.done, resumed })
    }

    fn walk(
        &self,
        measure: Measure,
        ledger: &mut Ledger,
        checkpoint: &Checkpoint,
    ) -> Result<(), Unproved> {
        let tablebase =
            Tablebase::open(self.folder.root(), self.tablebase.game()).limited_to(measure);
        let mut last_saved = Instant::now();
        while let Some(stage) = ledger.earliest() {
            if last_saved.elapsed() > Prover::SAVE_EVERY {
                checkpoint.save(ledger).unwrap_or_else(self.warn);
                last_saved = Instant::now();
            }
            self.discharge(measure, &tablebase.keeping_every_frame(), stage, ledger)?;
            ledger.close(stage);
        }
        Ok(())
    }

    /// Discharges the obligations of `stage`, and those that they give rise to in the same stage.
    fn discharge(
        &self,
        measure: Measure,
        values: &Tablebase,
        stage: Stage,
        ledger: &mut Ledger,
    ) -> Result<(), Unproved> {
        let rules = self.tablebase.game().rules();
        let mut waiting = Role::BOTH.map(|role| ledger.keys(stage, role));
        let mut counted = 0;
        for role in Role::BOTH.into_iter().cycle() {
            if waiting.iter().all(Vec::is_empty) {
                break;
            }
            let mut keys: Vec<Node> = std::mem::take(&mut waiting[role as usize]);
            keys.par_sort_unstable_by_key(|key| key.order());
            keys.dedup();
            for batch in keys.chunks(Prover::BATCH) {
                let examine = |&key| {
                    let obligation = ledger.obligation(stage, role, key);
                    step::examine(rules, measure, values, ledger, obligation)
                };
                let steps: Vec<_> = batch.par_iter().map(examine).collect::<Result<_, _>>()?;
                for step in steps {
                    step.enter(ledger, |new| {
                        if new.stage == stage {
                            waiting[new.role as usize].push(new.key);
                        }
                    });
                }
                let walked = (counted + batch.len() as u64).min(ledger.len(stage));
                (self.advance)(walked - std::mem::replace(&mut counted, walked));
            }
        }
        Ok(())
    }
}
