/// A buffer of 4-byte values that starts on a cache line, since a vector that straddles two costs double.
#[derive(Default)]
pub(super) struct Aligned<T>(Vec<T>);

impl<T: Copy + Default> Aligned<T> {
    /// `len` values, as their last user left them.
    pub(super) fn take(&mut self, len: usize) -> &mut [T] {
        const SLACK: usize = 15;
        if self.0.len() < len + SLACK {
            self.0.resize(len + SLACK, T::default());
        }
        let start = self.0.as_ptr().align_offset(64).min(SLACK);
        &mut self.0[start..start + len]
    }
}
