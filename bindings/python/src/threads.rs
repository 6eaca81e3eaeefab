//! Work without the interpreter's lock, which Ctrl-C can end and a fork cannot break.
//!
//! A child of `fork` has only one thread, and would wait for ever for a lock that another held. So a
//! fork waits until no probe is running, and no pool of threads outlives its call.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, sleep};
use std::time::Duration;

use merels::unstable::Stop;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{ResourceError, raise};

/// How often a call that waits looks for a signal.
pub const TICK: Duration = Duration::from_millis(50);
const MOMENT: Duration = Duration::from_micros(200);

/// Only the end of a probe changes these without the interpreter's lock, so none slips in beside a fork.
static PROBES: AtomicUsize = AtomicUsize::new(0);
static FORKS: AtomicUsize = AtomicUsize::new(0);

/// Stands for work that may hold a tablebase's locks.
struct Probing;

impl Probing {
    fn begin(py: Python<'_>) -> Probing {
        while FORKS.load(SeqCst) > 0 {
            py.detach(|| sleep(MOMENT));
        }
        PROBES.fetch_add(1, SeqCst);
        Probing
    }
}

impl Drop for Probing {
    fn drop(&mut self) {
        PROBES.fetch_sub(1, SeqCst);
    }
}

#[pyfunction]
pub fn before_fork() {
    FORKS.fetch_add(1, SeqCst);
    while PROBES.load(SeqCst) > 0 {
        sleep(MOMENT);
    }
}

#[pyfunction]
pub fn after_fork(is_child: bool) {
    FORKS.store(if is_child { 0 } else { FORKS.load(SeqCst).saturating_sub(1) }, SeqCst);
}

/// Runs `work`, which is short, on this thread.
pub fn briefly<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    let probing = Probing::begin(py);
    py.detach(move || {
        let _probing = probing;
        work()
    })
}

/// A pool of the threads that are `asked` for, or of one for each core, but no more than is `useful`.
pub fn pool(asked: Option<NonZeroUsize>, useful: usize) -> PyResult<ThreadPool> {
    /// Idle threads look for work in each other's queues, so with many more a pool does little else.
    const MOST_PER_CORE: usize = 8;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads =
        asked.map_or(cores, NonZeroUsize::get).min(MOST_PER_CORE * cores).min(useful.max(1));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        raise::<ResourceError>(format_args!("cannot start {threads} threads: {cause}"))
    })
}

/// Runs `work` on `pool`. If a signal's handler raises an exception, `work` is asked to stop, and that
/// exception is the result.
pub fn on_pool<T: Send>(
    py: Python<'_>,
    pool: ThreadPool,
    work: impl FnOnce(&Stop) -> T + Send,
) -> PyResult<T> {
    let (probing, stop) = (Probing::begin(py), &Stop::default());
    let (done, is_done) = std::sync::mpsc::channel::<()>();
    py.detach(move || {
        thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let _guards = (probing, done);
                pool.install(|| work(stop))
            });
            while is_done.recv_timeout(TICK) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
