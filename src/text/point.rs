//! The names of points, such as `d6`.

use std::sync::LazyLock;

use super::{ParseError, excerpt};
use crate::game::{Board, Point};

/// The point of the 24 that has this place, counted from 0 and row by row from the top left.
pub(super) fn in_rows(place: usize) -> Option<Point> {
    const ROWS: &str = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
    Board::Standard.parse_point(ROWS.split(' ').nth(place)?).ok()
}

impl Board {
    /// The file and rank of `point`, each counted from 0 at the bottom left corner.
    pub(crate) fn coordinates(self, point: Point) -> (u8, u8) {
        const CLOCKWISE: [(i8, i8); 8] =
            [(-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)];
        let centre = self.points().len() as i8 / 8;
        let radius = (centre - point.ring() as i8).max(1);
        let (x, y) = CLOCKWISE[usize::from(point.step())];
        ((centre + x * radius) as u8, (centre + y * radius) as u8)
    }

    /// The name of `point`, such as `d6`.
    pub fn point_name(self, point: Point) -> String {
        let (file, rank) = self.coordinates(point);
        format!("{}{}", char::from(b'a' + file), rank + 1)
    }

    /// Reads the name of a point, in any letter case.
    ///
    /// # Errors
    ///
    /// If the board has no such point.
    pub fn parse_point(self, name: &str) -> Result<Point, ParseError> {
        /// For each board, the point on each file and rank.
        static GRIDS: LazyLock<[[[Option<Point>; 7]; 7]; 3]> = LazyLock::new(|| {
            let mut grids = [[[None; 7]; 7]; 3];
            for board in Board::ALL {
                for point in board.points().iter() {
                    let (file, rank) = board.coordinates(point);
                    grids[board as usize][usize::from(file)][usize::from(rank)] = Some(point);
                }
            }
            grids
        });
        let place =
            |letter: u8, first| usize::from(letter.to_ascii_lowercase().wrapping_sub(first));
        let point = match *name.as_bytes() {
            [file, rank] => GRIDS[self as usize]
                .get(place(file, b'a'))
                .and_then(|it| *it.get(place(rank, b'1'))?),
            _ => None,
        };
        point.ok_or_else(|| ParseError::Point(excerpt(name)))
    }
}
