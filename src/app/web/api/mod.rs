//! The routes under `/api`. Each is a plain function from the parameters to an answer.

mod board;
mod games;
mod play;
mod position;
mod puzzles;
mod results;
mod review;
mod studies;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};

use super::Library;
use super::error::ApiError;
use super::params::Params;
use crate::game::Referee;
use crate::probe::Tablebase;

/// The largest body of a request, in bytes: some thousands of games.
const LARGEST_BODY: usize = 1 << 20;
/// The largest file that is read as studies, and the most that it can grow to as their JSON.
const LARGEST_RECORDS: usize = 8 << 20;
const LARGEST_STUDIES: usize = 96 << 20;

/// What a route is asked.
struct Call {
    library: Arc<Library>,
    params: Params,
    body: Bytes,
}

pub(super) fn routes() -> Router<Arc<Library>> {
    use MethodFilter as Method;
    Router::new()
        .route("/games", route(Method::GET, games::all))
        .route("/game", route(Method::GET, games::one))
        .route("/results", route(Method::GET, results::all))
        .route("/solve", route(Method::POST, games::solve))
        .route("/position", route(Method::GET, position::value))
        .route("/line", route(Method::GET, position::line))
        .route("/diagram", route(Method::GET, position::diagram))
        .route("/board", route(Method::GET, board::describe))
        .route("/turn", route(Method::GET, play::turn))
        .route("/practice", route(Method::GET, play::practice))
        .route("/review", route(Method::POST, review::review))
        .route("/puzzles", route(Method::GET, puzzles::from_tables))
        .route("/setup", route(Method::GET, position::setup))
        .route("/studies/read", route_up_to(LARGEST_RECORDS, Method::POST, studies::read))
        .route("/studies/review", route_up_to(LARGEST_STUDIES, Method::POST, studies::review))
        .route("/studies/pgn", route_up_to(LARGEST_STUDIES, Method::POST, studies::pgn))
        .route("/studies/summary", route_up_to(LARGEST_STUDIES, Method::POST, studies::summary))
        .route("/studies/puzzles", route_up_to(LARGEST_STUDIES, Method::POST, puzzles::from_slips))
}

fn route<T: IntoResponse + 'static>(
    method: MethodFilter,
    answer: fn(Call) -> Result<T, ApiError>,
) -> MethodRouter<Arc<Library>> {
    route_up_to(LARGEST_BODY, method, answer)
}

/// Reads a request with a body of up to `bytes`, and has `answer` work on it on a thread that may
/// block.
fn route_up_to<T: IntoResponse + 'static>(
    bytes: usize,
    method: MethodFilter,
    answer: fn(Call) -> Result<T, ApiError>,
) -> MethodRouter<Arc<Library>> {
    let handler = async move |State(library),
                              params: Result<Query<Vec<(String, String)>>, QueryRejection>,
                              body: Result<Bytes, BytesRejection>|
                -> Result<Response, ApiError> {
        let body = body.map_err(|refusal| match refusal.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                ApiError::new(status, format!("a request may carry at most {bytes} bytes"))
            }
            status => ApiError::new(status, refusal.body_text()),
        })?;
        let Query(params) = params.map_err(|refusal| ApiError::bad_input(refusal.body_text()))?;
        let params = Params::new(params)?;
        let work = move || answer(Call { library, params, body }).into_response();
        let answered = tokio::task::spawn_blocking(work).await;
        answered.map_err(|cause| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, cause))
    };
    on(method, move |library, params, body| async move { handler(library, params, body).await })
        .layer(DefaultBodyLimit::max(bytes))
}

impl Call {
    /// The tables of the game that is asked about, and the way to the position.
    fn locate(&self) -> Result<(Arc<Tablebase>, Referee), ApiError> {
        let tables = self.library.tables(self.params.game()?);
        let referee = self.params.referee(&tables)?;
        Ok((tables, referee))
    }

    fn seed(&self) -> Result<u64, ApiError> {
        Ok(self.params.get("seed")?.unwrap_or_else(rand::random))
    }
}
