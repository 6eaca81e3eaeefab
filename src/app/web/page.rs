//! The files of the page, which are inside the program. No request reads any other.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("page/", $name))),)*]
    };
}

/// The name and the text of each.
type Files = &'static [(&'static str, &'static str)];

pub(in crate::app) const INDEX: &str = include_str!("page/index.html");

/// All else that the page needs, wherever it gets its answers.
pub(in crate::app) const SHARED: Files = files! {
    "icon.svg" "board.css" "page.css" "panels.css"
    "address.js" "api.js" "app.js" "board.js" "desk.js" "dom.js" "draft.js" "explore.js" "files.js"
    "frame.js" "games.js" "graph.js" "main.js" "marks.js" "parts.js" "play.js" "practice.js"
    "problem.js" "recent.js" "records.js" "request.js" "results.js" "review.js" "score.js" "setup.js"
    "share.js" "store.js" "summary.js" "tree.js" "words.js"
};

/// What gets them from this server.
const FOR_SERVER: Files = files!("server.js");

/// What gets them from the WebAssembly module: in the page, and in its worker.
pub(in crate::app) const FOR_SITE: Files = files!("site/host.js" "site/offline.js");
pub(in crate::app) const FOR_WORKER: Files = files! {
    "site/copy.js" "site/engine.js" "site/http.js" "site/shelf.js" "site/volume.js" "site/worker.js"
};
pub(in crate::app) const SERVICE_WORKER: &str = include_str!("page/site/service.js");

pub(super) fn routes() -> Router {
    let index = Router::new().route("/", get(Html(INDEX)));
    SHARED.iter().chain(FOR_SERVER).fold(index, |router, &(name, text)| {
        let kind = match name.rsplit('.').next() {
            Some("svg") => "image/svg+xml",
            Some("css") => "text/css; charset=utf-8",
            _ => "text/javascript; charset=utf-8",
        };
        router.route(&format!("/{name}"), get(([(CONTENT_TYPE, kind)], text)))
    })
}
