//! Boots an image in QEMU, with its UART on a pseudo-terminal.

use std::io::{BufRead, BufReader, PipeReader};
use std::process::{Child, Command, Stdio};

use tinyida_wire::KnownBoard;

use super::image::Image;
use super::lifeline::{self, Lifeline};
use crate::console::{Failure, Result};

/// Under `-icount shift=0` an instruction takes a nanosecond of the emulated timers' time.
const INSTRUCTIONS_A_SECOND: u128 = 1_000_000_000;

pub struct Emulator {
    pub port: String,
    ticks_per_second: u32,
    child: Child,
    // Kept open, so that QEMU is not killed by writing to it.
    _output: BufReader<PipeReader>,
    lifeline: Option<Lifeline>,
}

impl Emulator {
    pub fn start(board: &KnownBoard, image: &Image) -> Result<Self> {
        let name = board.spec.name;
        let Some(qemu) = &board.qemu else {
            return Err(Failure::usage(format_args!(
                "QEMU has no {name}\nhelp: docs/boards.md shows how to reach its emulator with --port"
            )));
        };
        if !qemu.flash.contains(&image.code_address) {
            return Err(Failure::device(
                format_args!("{} is for another board than {name}", image.path.display()),
                format_args!("give --elf the image built in firmware/{name}"),
            ));
        }
        let failed = |cause: &dyn std::fmt::Display| {
            Failure::device(
                format_args!("cannot run {}: {cause}", qemu.program),
                format_args!("install QEMU 7.2 or later, with its {}", qemu.program),
            )
        };
        let spawn = || {
            let (output, writer) = std::io::pipe()?;
            let mut command = Command::new(qemu.program);
            command.args(qemu.arguments).args(["-serial", "pty", "-icount", "shift=0"]);
            command.args(["-display", "none", "-monitor", "none", "-kernel"]).arg(&image.path);
            command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
            Ok((lifeline::spawn(&mut command)?, BufReader::new(output)))
        };
        let ((child, lifeline), mut output) = spawn().map_err(|it: std::io::Error| failed(&it))?;
        let mut said = String::new();
        let port = (&mut output).lines().map_while(std::io::Result::ok).find_map(|line| {
            said += &line;
            Some(line.split_once("redirected to ")?.1.split(' ').next()?.to_owned())
        });
        let mut emulator = Self {
            port: String::new(),
            ticks_per_second: qemu.ticks_per_second,
            child,
            _output: output,
            lifeline: Some(lifeline),
        };
        emulator.port = port.ok_or_else(|| failed(&format_args!("it stopped, saying {said:?}")))?;
        Ok(emulator)
    }

    /// The instructions that ran in so many ticks of the board's timer.
    pub fn instructions(&self, ticks: u64) -> u64 {
        (u128::from(ticks) * INSTRUCTIONS_A_SECOND / u128::from(self.ticks_per_second)) as u64
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.lifeline = None;
        let _ = self.child.wait();
    }
}
