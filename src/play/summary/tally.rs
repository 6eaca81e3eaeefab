//! What is counted for a player. A slip is a turn that changed the result.

use std::ops::AddAssign;

use serde::Serialize;

use crate::game::{Outcome, Score, Side};
use crate::play::review::{Phase, Review, SlipKind};

/// How somebody did, in one game or in many.
#[derive(Debug, Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub tally: Tally,
}

/// Declares the counts once, for the JSON, the columns and the sum.
macro_rules! tally {
    ($($(#[$doc:meta])* $count:ident,)*) => {
        #[derive(Debug, Default, Serialize)]
        pub struct Tally {
            $($(#[$doc])* pub $count: u32,)*
        }

        impl Tally {
            pub const NAMES: &[&str] = &[$(stringify!($count)),*];

            /// In the order of [`Tally::NAMES`].
            pub fn counts(&self) -> Vec<u32> {
                vec![$(self.$count),*]
            }
        }

        impl AddAssign<&Tally> for Tally {
            fn add_assign(&mut self, other: &Tally) {
                $(self.$count += other.$count;)*
            }
        }
    };
}

tally! {
    games,
    won,
    drawn,
    lost,
    /// The games that stop at a fault or lack a value, and so may have more slips than are counted.
    incomplete,
    slips,
    wins_given_away,
    draws_given_away,
    /// The slips that a club player could see.
    short,
    placing,
    moving,
    flying,
    /// The opponent's slips.
    chances,
    /// Those of them that the player's own next slip or the final score undid.
    unpunished,
}

impl Tally {
    /// How `side` did in one game.
    pub fn of(review: &Review, side: Side) -> Tally {
        let outcome = review.score.map(|score| match score {
            Score::Drawn => Outcome::Draw,
            Score::Won(winner) if winner == side => Outcome::Win,
            Score::Won(_) => Outcome::Loss,
        });
        let has = |result| u32::from(outcome == Some(result));
        let mut tally = Tally {
            games: 1,
            won: has(Outcome::Win),
            drawn: has(Outcome::Draw),
            lost: has(Outcome::Loss),
            incomplete: u32::from(!review.is_whole()),
            ..Tally::default()
        };
        // What the opponent's last slip offers, until the player slips too.
        let mut offered = None;
        for turn in &review.turns {
            let (Some(slip), Some(value)) = (&turn.mistake, turn.value) else { continue };
            if turn.side != side.name() {
                tally.chances += 1;
                offered = Some(!value.outcome());
                continue;
            }
            tally.slips += 1;
            tally.unpunished += u32::from(offered.take().is_some());
            tally.short += u32::from(slip.kind == Some(SlipKind::Short));
            match slip.was.outcome() {
                Outcome::Win => tally.wins_given_away += 1,
                _ => tally.draws_given_away += 1,
            }
            match slip.phase {
                Phase::Placing => tally.placing += 1,
                Phase::Moving => tally.moving += 1,
                Phase::Flying => tally.flying += 1,
            }
        }
        tally.unpunished += u32::from(outcome.is_some() && outcome < offered);
        tally
    }
}
