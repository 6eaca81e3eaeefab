//! Positions drawn by lot.

use rand::prelude::*;

use super::{Arrangement, Board, Material, Point, Position};

impl Position {
    /// A position with these counts and White to move, each as likely as any other.
    #[doc(hidden)]
    pub fn random(rng: &mut impl Rng, board: Board, material: Material) -> Position {
        let mut points: Vec<Point> = board.points().iter().collect();
        points.shuffle(rng);
        let mut points = points.into_iter();
        let [mover, opponent] =
            material.men.map(|count| points.by_ref().take(count.into()).collect());
        Position::from_arrangement(Arrangement { mover, opponent }, material.hands)
    }
}
