//! Serial ports: finding them, opening them, and waiting for one that has gone.

use std::path::Path;
use std::time::{Duration, Instant};

use serialport::{SerialPort, SerialPortInfo, SerialPortType, UsbPortInfo};
use tinyida_wire::BAUD;

use crate::console::{Failure, Result};

/// The USB vendor and product of the micro:bit's interface chip.
const DAPLINK: (u16, u16) = (0x0d28, 0x0204);
/// Those of the Pico's image, which shares them with every program of the Pico SDK.
const PICO: (u16, u16) = (0x2e8a, 0x000a);
/// Time for a board to reset, and for the system to give it a port again.
const COMEBACK: Duration = Duration::from_secs(8);
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

pub fn open(name: &str) -> Result<Box<dyn SerialPort>> {
    // A pseudo-terminal has no speed, and macOS refuses to give it one.
    let is_pseudo = Path::new(name).canonicalize().is_ok_and(|path| is_pseudo_terminal(&path));
    serialport::new(name, if is_pseudo { 0 } else { BAUD }).open().map_err(|error| {
        Failure::device(
            format_args!("cannot open the port {name}: {error}"),
            "check its name, that the board is plugged in, and that you may use it (group dialout)",
        )
    })
}

/// Waits for a port that has gone, as a USB board's does whenever the board resets.
pub fn reopen(name: &str) -> Option<Box<dyn SerialPort>> {
    // The name of a pseudo-terminal that has closed goes to some other program.
    if is_pseudo_terminal(Path::new(name)) {
        return None;
    }
    let start = Instant::now();
    while start.elapsed() < COMEBACK {
        std::thread::sleep(BETWEEN_TRIES);
        if let Ok(port) = open(name) {
            return Some(port);
        }
    }
    None
}

/// By its name on Linux, the BSDs or macOS.
fn is_pseudo_terminal(path: &Path) -> bool {
    path.starts_with("/dev/pts") || path.to_string_lossy().starts_with("/dev/ttys")
}

/// The refusal of a command that names no port, with the ports that it could name.
pub fn not_chosen() -> Failure {
    // Without sysfs, as in some containers, the library would panic.
    let can_list = !cfg!(target_os = "linux") || Path::new("/sys/class/tty").is_dir();
    let ports = can_list.then(serialport::available_ports).and_then(|ports| ports.ok());
    let listing = likely(&ports.unwrap_or_default());
    Failure::usage(format_args!("give the board's --port, or --emulate a board\n{listing}"))
}

/// Lists the USB ports, with those that are surely boards first. Every board connects through USB.
fn likely(ports: &[SerialPortInfo]) -> String {
    let mut lines = Vec::new();
    // macOS lists each port twice, and opening its `tty.` form waits for a carrier.
    for port in ports.iter().filter(|port| !port.port_name.starts_with("/dev/tty.")) {
        if let SerialPortType::UsbPort(usb) = &port.port_type {
            let product = usb.product.as_deref().unwrap_or("a USB serial port").escape_debug();
            lines.push((kind(usb), format!("  --port {}  ({product})", port.port_name)));
        }
    }
    if lines.is_empty() {
        return "help: no USB serial port was found; plug in a flashed board, with a data cable"
            .into();
    }
    lines.sort();
    let lines: Vec<String> = lines.into_iter().map(|(_, line)| line).collect();
    format!("help: these ports are likely\n{}", lines.join("\n"))
}

/// What may be behind a USB port, the likeliest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Board,
    /// Windows gives the driver's name as the product, so there only the IDs tell of a Pico.
    SomePico,
    Other,
}

fn kind(usb: &UsbPortInfo) -> Kind {
    match (usb.vid, usb.pid) {
        _ if usb.product.as_ref().is_some_and(|it| it.starts_with("tinyida")) => Kind::Board,
        DAPLINK => Kind::Board,
        PICO => Kind::SomePico,
        _ => Kind::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usb(name: &str, (vid, pid): (u16, u16), product: Option<&str>) -> SerialPortInfo {
        let product = product.map(String::from);
        let usb = UsbPortInfo { vid, pid, serial_number: None, manufacturer: None, product };
        SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
    }

    #[test]
    fn boards_are_listed_before_adapters_and_built_in_ports_not_at_all() {
        let ports = [
            SerialPortInfo { port_name: "/dev/ttyS0".into(), port_type: SerialPortType::PciPort },
            usb("/dev/ttyACM0", (1, 2), None),
            usb("/dev/ttyACM2", (0x2e8a, 0x000a), Some("tinyida pico")),
            usb("/dev/ttyACM1", DAPLINK, Some("BBC micro:bit\x1b")),
            usb("/dev/tty.usbmodem1", DAPLINK, None),
        ];
        let listing = "help: these ports are likely
  --port /dev/ttyACM1  (BBC micro:bit\\u{1b})
  --port /dev/ttyACM2  (tinyida pico)
  --port /dev/ttyACM0  (a USB serial port)";
        assert_eq!(likely(&ports), listing);
        assert!(likely(&ports[..1]).contains("no USB serial port"));
    }

    #[test]
    fn a_pico_is_known_by_its_ids_where_the_product_is_the_driver_s_name() {
        let ports = [
            usb("COM3", (0x0403, 0x6001), Some("USB Serial Port (COM3)")),
            usb("COM4", (0x2e8a, 0x000a), Some("USB Serial Device (COM4)")),
            usb("COM5", (0x2e8a, 0x000a), Some("tinyida pico")),
        ];
        let listing = "help: these ports are likely
  --port COM5  (tinyida pico)
  --port COM4  (USB Serial Device (COM4))
  --port COM3  (USB Serial Port (COM3))";
        assert_eq!(likely(&ports), listing);
    }

    #[test]
    fn a_pseudo_terminal_is_told_from_a_real_port() {
        let is_pseudo = |name| is_pseudo_terminal(Path::new(name));
        assert!(["/dev/pts/3", "/dev/ttys003"].into_iter().all(is_pseudo));
        assert!(!["/dev/ttyS0", "/dev/ttyACM0", "/dev/cu.usb1", "COM3"].into_iter().any(is_pseudo));
    }
}
