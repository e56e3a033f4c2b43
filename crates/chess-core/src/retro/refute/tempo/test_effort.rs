//! Effort and histories for the tests, with no time limit.

use std::time::Duration;

use crate::retro::refute::history_cache::{Histories, HistoryCache};
use crate::retro::work::{Deadline, Effort, Monitor};

pub(super) fn with_histories<T>(test: impl FnOnce(Histories) -> T) -> T {
    let (monitor, cache) = (Monitor::default(), HistoryCache::default());
    test(Histories { cache: &cache, deadline: Deadline::after(Duration::MAX, &monitor) })
}

pub(super) fn with_effort<T>(steps: u64, test: impl FnOnce(&mut Effort) -> T) -> T {
    with_histories(|histories| test(&mut Effort::new(steps, histories.deadline)))
}
