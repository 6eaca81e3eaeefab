//! Solving, on a thread of its own, so that Python stays free for signals and for showing progress.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use merels::Measure;
use merels::unstable::Folder;
use merels::unstable::store::{Event, Holding, Job, cpu_time};
use pyo3::prelude::*;

use crate::errors;
use crate::game::Game;
use crate::threads::{TICK, pool};

/// How far a solve is: the tables that are done, all that there are to do, and the share of the work.
type Progress = (usize, usize, f64);

/// `report` gets a `Progress`, or None while another process has the folder.
#[pyfunction]
pub fn solve(
    folder: PathBuf,
    game: Game,
    quick: bool,
    max_men: Option<u8>,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    report: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let measure = if quick { Measure::Dtz } else { Measure::Depth };
    let job = Job { memory, ..Job::new(Holding::up_to(game.0, max_men).measured(measure)) };
    let (stop, pool, py) = (job.stop.clone(), pool(threads, usize::MAX)?, report.py());
    let (sender, receiver) = mpsc::channel();
    let solver = std::thread::spawn(move || {
        let mut tally = Tally::default();
        pool.install(move || {
            job.run(&Folder::new(folder), |event| {
                tally.after(event).into_iter().for_each(|news| _ = sender.send(news))
            })
        })
    });

    let receiver = Mutex::new(receiver);
    let followed = loop {
        let news = py.detach(|| receiver.lock().expect("no holder panics").recv_timeout(TICK));
        let told = match news {
            Err(RecvTimeoutError::Disconnected) => break Ok(()),
            Err(RecvTimeoutError::Timeout) => Ok(()),
            Ok(progress) => report.call1((progress,)).map(drop),
        };
        if let Err(exception) = told.and_then(|()| py.check_signals()) {
            stop.request();
            break Err(exception);
        }
    };
    let solved =
        py.detach(|| solver.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    followed.and(solved.map_err(errors::of_solve))
}

#[derive(Default)]
struct Tally {
    /// Tables and processor time: those that are done, and all.
    tables: [usize; 2],
    time: [Duration; 2],
}

impl Tally {
    /// What there is to report after `event`, if anything.
    fn after(&mut self, event: Event) -> Option<Option<Progress>> {
        match event {
            Event::Waiting => return Some(None),
            Event::Planned(work) => (self.tables[1], self.time[1]) = (work.tables, work.cpu_time),
            Event::Solved(unit, _) => {
                self.tables[0] += unit.tables().len();
                self.time[0] += cpu_time(unit);
            }
            _ => return None,
        }
        let [done, all] = self.tables;
        let share =
            if done >= all { 1.0 } else { self.time[0].div_duration_f64(self.time[1]).min(1.0) };
        Some(Some((done, all, share)))
    }
}
