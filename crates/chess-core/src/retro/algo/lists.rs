//! Many short linked lists in one vector, at four bytes for each list and for each link.

use std::iter::successors;
use std::num::NonZeroU32;

/// The place of its newest item among the [`Lists`], counted from 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct List(Option<NonZeroU32>);

/// Each item with the rest of its list.
pub(crate) struct Lists<T>(Vec<(T, List)>);

impl<T> Default for Lists<T> {
    fn default() -> Lists<T> {
        Lists(Vec::new())
    }
}

impl<T: Copy> Lists<T> {
    /// How many items were ever pushed.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, list: &mut List, item: T) {
        self.0.push((item, *list));
        *list = List(NonZeroU32::new(self.0.len() as u32));
    }

    /// Newest first.
    pub fn iter(&self, list: List) -> impl Iterator<Item = T> {
        let first = |list: List| Some(self.0[list.0?.get() as usize - 1]);
        successors(first(list), move |&(_, rest)| first(rest)).map(|(item, _)| item)
    }
}
