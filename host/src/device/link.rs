//! Requests and replies over a serial port that may lose or mangle any byte.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use defmt_decoder::{DecodeError, StreamDecoder};
use serialport::SerialPort;
use tinyida_wire::{BAUD, Deframer, FrameError, Refusal, Reply, Request, VERSION, encode};

use crate::failure::{Failure, Result, tell};

/// Long enough for the longest frame and a slow board's slice.
const REPLY_WAIT: Duration = Duration::from_millis(400);
const TRIES: u32 = 15;
const POLL: Duration = Duration::from_millis(20);
/// Room for the largest request that any board could take.
const MAX_FRAME: usize = 1 << 16;

pub struct Link<'a> {
    name: String,
    port: Box<dyn SerialPort>,
    deframer: Deframer<'a>,
    received: VecDeque<u8>,
    sequence: u32,
    logs: Option<Box<dyn StreamDecoder + 'a>>,
    all_logs: bool,
}

impl<'a> Link<'a> {
    pub fn open(
        name: &str,
        buffer: &'a mut [u8],
        logs: Option<&'a defmt_decoder::Table>,
        all_logs: bool,
    ) -> Result<Self> {
        let port = serialport::new(name, BAUD).timeout(POLL).open().map_err(|error| {
            Failure::device(
                format_args!("cannot open the port {name}: {error}"),
                "check its name, that the board is plugged in, and that you may use it (group dialout)",
            )
        })?;
        Ok(Self {
            name: name.into(),
            port,
            deframer: Deframer::new(buffer),
            received: VecDeque::new(),
            // Random, so that a reply to an earlier run cannot pass for one to this.
            sequence: fastrand::u32(..),
            logs: logs.map(|table| table.new_stream_decoder()),
            all_logs,
        })
    }

    /// Sends a request until a reply to it arrives, and gives that to `read`.
    pub fn ask<T>(
        &mut self,
        request: &Request<'_>,
        read: impl Fn(Reply<'_>) -> Option<T>,
    ) -> Result<T> {
        let mut too_long = false;
        for _ in 0..TRIES {
            let asked = self.send(request)?;
            let answer = self.listen(REPLY_WAIT, |sequence, reply| {
                too_long |= reply == Reply::Refused(Refusal::TooLong);
                (sequence == asked).then(|| read(reply).ok_or_else(|| format!("{reply:?}")))
            })?;
            if let Some(answer) = answer {
                return answer.map_err(|reply| {
                    Failure::device(
                        format_args!("the board's reply makes no sense: {reply}"),
                        "flash it again",
                    )
                });
            }
        }
        let cause = if too_long { "finds every request too long" } else { "does not answer" };
        Err(Failure::device(
            format_args!("the board on {} {cause}", self.name),
            format_args!(
                "check that it runs tinyida's firmware and is wired for {BAUD} baud, then reset it"
            ),
        ))
    }

    /// Sends a request once, and gives its sequence number.
    pub fn send(&mut self, request: &Request<'_>) -> Result<u32> {
        self.sequence = self.sequence.wrapping_add(1).max(1);
        let (mut scratch, mut out) = (vec![0; MAX_FRAME], vec![0; MAX_FRAME]);
        let frame = encode(self.sequence, request, &mut scratch, &mut out)
            .ok_or_else(|| Failure::usage("the problem is too large to send to a board"))?;
        match self.port.write_all(frame) {
            Err(error) if error.kind() != io::ErrorKind::TimedOut => Err(self.lost(&error)),
            _ => Ok(self.sequence),
        }
    }

    /// Handles what arrives until `pick` takes a reply or the time is up.
    pub fn listen<T>(
        &mut self,
        wait: Duration,
        mut pick: impl FnMut(u32, Reply<'_>) -> Option<T>,
    ) -> Result<Option<T>> {
        let deadline = Instant::now() + wait;
        loop {
            while let Some(byte) = self.received.pop_front() {
                let packet = match self.deframer.push(byte) {
                    Some(Ok(packet)) => packet,
                    Some(Err(FrameError::Version(theirs))) => {
                        return Err(Failure::device(
                            format_args!(
                                "the board speaks protocol version {theirs}, and this command version {VERSION}"
                            ),
                            "update tinyida, or flash the firmware of this release",
                        ));
                    }
                    _ => continue,
                };
                match packet.message() {
                    Some(Reply::Log(bytes)) => {
                        if let Some(logs) = &mut self.logs {
                            print_logs(logs.as_mut(), bytes, self.all_logs);
                        }
                    }
                    Some(reply) => {
                        if reply == Reply::Crashed {
                            tell("warning: the board crashed, and is resetting");
                        }
                        if let Some(picked) = pick(packet.sequence(), reply) {
                            return Ok(Some(picked));
                        }
                    }
                    // A later release may send news that this one does not know.
                    None => {}
                }
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            let mut bytes = [0; 512];
            match self.port.read(&mut bytes) {
                Ok(0) => return Err(self.lost(&io::ErrorKind::UnexpectedEof.into())),
                Ok(count) => self.received.extend(&bytes[..count]),
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::TimedOut | io::ErrorKind::Interrupted
                    ) => {}
                Err(error) => return Err(self.lost(&error)),
            }
        }
    }

    fn lost(&self, error: &io::Error) -> Failure {
        Failure::device(
            format_args!("lost the port {}: {error}", self.name),
            "check the cable, then try again",
        )
    }
}

fn print_logs(decoder: &mut dyn StreamDecoder, bytes: &[u8], all: bool) {
    decoder.received(bytes);
    // Each frame takes a byte at least, so this ends even if the decoder cannot recover.
    for _ in 0..=bytes.len() {
        match decoder.decode() {
            Ok(frame) => {
                let level = frame.level().map_or("info", |level| level.as_str());
                if all || matches!(level, "warn" | "error") {
                    tell(format_args!("board {level}: {}", frame.display_message()));
                }
            }
            Err(DecodeError::Malformed) => {}
            Err(DecodeError::UnexpectedEof) => break,
        }
    }
}
