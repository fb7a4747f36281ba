//! The Raspberry Pi Pico: its own USB port, and the LED on GPIO 25.

#![no_std]
#![no_main]

mod usb;

use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::gpio::Pins;
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Sio, Timer, Watchdog, pac};
use tinyida_app::Buffers;
use tinyida_runtime::Board;
use tinyida_wire::PICO as SPEC;
use usb_device::bus::UsbBusAllocator;

const CRYSTAL_HZ: u32 = 12_000_000;
const TICKS_PER_SECOND: u32 = 1_000_000;
/// How long a crash report has to reach the host, which loses the port at the reset.
const REPORT_TICKS: u32 = TICKS_PER_SECOND / 20;

/// The second-stage loader, which sets up the Pico's flash chip for running code.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; SPEC.memory_words] = [0; SPEC.memory_words];
    static mut REQUESTS: [u8; 2 * SPEC.request_bytes()] = [0; 2 * SPEC.request_bytes()];
    // This is not on the stack, because a crash is reported from a fresh one.
    static mut BUS: Option<UsbBusAllocator<UsbBus>> = None;

    let mut chip = pac::Peripherals::take().expect("taken only here");
    let (resets, watchdog) = (&mut chip.RESETS, &mut Watchdog::new(chip.WATCHDOG));
    let Ok(clocks) = init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        resets,
        watchdog,
    ) else {
        panic!("the clocks do not start")
    };
    let _timer = Timer::new(chip.TIMER, resets, &clocks);
    // The pins come before the USB port, whose remedy for erratum E5 borrows one of them.
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let led = pins.gpio25.into_push_pull_output();

    // The Pico does not wire VBUS to the USB controller, which must therefore assume it.
    let bus = UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets);
    usb::start(BUS.insert(UsbBusAllocator::new(bus)));

    let mut board =
        Board::new(&usb::INBOX, usb::transmit, ticks, TICKS_PER_SECOND).resetting_with(reset);
    let tables = tinyida::include_tables!(concat!(env!("OUT_DIR"), "/tables.bin"));
    tinyida_app::run(&mut board, led, &SPEC, tables, Buffers { memory: MEMORY, requests: REQUESTS })
}

/// The HAL's timer cannot be reached from a fault handler.
fn ticks() -> u32 {
    // SAFETY: reading this register has no side effect.
    unsafe { pac::TIMER::steal() }.timerawl().read().bits()
}

/// Delivers a crash report with interrupts off, and then resets the whole chip.
///
/// On the RP2040, the Cortex-M's own reset request would reset the processor alone.
fn reset() -> ! {
    let start = ticks();
    while ticks().wrapping_sub(start) < REPORT_TICKS {
        usb::exchange();
    }
    rp2040_hal::reset()
}
