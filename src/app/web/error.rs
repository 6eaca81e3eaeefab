//! The one error type of the server, and the status that each cause gets.

use std::fmt::Display;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::build::store::SolveError;
use crate::find::FindError;
use crate::game::{InvalidGame, InvalidPosition};
use crate::play::{NoExercise, NoPuzzles};
use crate::table::Error;
use crate::text::ParseError;

/// A refusal or a failure, as the client sees it.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub(super) struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// The command that builds what is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
}

impl ApiError {
    pub fn new(status: StatusCode, cause: impl Display) -> ApiError {
        ApiError { status, error: cause.to_string(), command: None }
    }

    pub fn bad_input(cause: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, cause)
    }

    /// The same of one game among many.
    pub fn in_game(self, number: usize) -> ApiError {
        ApiError { error: format!("game {number}: {}", self.error), ..self }
    }

    pub fn with_command(self, command: String) -> ApiError {
        ApiError { command: Some(command), ..self }
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> ApiError {
        match &error {
            Error::InvalidPosition(_) => ApiError::bad_input(error),
            Error::NotCovered { .. } => ApiError::new(StatusCode::NOT_FOUND, error),
            Error::Missing { command, .. } => {
                ApiError::new(StatusCode::NOT_FOUND, &error).with_command(command.clone())
            }
            _ => ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }
}

impl From<NoExercise> for ApiError {
    fn from(error: NoExercise) -> ApiError {
        match error {
            NoExercise::Table(error) => error.into(),
            _ => ApiError::new(StatusCode::NOT_FOUND, error),
        }
    }
}

impl From<NoPuzzles> for ApiError {
    fn from(error: NoPuzzles) -> ApiError {
        match error {
            NoPuzzles::Search(FindError::Table(error)) => error.into(),
            _ => ApiError::new(StatusCode::NOT_FOUND, error),
        }
    }
}

macro_rules! status_of {
    ($($cause:ty),* => $status:expr) => {$(
        impl From<$cause> for ApiError {
            fn from(error: $cause) -> ApiError {
                ApiError::new($status, error)
            }
        }
    )*};
}
status_of!(InvalidGame, InvalidPosition, ParseError => StatusCode::BAD_REQUEST);
status_of!(SolveError => StatusCode::INTERNAL_SERVER_ERROR);

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
