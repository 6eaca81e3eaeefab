//! The files of the page, which are inside the program. No request reads any other.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("page/", $name))),)*)*]
    };
}

pub(super) fn routes() -> Router {
    let files = files! {
        "image/svg+xml": "icon.svg";
        "text/css; charset=utf-8": "board.css" "page.css" "panels.css";
        "text/javascript; charset=utf-8":
            "address.js" "api.js" "app.js" "board.js" "desk.js" "dom.js" "draft.js" "explore.js"
            "files.js" "frame.js" "games.js" "graph.js" "main.js" "marks.js" "parts.js" "play.js"
            "practice.js" "problem.js" "recent.js" "records.js" "results.js" "review.js" "score.js"
            "setup.js" "share.js" "store.js" "summary.js" "tree.js" "words.js";
    };
    let index = Router::new().route("/", get(Html(include_str!("page/index.html"))));
    files.into_iter().fold(index, |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
