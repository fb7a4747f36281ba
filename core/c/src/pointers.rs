//! Turns C's pointers into references, after all the checks that can be made.
//!
//! A pointer that passes them must be valid for the items that it is said to have, for as long as
//! the reference is used. The header asks that of the caller.

use core::mem::MaybeUninit;
use core::slice;

use crate::codes::{Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_MISALIGNED, TINYIDA_ERROR_NULL};

pub(crate) fn check<T>(pointer: *const T, count: usize) -> Result {
    if pointer.is_null() {
        Err(TINYIDA_ERROR_NULL)
    } else if !pointer.is_aligned() {
        Err(TINYIDA_ERROR_MISALIGNED)
    } else if count.saturating_mul(size_of::<T>()) > isize::MAX as usize {
        // No object is this large, so the count is probably a negative number.
        Err(TINYIDA_ERROR_ARGUMENT)
    } else {
        Ok(())
    }
}

pub(crate) unsafe fn input<'a, T>(pointer: *const T) -> Result<&'a T> {
    // SAFETY: it is checked, and the rest is the caller's promise.
    check(pointer, 1).map(|()| unsafe { &*pointer })
}

pub(crate) unsafe fn inputs<'a, T>(pointer: *const T, count: usize) -> Result<&'a [T]> {
    // SAFETY: it is checked, and the rest is the caller's promise.
    check(pointer, count).map(|()| unsafe { slice::from_raw_parts(pointer, count) })
}

pub(crate) unsafe fn output<'a, T>(pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    // SAFETY: it is checked, and the rest is the caller's promise.
    check(pointer, 1).map(|()| unsafe { &mut *pointer.cast() })
}

pub(crate) unsafe fn outputs<'a, T>(
    pointer: *mut T,
    count: usize,
) -> Result<&'a mut [MaybeUninit<T>]> {
    // SAFETY: it is checked, and the rest is the caller's promise.
    check(pointer, count).map(|()| unsafe { slice::from_raw_parts_mut(pointer.cast(), count) })
}
