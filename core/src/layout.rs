//! The one way to divide a buffer. A layout is stated once, and gives both its parts and its size.

use bytemuck::{Pod, cast_slice_mut};

/// Defines a struct of slices that lie one after the other, each from the start of a word. Its
/// field `rest` is the memory after them.
macro_rules! layout {
    (
        $(#[$doc:meta])*
        $visibility:vis struct $name:ident($($size:ident: $size_type:ty),*) {
            $($(#[$part_doc:meta])* $part:ident: [$item:ty; $count:expr],)*
        }
    ) => {
        $(#[$doc])*
        #[allow(dead_code, reason = "not every layout needs its rest or its size")]
        $visibility struct $name<'m> {
            $($(#[$part_doc])* pub $part: &'m mut [$item],)*
            pub rest: &'m mut [u32],
        }

        #[allow(dead_code, reason = "as above")]
        impl<'m> $name<'m> {
            /// The words before the rest.
            pub const fn words($($size: $size_type),*) -> usize {
                0usize$(.saturating_add($crate::layout::words_of::<$item>($count)))*
            }

            /// Divides a memory that has at least so many words.
            pub fn carve($($size: $size_type,)* mut rest: &'m mut [u32]) -> Self {
                Self { $($part: $crate::layout::take(&mut rest, $count),)* rest }
            }
        }
    };
}

pub(crate) use layout;

/// The words that hold so many items. A size that overflows is larger than any buffer.
pub const fn words_of<T>(count: usize) -> usize {
    match count.checked_mul(size_of::<T>()) {
        Some(bytes) => bytes.div_ceil(size_of::<u32>()),
        None => usize::MAX,
    }
}

/// Takes so many items from the front of the memory.
#[inline]
pub fn take<'m, T: Pod>(memory: &mut &'m mut [u32], count: usize) -> &'m mut [T] {
    cast_slice_mut(take_bytes(memory, count * size_of::<T>()))
}

fn take_bytes<'m>(memory: &mut &'m mut [u32], bytes: usize) -> &'m mut [u8] {
    let words;
    (words, *memory) = core::mem::take(memory).split_at_mut(bytes.div_ceil(size_of::<u32>()));
    &mut cast_slice_mut(words)[..bytes]
}

/// As many items as the memory holds.
pub fn take_all<T: Pod>(mut memory: &mut [u32]) -> &mut [T] {
    let count = size_of_val(memory) / size_of::<T>();
    take(&mut memory, count)
}
