//! The BBC micro:bit v1: its USB serial port, and the top left LED.

#![no_std]
#![no_main]

use nrf51_hal::clocks::Clocks;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{self, interrupt};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};
use tinyida_app::Buffers;
use tinyida_runtime::{Board, Inbox};
use tinyida_wire::MICROBIT as SPEC;

static INBOX: Inbox<{ SPEC.request_bytes() }> = Inbox::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; SPEC.memory_words] = [0; SPEC.memory_words];
    static mut REQUESTS: [u8; 2 * SPEC.request_bytes()] = [0; 2 * SPEC.request_bytes()];

    let chip = pac::Peripherals::take().expect("taken only here");
    // The internal oscillator is too loose for a UART.
    let _clocks = Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let pins = p0::Parts::new(chip.GPIO);
    let _column = pins.p0_04.into_push_pull_output(Level::Low);
    let row = pins.p0_13.into_push_pull_output(Level::Low);

    let pins = Pins {
        txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: pins.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let _uart = Uart::new(chip.UART0, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    // The HAL primes the transmitter before it enables the UART, so that byte may never go.
    if !(0..10_000).any(|_| uart().events_txdrdy.read().bits() != 0) {
        // SAFETY: any byte may be sent; a zero is only an empty frame.
        uart().txd.write(|w| unsafe { w.bits(0) });
    }
    uart().intenset.write(|w| w.rxdrdy().set());
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { pac::NVIC::unmask(pac::Interrupt::UART0) };

    let timer = chip.TIMER0;
    timer.bitmode.write(|w| w.bitmode()._32bit());
    // SAFETY: a prescaler of 0 is allowed, and 1 triggers a task.
    unsafe {
        timer.prescaler.write(|w| w.bits(0));
        timer.tasks_start.write(|w| w.bits(1));
    }
    let ticks = move || {
        // SAFETY: 1 triggers a task.
        timer.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        timer.cc[0].read().bits()
    };

    let mut board = Board::new(&INBOX, transmit, ticks, 16_000_000);
    let tables = tinyida::include_tables!(concat!(env!("OUT_DIR"), "/tables.bin"));
    tinyida_app::run(&mut board, row, &SPEC, tables, Buffers { memory: MEMORY, requests: REQUESTS })
}

/// The HAL's UART cannot be split, nor reached from a fault handler.
fn uart() -> &'static pac::uart0::RegisterBlock {
    // SAFETY: the interrupt and `transmit` use separate registers.
    unsafe { &*pac::UART0::ptr() }
}

fn transmit(byte: u8) {
    // Bounded, since a crash can come between the two writes below.
    let _ready = (0..1_000_000).any(|_| uart().events_txdrdy.read().bits() != 0);
    uart().events_txdrdy.reset();
    // SAFETY: any byte may be sent.
    uart().txd.write(|w| unsafe { w.bits(byte.into()) });
}

#[interrupt]
fn UART0() {
    while uart().events_rxdrdy.read().bits() != 0 {
        uart().events_rxdrdy.reset();
        INBOX.push(uart().rxd.read().bits() as u8);
    }
}
