//! Shrinks the suite for Miri, which is thousands of times slower than a CPU.

/// All of `items`; under Miri only the middle one and the last.
pub(crate) fn thinned<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let items: Vec<T> = items.into_iter().collect();
    let count = items.len();
    let is_kept = move |i| !cfg!(miri) || i == count / 2 || i + 1 == count;
    let numbered = items.into_iter().enumerate();
    numbered.filter_map(move |(i, item)| is_kept(i).then_some(item))
}

pub(crate) const fn scaled<T: Copy>(native: T, miri: T) -> T {
    if cfg!(miri) { miri } else { native }
}
