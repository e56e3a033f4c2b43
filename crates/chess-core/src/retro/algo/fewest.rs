//! Cutting a list down to what an argument needs.

/// Some of the `items` of which a claim still `holds`, with none to spare. The first go first.
pub(crate) fn fewest<T: Clone>(mut items: Vec<T>, holds: impl Fn(&[T]) -> bool) -> Vec<T> {
    let mut kept = 0;
    while kept < items.len() {
        let fewer = [&items[..kept], &items[kept + 1..]].concat();
        if holds(&fewer) { items = fewer } else { kept += 1 }
    }
    items
}

/// The same, but the last go first.
pub(crate) fn fewest_from_the_end<T: Clone>(items: Vec<T>, holds: impl Fn(&[T]) -> bool) -> Vec<T> {
    let reversed = |items: &[T]| Vec::from_iter(items.iter().rev().cloned());
    reversed(&fewest(reversed(&items), |fewer| holds(&reversed(fewer))))
}
