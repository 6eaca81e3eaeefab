//! What a route gives back.

use http::StatusCode;
use serde::Serialize;

use crate::text::harmless_json;

pub struct Answer {
    pub status: StatusCode,
    pub form: Form,
    pub text: String,
}

/// The kinds of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Json,
    Svg,
    Plain,
    /// A sheet of puzzles, as HTML.
    Sheet,
}

impl Answer {
    pub fn new(form: Form, text: impl ToString) -> Answer {
        Answer { status: StatusCode::OK, form, text: text.to_string() }
    }

    pub fn json(value: &impl Serialize) -> Answer {
        let text = harmless_json(serde_json::to_string(value).expect("every key is a string"));
        Answer { status: StatusCode::OK, form: Form::Json, text }
    }
}
