//! The routes under `/api`: those of every front end, and those that need a server.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, MethodRouter, on};

use super::catalog::catalog;
use super::results::results;
use super::workshop::Workshop;
use crate::api::{Answer, ApiError, Call, Form, Params, Route, StatusCode};

/// The bytes that a route reads, and ignores, if it has no use for a body.
const UNUSED_BODY: usize = 1 << 20;

pub(super) fn routes() -> Router<Arc<Workshop>> {
    let own = Router::new()
        .route("/games", route(None, games))
        .route("/game", route(None, game))
        .route("/results", route(None, all_results))
        .route("/solve", route(Some(UNUSED_BODY), solve));
    let shared = Route::ALL.into_iter().filter(|shared| shared.name != "game");
    shared.fold(own, |router, Route { name, largest_body, answer }| {
        router.route(&format!("/{name}"), route(largest_body, move |_, call| answer(call)))
    })
}

fn games(workshop: &Workshop, _: Call) -> Result<Answer, ApiError> {
    Ok(Answer::json(&catalog(&workshop.held_games()?, |game| workshop.describe(game))))
}

fn game(workshop: &Workshop, call: Call) -> Result<Answer, ApiError> {
    Ok(Answer::json(&workshop.describe(call.params.game()?)))
}

fn all_results(workshop: &Workshop, call: Call) -> Result<Answer, ApiError> {
    Ok(Answer::json(&results(call.library, &workshop.held_games()?)))
}

fn solve(workshop: &Workshop, call: Call) -> Result<Answer, ApiError> {
    workshop.solve(call.params.game()?)?;
    game(workshop, call)
}

/// Reads a request, which is a POST if it may have a body, and has `answer` work on it on a thread
/// that may block.
fn route(
    largest_body: Option<usize>,
    answer: impl Fn(&Workshop, Call) -> Result<Answer, ApiError> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Workshop>> {
    let method = if largest_body.is_some() { MethodFilter::POST } else { MethodFilter::GET };
    let bytes = largest_body.unwrap_or(UNUSED_BODY);
    let handler = async move |State(workshop): State<Arc<Workshop>>,
                              params: Result<Query<Vec<(String, String)>>, QueryRejection>,
                              body: Result<Bytes, BytesRejection>|
                -> Result<Answer, ApiError> {
        let body = body.map_err(|refusal| match refusal.status() {
            StatusCode::PAYLOAD_TOO_LARGE => ApiError::too_large(bytes),
            status => ApiError::new(status, refusal.body_text()),
        })?;
        let Query(params) = params.map_err(|refusal| ApiError::bad_input(refusal.body_text()))?;
        let params = Params::new(params)?;
        let work = move || {
            let call =
                Call { library: &workshop.library, params, body: &body, seed: rand::random() };
            answer(&workshop, call)
        };
        let answered = tokio::task::spawn_blocking(work).await;
        answered.map_err(|cause| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, cause))?
    };
    on(method, move |workshop, params, body| async move { handler(workshop, params, body).await })
        .layer(DefaultBodyLimit::max(bytes))
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let kind = match self.form {
            Form::Json => "application/json",
            Form::Svg => "image/svg+xml",
            Form::Plain => "text/plain; charset=utf-8",
            Form::Sheet => "text/html; charset=utf-8",
        };
        // A sheet has its style in it, which a page of this server may not have. So it is a file to save.
        let saved = (self.form == Form::Sheet)
            .then_some([(CONTENT_DISPOSITION, "attachment; filename=puzzles.html")]);
        (self.status, [(CONTENT_TYPE, kind)], saved, self.text).into_response()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        Answer::from(self).into_response()
    }
}
