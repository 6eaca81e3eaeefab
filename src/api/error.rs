//! The one error type of the routes, and the status that each cause gets.

use std::fmt::Display;

use http::StatusCode;
use serde::Serialize;

use super::Answer;
use crate::find::FindError;
use crate::game::{InvalidGame, InvalidPosition};
use crate::play::{NoExercise, NoPuzzles};
use crate::table::Error;
use crate::text::ParseError;

/// A refusal or a failure, as the client sees it.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub struct ApiError {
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

    /// For a body of more than `bytes`.
    pub fn too_large(bytes: usize) -> ApiError {
        ApiError::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("a request may carry at most {bytes} bytes"),
        )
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

macro_rules! bad_input {
    ($($cause:ty),*) => {$(
        impl From<$cause> for ApiError {
            fn from(error: $cause) -> ApiError {
                ApiError::bad_input(error)
            }
        }
    )*};
}
bad_input!(InvalidGame, InvalidPosition, ParseError);

impl From<ApiError> for Answer {
    fn from(error: ApiError) -> Answer {
        Answer { status: error.status, ..Answer::json(&error) }
    }
}
