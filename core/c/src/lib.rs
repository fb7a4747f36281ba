//! tinyida for C. `cbindgen.toml` has the top of the header, with the contract that makes every
//! `unsafe` here sound, and the rest of the header is generated from these modules.
//!
//! `pointers` checks what C passes, and `handle` puts a solver in the caller's buffer. `puzzle`,
//! `tiles` and `robots` each start one kind of solver, and `search` runs and reads any kind. They
//! meet only through the trait `Solver`, so the linker drops the kinds that a program never starts.
//! `anytime` is a second solver for a `puzzle`, and `patterns` helps with its estimates.
//! `dispatch` is no solver, and has a handle of its own.

#![no_std]

pub mod anytime;
pub mod codes;
#[cfg(feature = "dispatch")]
pub mod dispatch;
pub mod handle;
pub mod options;
pub mod patterns;
mod pointers;
pub mod puzzle;
pub mod robots;
pub mod search;
pub mod tiles;

/// No input leads here. If a defect or a stray write does, the program must not run on.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: these instructions only raise the processor's fault for an undefined instruction.
    #[cfg(all(target_os = "none", target_arch = "arm"))]
    unsafe {
        core::arch::asm!("udf #0", options(noreturn))
    }
    // SAFETY: as above.
    #[cfg(all(target_os = "none", target_arch = "riscv32"))]
    unsafe {
        core::arch::asm!("unimp", options(noreturn))
    }
    #[cfg(not(all(target_os = "none", any(target_arch = "arm", target_arch = "riscv32"))))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
}
