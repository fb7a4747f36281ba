//! A serial port over USB (CDC-ACM) that never waits for the host.
//!
//! Like a UART, it loses what nobody reads. The host asks again for any reply that it misses.

use core::cell::RefCell;

use critical_section::Mutex;
use heapless::{Deque, Vec};
use rp2040_hal::pac::{self, interrupt};
use rp2040_hal::usb::UsbBus;
use tinyida_runtime::Inbox;
use tinyida_wire::PICO as SPEC;
use usb_device::bus::UsbBusAllocator;
use usb_device::prelude::*;
use usbd_serial::CdcAcmClass;

/// This is borrowed: Raspberry Pi's list of product IDs gives it to the Pico SDK's own serial port.
/// A product needs one of its own. docs/boards.md has the rest.
const IDENTITY: UsbVidPid = UsbVidPid(0x2e8a, 0x000a);
const PACKET_BYTES: usize = 64;
/// Erratum RP2040-E15: a bulk IN buffer of more than 50 bytes can hang the controller behind the USB
/// host of a Raspberry Pi 4. A host also holds a full packet back until a shorter one follows.
const MOST_SENT_BYTES: usize = 50;
/// Room for several replies and all of the log.
const OUTBOX_BYTES: usize = 1024;

struct Port {
    device: UsbDevice<'static, UsbBus>,
    serial: CdcAcmClass<'static, UsbBus>,
    outbox: Deque<u8, OUTBOX_BYTES>,
}

pub static INBOX: Inbox<{ SPEC.request_bytes() }> = Inbox::new();
static PORT: Mutex<RefCell<Option<Port>>> = Mutex::new(RefCell::new(None));

/// Does nothing if the port is in use, as after a fault inside the USB stack.
fn with_port(action: impl FnOnce(&mut Port)) {
    critical_section::with(|cs| {
        if let Ok(Some(port)) = PORT.borrow(cs).try_borrow_mut().as_deref_mut() {
            action(port);
        }
    });
}

/// Offers the port to the host, if there is one now or later.
#[inline(never)]
pub fn start(bus: &'static UsbBusAllocator<UsbBus>) {
    let serial = CdcAcmClass::new(bus, PACKET_BYTES as u16);
    let strings = StringDescriptors::default().manufacturer("tinyida").product("tinyida pico");
    let device = UsbDeviceBuilder::new(bus, IDENTITY)
        .strings(&[strings])
        .and_then(|builder| builder.max_packet_size_0(PACKET_BYTES as u8))
        .expect("one language, and a packet size that USB allows")
        .composite_with_iads()
        .build();
    let port = Port { device, serial, outbox: Deque::new() };
    critical_section::with(|cs| *PORT.borrow_ref_mut(cs) = Some(port));
    // SAFETY: no critical section relies on this interrupt being masked.
    unsafe { pac::NVIC::unmask(pac::Interrupt::USBCTRL_IRQ) };
}

/// Queues a byte, unless the host has left the outbox full.
pub fn transmit(byte: u8) {
    with_port(|port| _ = port.outbox.push_back(byte));
    // A zero ends a frame, so frames leave in packets and not byte by byte.
    if byte == 0 {
        exchange();
    }
}

/// Handles the bus's events, and moves at most one packet each way.
pub fn exchange() {
    with_port(|Port { device, serial, outbox }| {
        device.poll(&mut [serial]);
        let mut received = [0; PACKET_BYTES];
        let count = serial.read_packet(&mut received).unwrap_or(0);
        received[..count].iter().for_each(|&byte| INBOX.push(byte));

        if device.state() == UsbDeviceState::Configured && !outbox.is_empty() {
            let packet: Vec<u8, MOST_SENT_BYTES> =
                outbox.iter().copied().take(MOST_SENT_BYTES).collect();
            for _ in 0..serial.write_packet(&packet).unwrap_or(0) {
                outbox.pop_front();
            }
        }
    });
}

#[interrupt]
fn USBCTRL_IRQ() {
    exchange();
}
