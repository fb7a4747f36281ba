//! The STM32F4DISCOVERY: USART2 on PA2 and PA3, and the green LED.

#![no_std]
#![no_main]

use stm32f4xx_hal::pac::{self, interrupt};
use stm32f4xx_hal::prelude::*;
use stm32f4xx_hal::rcc::Config;
use stm32f4xx_hal::serial::{Event, Serial};
use stm32f4xx_hal::timer::Timer;
use tinyida_app::Buffers;
use tinyida_runtime::{Board, Inbox};
use tinyida_wire::{BAUD, STM32F4 as SPEC};

static INBOX: Inbox<{ SPEC.request_bytes() }> = Inbox::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; SPEC.memory_words] = [0; SPEC.memory_words];
    static mut REQUESTS: [u8; 2 * SPEC.request_bytes()] = [0; 2 * SPEC.request_bytes()];

    let chip = pac::Peripherals::take().expect("taken only here");
    let clocks = fastest_clocks(&chip.RCC);
    let mut rcc = chip.RCC.freeze(clocks);
    let led = chip.GPIOD.split(&mut rcc).pd12.into_push_pull_output();

    // USART1's usual pin, PA9, has the USB port's capacitor on it.
    let port = chip.GPIOA.split(&mut rcc);
    let pins = (port.pa2, port.pa3.into_alternate().internal_pull_up(true));
    let mut serial: Serial<_, u8> =
        Serial::new(chip.USART2, pins, BAUD.bps(), &mut rcc).expect("the baud rate is in range");
    serial.listen(Event::RxNotEmpty);
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { pac::NVIC::unmask(pac::Interrupt::USART2) };

    let timer = Timer::new(chip.TIM2, &mut rcc).release();
    timer.arr().write(|w| w.arr().set(u32::MAX));
    timer.cr1().write(|w| w.cen().set_bit());
    let ticks = move || timer.cnt().read().bits();

    // A probe can fail to connect to a sleeping STM32, and then cannot flash it again.
    let mut board = Board::new(&INBOX, transmit, ticks, rcc.clocks.timclk1().raw()).staying_awake();
    let tables = tinyida::include_tables!(concat!(env!("OUT_DIR"), "/tables.bin"));
    tinyida_app::run(&mut board, led, &SPEC, tables, Buffers { memory: MEMORY, requests: REQUESTS })
}

/// 168 MHz from the 8 MHz crystal, or the internal 16 MHz if the crystal or the PLL does not
/// start. The HAL would wait for them for ever.
fn fastest_clocks(rcc: &pac::RCC) -> Config {
    // At reset the PLL runs from the internal oscillator, at a rate that it can lock to.
    rcc.cr().modify(|_, w| w.hseon().set_bit().pllon().set_bit());
    let started = (0..200_000).any(|_| {
        let control = rcc.cr().read();
        control.hserdy().bit_is_set() && control.pllrdy().bit_is_set()
    });
    rcc.cr().modify(|_, w| w.hseon().bit(started).pllon().clear_bit());
    while rcc.cr().read().pllrdy().bit_is_set() {}
    if started { Config::hse(8.MHz()).sysclk(168.MHz()) } else { Config::hsi() }
}

/// The HAL's serial port cannot be reached from a fault handler.
fn usart() -> pac::USART2 {
    // SAFETY: the interrupt only reads the data register, and `transmit` only writes it.
    unsafe { pac::USART2::steal() }
}

fn transmit(byte: u8) {
    while usart().sr().read().txe().bit_is_clear() {}
    usart().dr().write(|w| w.dr().set(byte.into()));
}

#[interrupt]
fn USART2() {
    // Reading the status and then the data also clears an overrun.
    let status = usart().sr().read();
    if status.rxne().bit_is_set() || status.ore().bit_is_set() {
        INBOX.push(usart().dr().read().bits() as u8);
    }
}
