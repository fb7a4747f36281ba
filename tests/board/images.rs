//! Builds the boards' images, and starts the emulator that each one runs in.

use std::io::Read;
use std::os::fd::{FromRawFd, IntoRawFd, OwnedFd};
use std::process::{Child, Command};
use std::sync::Once;
use std::time::Duration;

use serde_json::Value;
use serialport::{SerialPort, TTYPort};
use tinyida_wire::{BOARDS, KnownBoard, PICO};

use super::bench::pseudo_terminal;
use crate::support::command::{Done, run};
use crate::support::{root, text};

/// Runs a tool in a board's folder, and gives what it printed.
pub fn in_folder(board: &str, tool: &mut Command) -> Vec<u8> {
    let output = tool.current_dir(root().join("firmware").join(board)).output().unwrap();
    let said = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it)).concat();
    assert!(output.status.success(), "{tool:?}: {said}");
    output.stdout
}

/// Builds the board's image, and gives its path.
pub fn image(board: &str) -> String {
    let build = ["build", "--release", "--locked", "--message-format=json"];
    let messages = in_folder(board, Command::new(env!("CARGO")).args(build));
    let messages = serde_json::Deserializer::from_slice(&messages).into_iter::<Value>();
    messages.filter_map(|it| Some(it.unwrap()["executable"].as_str()?.to_owned())).last().unwrap()
}

/// The bytes of stack below which the board's image fails to link.
fn least_stack(board: &str) -> u64 {
    let script = text(&format!("firmware/{board}/memory.x"));
    let (_, limit) = script.split_once("_stack_start - _stack_end >= ").unwrap();
    1024 * limit.split_once('K').unwrap().0.parse::<u64>().unwrap()
}

/// Node, in the Pico's folder and with its packages installed.
pub fn node() -> Command {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| _ = in_folder("pico", Command::new("npm").arg("ci")));
    let mut node = Command::new("node");
    node.current_dir(root().join("firmware/pico"));
    node
}

/// A board's image in its emulator.
pub struct Emulated {
    pub name: &'static str,
    /// The command and flags that reach it.
    pub device: String,
    /// The command starts QEMU itself, but rp2040js waits behind a pseudo-terminal.
    rp2040js: Option<(Child, TTYPort)>,
}

impl Emulated {
    pub fn start(name: &'static str) -> Self {
        let elf = image(name);
        let (link, rp2040js) = if name == "pico" {
            let (near_end, mut far_end) = pseudo_terminal();
            #[expect(unsafe_code, reason = "the port gives up its descriptor in no other way")]
            let near_end = unsafe { OwnedFd::from_raw_fd(near_end.into_raw_fd()) };
            let mut node = node();
            node.args(["emulate.mjs", &elf]).stdin(near_end.try_clone().unwrap()).stdout(near_end);
            let node = node.spawn().unwrap();
            // The log's first byte shows that the board has started, however busy this machine is.
            far_end.set_timeout(Duration::from_secs(120)).unwrap();
            far_end.read_exact(&mut [0]).unwrap();
            (format!("--port {}", far_end.name().unwrap()), Some((node, far_end)))
        } else {
            (format!("--emulate {name}"), None)
        };
        Self { name, device: format!("device {link} --elf {}", elf.replace(' ', "+")), rp2040js }
    }

    /// Every board that has an emulator.
    pub fn each() -> impl Iterator<Item = Self> {
        let has_emulator = |board: &&KnownBoard| board.qemu.is_some() || board.spec == PICO;
        BOARDS.iter().filter(has_emulator).map(|board| Self::start(board.spec.name))
    }

    pub fn run(&self, flags: &str, input: &str) -> Done {
        run(&format!("{} {flags}", self.device), input)
    }

    /// The board's results, once each equals the host's and has left a fifth of the stack.
    #[track_caller]
    pub fn cross_check(&self, flags: &str, input: &str) -> Vec<Value> {
        let done = self.run(&format!("--json {flags}"), input);
        let host = run(&format!("solve --json --board {} {flags}", self.name), input);
        assert!(matches!(done.code, 0 | 3), "{} {flags}: {done:?}", self.name);
        assert_eq!((done.code, done.json().len()), (host.code, host.json().len()), "{}", done.err);
        for (device, host) in done.json().iter().zip(host.json()) {
            let mut fields = host.as_object().unwrap().iter();
            assert!(fields.all(|(field, value)| device[field] == *value), "{device} {host}");
            let [used, size] =
                ["stack_bytes", "stack_size_bytes"].map(|field| device[field].as_u64().unwrap());
            assert!(device["matches_host"] == true && used > 0 && 5 * used <= 4 * size, "{device}");
            assert!(used <= least_stack(self.name), "raise the limit in memory.x: {device}");
        }
        done.json()
    }
}

impl Drop for Emulated {
    fn drop(&mut self) {
        if let Some((node, _)) = &mut self.rp2040js {
            let _ = node.kill().and_then(|()| node.wait());
        }
    }
}
