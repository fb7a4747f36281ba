//! A panic or fault is sent to the host, and then the board resets.

use core::cell::Cell;
use core::panic::PanicInfo;

use critical_section::Mutex;
use tinyida_app::{send, send_logs};
use tinyida_wire::Reply;

use crate::{layout, logger};

type Transmit = fn(u8);
type Reset = fn() -> !;

static TRANSMIT: Mutex<Cell<Option<Transmit>>> = Mutex::new(Cell::new(None));
static RESET: Mutex<Cell<Option<Reset>>> = Mutex::new(Cell::new(None));

pub fn report_through(transmit: Transmit) {
    critical_section::with(|cs| TRANSMIT.borrow(cs).set(Some(transmit)));
}

pub fn reset_with(reset: Reset) {
    critical_section::with(|cs| RESET.borrow(cs).set(Some(reset)));
}

/// Calls itself until the stack is gone, as a runaway recursion would.
#[expect(unconditional_recursion, reason = "the overflow is the purpose")]
pub fn overflow_the_stack() {
    let mut frame = [0u32; 16];
    overflow_the_stack();
    // A use after the call keeps the compiler from turning the recursion into a loop.
    core::hint::black_box(&mut frame);
}

fn report_and_reset() -> ! {
    cortex_m::interrupt::disable();
    // Taken, so that a crash while reporting goes straight to the reset.
    if let Some(mut transmit) = critical_section::with(|cs| TRANSMIT.borrow(cs).take()) {
        let all = |transmit: &mut Transmit, bytes: &[u8]| bytes.iter().copied().for_each(transmit);
        send_logs(&mut transmit, |_| logger::next_byte(), all);
        send(0, &Reply::Crashed, &mut |frame| all(&mut transmit, frame));
        // These push the frame's last byte out of the UART before the reset.
        all(&mut transmit, &[0, 0]);
    }
    let reset = critical_section::with(|cs| RESET.borrow(cs).get());
    reset.unwrap_or(cortex_m::peripheral::SCB::sys_reset)()
}

#[cfg(not(feature = "panic-addresses"))]
#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    // Formatting the message would link `core::fmt`, which costs flash.
    let (file, line) = info.location().map_or(("?", 0), |it| (it.file(), it.line()));
    let file = file.get(file.len().saturating_sub(48)..).unwrap_or(file);
    defmt::error!(
        "panic at {=str}:{=u32}: {=str}",
        file,
        line,
        info.message().as_str().unwrap_or("")
    );
    report_and_reset()
}

/// Never reading the panic's location lets the linker drop every file name and message.
#[cfg(feature = "panic-addresses")]
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    // In Thumb code, r7 points at two words: the r7 of the caller, and the return address.
    let mut frame: usize;
    // SAFETY: this only reads a register.
    unsafe { core::arch::asm!("mov {}, r7", out(reg) frame, options(nomem, nostack)) };
    // The first call or two are within `core`, on the way here.
    let mut calls = [0; 5];
    for call in &mut calls {
        if layout::stack().contains(&frame) && frame.is_multiple_of(size_of::<usize>()) {
            // SAFETY: these are aligned words of RAM.
            [frame, *call] = unsafe { (frame as *const [usize; 2]).read_volatile() };
        }
    }
    defmt::error!("panic at these return addresses, innermost first: {=[?; 5]:#x}", calls);
    report_and_reset()
}

// After an overflow the stack pointer is outside RAM, so the handler starts a fresh stack first.
core::arch::global_asm!(
    ".section .HardFault.user, \"ax\"",
    ".global HardFault",
    ".thumb_func",
    "HardFault:",
    "mov r0, sp",
    "ldr r1, =_stack_start",
    "mov sp, r1",
    "bl {report}",
    ".ltorg",
    report = sym report_fault,
);

extern "C" fn report_fault(stack_pointer: usize) -> ! {
    if layout::stack().contains(&stack_pointer) {
        // SAFETY: the processor pushed eight words here, of which the seventh is the PC.
        let pc = unsafe { (stack_pointer as *const u32).add(6).read_volatile() };
        defmt::error!("hard fault at {=u32:#010x}", pc);
    } else {
        defmt::error!("stack overflow");
    }
    report_and_reset()
}
