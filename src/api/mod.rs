//! The questions that a front end asks, and their answers as text. `docs/api.md` describes them.
//!
//! Each route is a plain function, so that the server and the WebAssembly module give the same answers.

mod answer;
mod board;
mod call;
mod error;
pub mod game;
mod library;
mod params;
mod play;
mod position;
mod puzzles;
mod review;
mod studies;

pub use answer::{Answer, Form};
pub use call::Call;
pub use error::ApiError;
pub use http::StatusCode;
pub use library::Library;
pub use params::Params;

/// The largest body of a request, in bytes: some thousands of games.
const LARGEST_RECORD: usize = 1 << 20;
/// The largest file that is read as studies, and the most that it can grow to as their JSON.
const LARGEST_FILE: usize = 8 << 20;
const LARGEST_STUDIES: usize = 96 << 20;

/// One kind of question.
#[derive(Clone, Copy)]
pub struct Route {
    pub name: &'static str,
    /// The most bytes in its body, if it takes one.
    pub largest_body: Option<usize>,
    pub answer: fn(Call) -> Result<Answer, ApiError>,
}

impl Route {
    pub const ALL: [Route; 15] = [
        Route::new("game", None, game::one),
        Route::new("position", None, position::value),
        Route::new("line", None, position::line),
        Route::new("diagram", None, position::diagram),
        Route::new("setup", None, position::setup),
        Route::new("board", None, board::describe),
        Route::new("turn", None, play::turn),
        Route::new("practice", None, play::practice),
        Route::new("puzzles", None, puzzles::from_tables),
        Route::new("review", Some(LARGEST_RECORD), review::review),
        Route::new("studies/read", Some(LARGEST_FILE), studies::read),
        Route::new("studies/review", Some(LARGEST_STUDIES), studies::review),
        Route::new("studies/pgn", Some(LARGEST_STUDIES), studies::pgn),
        Route::new("studies/summary", Some(LARGEST_STUDIES), studies::summary),
        Route::new("studies/puzzles", Some(LARGEST_STUDIES), puzzles::from_slips),
    ];

    const fn new(
        name: &'static str,
        largest_body: Option<usize>,
        answer: fn(Call) -> Result<Answer, ApiError>,
    ) -> Route {
        Route { name, largest_body, answer }
    }
}
