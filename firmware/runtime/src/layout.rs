//! Where the linker put the code and the stack.

use core::ops::Range;

/// What cortex-m-rt fills the stack with at reset.
const PAINT: u32 = 0xcccc_cccc;

unsafe extern "C" {
    static _stack_end: u32;
    static _stack_start: u32;
    static __stext: u8;
    static __etext: u8;
}

pub fn stack() -> Range<usize> {
    &raw const _stack_end as usize..&raw const _stack_start as usize
}

/// The high-water mark: everything above the paint that is still whole.
pub fn stack_used() -> usize {
    // SAFETY: these are aligned words of RAM, all written at reset, and they are only read.
    let painted = |&word: &usize| unsafe { (word as *const u32).read_volatile() } == PAINT;
    stack().len() - 4 * stack().step_by(4).take_while(painted).count()
}

pub fn code() -> &'static [u8] {
    let (start, end) = (&raw const __stext, &raw const __etext);
    // SAFETY: this is the `.text` section, in flash, which nothing writes.
    unsafe { core::slice::from_raw_parts(start, end as usize - start as usize) }
}
