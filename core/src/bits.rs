//! Bit tricks that both built-in problems use.

/// The lowest set bit among the low four, of which one is set.
#[inline(always)]
pub(crate) fn first_direction(mask: u32) -> usize {
    // A Cortex-M0 and most small RISC-V cores have no instruction that counts zeros.
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        mask.trailing_zeros() as usize & 3
    } else {
        // Two bits for each value of the mask.
        (0x1213_1210_u32 >> (2 * (mask & 15))) as usize & 3
    }
}

/// The set bits of a four-bit mask, lowest first.
#[inline(always)]
pub(crate) fn directions(mut mask: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let direction = (mask != 0).then(|| first_direction(mask));
        mask &= mask.wrapping_sub(1);
        direction
    })
}

/// The set bits of a mask, lowest first.
pub(crate) fn members(mut set: u16) -> impl Iterator<Item = u8> + Clone {
    core::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        member
    })
}
