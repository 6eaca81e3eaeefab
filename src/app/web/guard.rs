//! Keeping other web sites out.
//!
//! A browser lets any site send requests to a port on loopback. A site that names the port outright
//! gives itself away by its `Origin`, and one that points its own name at loopback by its `Host`.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::api::ApiError;

/// The page runs its own files and nothing else, and no other page may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Who is meant to reach the server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    ThisMachine,
    /// Under names that the server cannot know.
    Network,
}

impl Audience {
    pub fn of(listening_on: IpAddr) -> Audience {
        if listening_on.to_canonical().is_loopback() {
            Audience::ThisMachine
        } else {
            Audience::Network
        }
    }

    fn admit(self, headers: &HeaderMap) -> Result<(), &'static str> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        let own = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, name)| name.eq_ignore_ascii_case(host))
        };
        if self == Audience::ThisMachine && !names_loopback(host) {
            Err("the Host is foreign: this server answers to localhost and loopback addresses only")
        } else if !text(header::ORIGIN).is_none_or(own) {
            Err("the Origin is foreign: this server answers its own page only")
        } else {
            Ok(())
        }
    }
}

fn names_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let address = name.trim_matches(['[', ']']).parse().map(Audience::of);
        name.eq_ignore_ascii_case("localhost") || address == Ok(Audience::ThisMachine)
    })
}

/// Refuses requests from other sites, and tells browsers how little to trust every answer.
pub(super) async fn guard(
    State(audience): State<Audience>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match audience.admit(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => ApiError::new(StatusCode::FORBIDDEN, cause).into_response(),
    };
    let safeguards = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // Tables come and go, and the page changes with the program.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response
        .headers_mut()
        .extend(safeguards.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(audience: Audience, host: &str, origin: Option<&str>) -> bool {
        let mut headers = HeaderMap::new();
        headers.insert(header::HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
        audience.admit(&headers).is_ok()
    }

    #[test]
    fn loopback_answers_to_its_own_names_only() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:9", "127.8.0.1", "[::1]:9"] {
            assert!(admits(Audience::ThisMachine, host, None), "{host}");
        }
        for host in ["", "mill.example", "localhost.example", "127.0.0.1.example:9", "192.0.2.1"] {
            assert!(!admits(Audience::ThisMachine, host, None), "{host}");
        }
        assert!(admits(Audience::Network, "mill.example", None));
    }

    #[test]
    fn the_origin_must_be_the_host() {
        for audience in [Audience::ThisMachine, Audience::Network] {
            assert!(admits(audience, "localhost:9", Some("http://localhost:9")));
            for origin in ["null", "http://localhost:90", "http://mill.example:9"] {
                assert!(!admits(audience, "localhost:9", Some(origin)), "{origin}");
            }
        }
    }
}
