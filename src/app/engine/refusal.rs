//! Why a command has no answer, as Sanmill tells it under its `StrictFailurePolicy`.

use serde::Serialize;

use crate::table::Error;
use crate::text::{excerpt, printable};

pub(super) struct Refusal {
    pub code: &'static str,
    pub message: String,
    /// The word among the `moves` that is at fault, and its place from 0.
    pub action: Option<(usize, String)>,
}

#[derive(Serialize)]
struct Fields {
    code: &'static str,
    command: String,
    message: String,
    protocol_version: u8,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    action_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

impl Refusal {
    /// A function for `map_err`.
    pub fn with<E: ToString>(code: &'static str) -> impl Fn(E) -> Refusal {
        move |error| Refusal { code, message: error.to_string(), action: None }
    }

    pub fn line(self, command: &str) -> String {
        let quoted = |text: &str| printable(&excerpt(text));
        let (action_index, token) = self.action.map(|(at, token)| (at, quoted(&token))).unzip();
        let fields = Fields {
            code: self.code,
            command: quoted(command),
            message: printable(&self.message),
            protocol_version: 1,
            status: "error",
            action_index,
            token,
        };
        let json = serde_json::to_string(&fields).expect("they are strings and numbers");
        format!("info string sanmill_error {json}")
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal::with("table_unavailable")(error)
    }
}
