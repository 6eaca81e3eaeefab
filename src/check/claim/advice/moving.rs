//! Advice about the moving phase.

use rayon::prelude::*;

use super::{Finding, Share, Verdict, stream};
use crate::check::verify::Sample;
use crate::game::{Board, Material, Outcome, Position};
use crate::probe::Tablebase;
use crate::table::{Error, Stats};

/// The most men that both players can have, and the three counts below, down to `fewest`.
fn counts(tablebase: &Tablebase, fewest: u8) -> impl Iterator<Item = u8> {
    let [first, second] = tablebase.game().men();
    (fewest..=first.min(second)).rev().take(4)
}

/// The verdict on "nearly always", which holds from nine in ten, and in part from one in two.
fn nearly_always(share: Option<Share>) -> Verdict {
    let fraction = share.and_then(Share::fraction);
    Verdict([0.5, 0.9].map(|least| fraction.map(|fraction| fraction >= least)).into())
}

pub(super) fn one_man_down(tablebase: &Tablebase) -> Result<Finding, Error> {
    let stats = |men| -> Result<Stats, Error> {
        let table = tablebase.solved_kinds(Material { men, hands: [0, 0] })[0];
        Ok(tablebase.header(table)?.stats)
    };
    let lost_by = |men: [u8; 2]| -> Result<Share, Error> {
        let (to_move, waiting) = (stats(men)?, stats([men[1], men[0]])?);
        let all = to_move.wins + to_move.draws + to_move.losses;
        Ok(Share { hits: to_move.losses + waiting.wins, of: 2 * all })
    };
    let (mut figures, mut largest) = (Vec::new(), None);
    for men in counts(tablebase, Material::FEWEST + 1) {
        let (down, level) = (lost_by([men - 1, men])?, lost_by([men, men])?);
        largest.get_or_insert(down);
        figures.push(format!("{} men against {men} lose {down}; {men} men lose {level}.", men - 1));
    }
    Ok(Finding {
        advice: "Starting the moving phase one man down is close to fatal.",
        method: "An exact count over all arrangements with empty hands, either side to move. The \
                 advice holds if the first figure is at least 90%, and in part if at least 50%."
            .to_owned(),
        figures,
        verdict: nearly_always(largest),
    })
}

pub(super) fn double_mill(tablebase: &Tablebase, sample: Sample) -> Result<Finding, Error> {
    /// A mill, and the two men with whom one of its men makes another.
    const FEWEST: u8 = 5;
    let (mut figures, mut all) = (Vec::new(), Vec::new());
    for men in counts(tablebase, FEWEST) {
        let material = Material { men: [men, men], hands: [0, 0] };
        let owner_wins = |number| {
            let mut rng = stream(sample, number);
            let mut position = Position::random(&mut rng, Board::Standard, material);
            while !position.has_double_mill(Board::Standard) {
                position = Position::random(&mut rng, Board::Standard, material);
            }
            let [own, other] = [tablebase.probe(&position)?, tablebase.probe(&position.passed())?];
            Ok((own.outcome() == Outcome::Win, other.outcome() == Outcome::Loss))
        };
        let outcomes = (0..sample.size).into_par_iter().map(owner_wins);
        let (to_move, waiting): (Vec<_>, Vec<_>) = outcomes.collect::<Result<_, Error>>()?;
        let [first, second] = [&to_move, &waiting].map(|wins| Share::from_iter(wins.clone()));
        figures
            .push(format!("{men} men each: its owner wins {first} if to move, {second} if not."));
        all.extend(to_move.into_iter().chain(waiting));
    }
    Ok(Finding {
        advice: "A double mill can hardly be answered.",
        method: format!(
            "For each count, {} random arrangements in which one player can slide a man from a \
             mill into another, whatever the other player has. The advice holds if the owner wins \
             at least 90% of them all, and in part if at least 50%.",
            sample.size
        ),
        figures,
        verdict: nearly_always(Some(all.into_iter().collect())),
    })
}
