//! The core has two builds. The small one, without the `full` feature, is what an embed downloads first.

const IS_FULL: bool = cfg!(feature = "full");

/// Marks the way into code that only the full build has. The small build traps here, so the linker drops all that
/// follows, and it can never give another answer than the full build, to which its host then turns.
#[inline]
pub fn require_full() {
    if !IS_FULL {
        std::process::abort();
    }
}

/// Whether there are several, as only a side of many files has. The small build is spared the code that orders them.
#[inline]
pub fn are_several<T>(items: &[T]) -> bool {
    if items.len() > 1 {
        require_full();
    }
    items.len() > 1
}
