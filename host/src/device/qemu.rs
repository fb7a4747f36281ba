//! Boots an image in QEMU, with its UART on a pseudo-terminal.

use std::io::{BufRead, BufReader, PipeReader};
use std::ops::Range;
use std::process::{Child, Command, Stdio};

use super::image::Image;
use crate::boards::Board;
use crate::failure::{Failure, Result};
use crate::lifeline::{self, Lifeline};

const PROGRAM: &str = "qemu-system-arm";

/// QEMU's arguments for the board, and where its flash is.
fn machine(board: Board) -> (&'static [&'static str], Range<u64>) {
    match board {
        Board::Microbit => (&["-machine", "microbit"], 0..0x4_0000),
        // An STM32F405. The image talks on its second USART.
        Board::Stm32f4 => {
            (&["-machine", "netduinoplus2", "-serial", "null"], 0x800_0000..0x810_0000)
        }
    }
}

/// Under `-icount shift=0` an instruction takes a nanosecond of the emulated timers' time.
pub fn instructions(board: Board, ticks: u64) -> u64 {
    match board {
        Board::Microbit => ticks * 125 / 2,
        Board::Stm32f4 => ticks,
    }
}

pub struct Emulator {
    pub port: String,
    child: Child,
    // Kept open, so that QEMU is not killed by writing to it.
    _output: BufReader<PipeReader>,
    lifeline: Option<Lifeline>,
}

impl Emulator {
    pub fn start(board: Board, image: &Image) -> Result<Self> {
        let ((arguments, flash), name) = (machine(board), board.spec().name);
        if !flash.contains(&image.code_address) {
            return Err(Failure::device(
                format_args!("{} is for another board than {name}", image.path.display()),
                format_args!("give --elf the image built in firmware/{name}"),
            ));
        }
        let failed = |cause: &dyn std::fmt::Display| {
            Failure::device(
                format_args!("cannot run {PROGRAM}: {cause}"),
                "install QEMU 7.2 or later; Debian and Ubuntu call the package qemu-system-arm",
            )
        };
        let spawn = || {
            let (output, writer) = std::io::pipe()?;
            let mut command = Command::new(PROGRAM);
            command.args(arguments).args(["-serial", "pty", "-icount", "shift=0"]);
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
        let mut emulator =
            Self { port: String::new(), child, _output: output, lifeline: Some(lifeline) };
        emulator.port = port.ok_or_else(|| failed(&format_args!("it stopped, saying {said:?}")))?;
        Ok(emulator)
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.lifeline = None;
        let _ = self.child.wait();
    }
}
