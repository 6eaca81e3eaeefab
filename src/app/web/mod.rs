//! The server behind `merels serve`: the page, and the JSON API that `docs/api.md` describes.

pub(super) mod catalog;
mod connection;
mod guard;
pub(super) mod page;
pub(super) mod results;
mod routes;
mod workshop;

use std::io;
use std::net::TcpListener;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};

use guard::Audience;
pub(crate) use workshop::Workshop;

use crate::api::ApiError;

/// Answers the requests that reach `listener` from the tables of `workshop`, for ever.
///
/// A connection that has been silent for the time `idle` is closed.
pub(crate) fn serve(listener: TcpListener, workshop: Workshop, idle: Duration) -> io::Result<()> {
    let audience = Audience::of(listener.local_addr()?.ip());
    let router = Router::new()
        .merge(page::routes())
        .nest("/api", routes::routes().with_state(Arc::new(workshop)))
        .fallback(async || ApiError::new(StatusCode::NOT_FOUND, "there is no such page"))
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "this page takes another method")
        })
        .layer(middleware::from_fn_with_state(audience, guard::guard));

    // Probing blocks on the disk and the processor, so it has threads of its own: enough that a
    // solve or a long review holds nobody up, and few enough to bound the memory.
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(2 * cores + 2)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        connection::accept_all(tokio::net::TcpListener::from_std(listener)?, router, idle).await
    })
}
