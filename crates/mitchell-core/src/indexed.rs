/// Makes an iterator of a type with a range of `indices` and an `item` for each. Unlike
/// `Iterator::map`, it makes no item that is skipped.
macro_rules! indexed_iterator {
    ($name:ident, $item:ty) => {
        impl Iterator for $name {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.indices.next().map(|index| self.item(index))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.indices.nth(n).map(|index| self.item(index))
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }

            fn count(self) -> usize {
                self.len()
            }
        }

        impl DoubleEndedIterator for $name {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.indices.next_back().map(|index| self.item(index))
            }

            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.indices.nth_back(n).map(|index| self.item(index))
            }
        }

        impl ExactSizeIterator for $name {
            /// Saturates where `usize` is narrower than 64 bits.
            fn len(&self) -> usize {
                self.size_hint().0
            }
        }

        impl core::iter::FusedIterator for $name {}
    };
}

pub(crate) use indexed_iterator;
