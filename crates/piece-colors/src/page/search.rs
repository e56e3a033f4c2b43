//! A search that reports as it goes, since the page can stop it only by ending it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use chess_core::retro::words::english::{figure, plural};
use chess_core::retro::{Clock, Cut, Monitor, Phase, Solution};
use serde::Serialize;

use super::query::Query;
use super::report::{Report, awaits_reasons};
use super::worker;
use crate::answer::Answer;

/// The least time between two pieces of news.
const PAUSE: Duration = Duration::from_millis(200);
/// The search gets so many times as long as a report took, so that long lists cannot stall it.
const WORK_PER_REPORT: u32 = 20;

/// What a search sends while it runs. An interim report is worded as if it had stopped there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum News {
    Progress { activity: String },
    Interim { report: Report },
    Final { report: Report },
}

pub fn run(query: &Query) {
    let entry =
        query.entry().and_then(Result::ok).expect("the page solves only what it could read");
    let (request, start) = (query.request(), worker::now());
    worker::post(&News::Progress { activity: "Searching".to_string() });
    let desk = Arc::new(Mutex::new(Desk { due: start + PAUSE, ..Desk::default() }));

    let (observed, observed_entry) = (Arc::clone(&desk), entry.clone());
    let observer = move |solution: &Solution| {
        let mut solution = solution.clone();
        // It is shown as if the time had run out, and kept only if the user stops the search.
        solution
            .cuts
            .iter_mut()
            .filter(|cut| **cut == Cut::Time)
            .for_each(|cut| *cut = Cut::Stopped);
        lock(&observed).offer(Answer::new(observed_entry.clone(), request, solution, true));
    };
    let monitor = Arc::new_cyclic(|monitor| {
        let (monitor, desk) = (monitor.clone(), Arc::clone(&desk));
        Monitor::with_clock(Reporter { query: query.clone(), monitor, desk })
            .with_observer(observer)
    });

    let mut answer = Answer::search(entry, request, &monitor);
    if awaits_reasons(&answer) {
        worker::post(&News::Interim { report: Report::new(&answer, query) });
        lock(&desk).latest = None;
    } else {
        lock(&desk).offer(answer.clone());
    }
    lock(&desk).is_explaining = true;
    answer.explain(worker::now() - start, &monitor);
    worker::post(&News::Final { report: Report::new(&answer, query) });
}

/// What the next news is made of.
#[derive(Debug, Default)]
struct Desk {
    due: Duration,
    latest: Option<Answer>,
    is_latest_sent: bool,
    is_explaining: bool,
}

impl Desk {
    fn offer(&mut self, answer: Answer) {
        self.is_latest_sent &=
            self.latest.as_ref().is_some_and(|it| it.solution == answer.solution);
        self.latest = Some(answer);
    }
}

fn lock(desk: &Mutex<Desk>) -> MutexGuard<'_, Desk> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A clock that posts the news when it is read, which a search does all the time.
#[derive(Debug)]
struct Reporter {
    query: Query,
    monitor: Weak<Monitor>,
    desk: Arc<Mutex<Desk>>,
}

impl Clock for Reporter {
    fn now(&self) -> Duration {
        let (now, mut desk) = (worker::now(), lock(&self.desk));
        if now >= desk.due {
            self.post(&desk);
            desk.is_latest_sent = true;
            desk.due = now + PAUSE.max((worker::now() - now) * WORK_PER_REPORT);
        }
        now
    }
}

impl Reporter {
    fn post(&self, desk: &Desk) {
        let unsent = desk.latest.as_ref().filter(|_| !desk.is_latest_sent);
        let interim = unsent.map(|it| News::Interim { report: Report::new(it, &self.query) });
        let progress = self.monitor.upgrade().map(|monitor| {
            let activity =
                if desk.is_explaining { "Explaining".into() } else { activity(&monitor) };
            News::Progress { activity }
        });
        interim.into_iter().chain(progress).for_each(|news| worker::post(&news));
    }
}

fn activity(monitor: &Monitor) -> String {
    let phase = match monitor.phase() {
        Phase::Coloring => "Trying colors and men",
        Phase::Refuting => "Looking for a refutation",
        Phase::Proving => "Looking for a proof game",
        Phase::Varying => {
            return format!("Trying versions, {} left", figure(monitor.versions_left() as u64));
        }
        _ => "Searching",
    };
    format!("{phase}, {} left", plural(monitor.colorings_left(), "candidate"))
}
