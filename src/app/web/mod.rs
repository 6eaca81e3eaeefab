//! The server behind `merels serve`: the page, and the JSON API that `docs/api.md` describes.

mod api;
mod connection;
mod error;
mod guard;
mod library;
mod page;
mod params;

use std::io;
use std::net::TcpListener;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};

use error::ApiError;
use guard::Audience;
pub(crate) use library::Library;

/// Answers the requests that reach `listener` from the tables of `library`, for ever.
///
/// A connection that has been silent for the time `idle` is closed.
pub(crate) fn serve(listener: TcpListener, library: Library, idle: Duration) -> io::Result<()> {
    let audience = Audience::of(listener.local_addr()?.ip());
    let router = Router::new()
        .merge(page::routes())
        .nest("/api", api::routes().with_state(Arc::new(library)))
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
