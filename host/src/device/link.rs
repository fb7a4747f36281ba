//! Requests and replies over a serial port that may lose or mangle any byte.

use std::collections::VecDeque;
use std::io;
use std::io::ErrorKind::{Interrupted, NotConnected, TimedOut, UnexpectedEof, WriteZero};
use std::time::{Duration, Instant};

use defmt_decoder::{DecodeError, StreamDecoder};
use serialport::SerialPort;
use tinyida_wire::{BAUD, Deframer, FrameError, Refusal, Reply, Request, VERSION, encode};

use super::port;
use crate::console::tell;
use crate::console::{Failure, Result};

/// Long enough for a slow board's slice and its reply, once a request has arrived.
const REPLY_WAIT: Duration = Duration::from_millis(400);
const LONGEST_REPLY_WAIT: Duration = Duration::from_secs(4);
const TRIES: u32 = 15;
const POLL: Duration = Duration::from_millis(20);
/// Room for the largest request that any board could take.
const MAX_FRAME: usize = 1 << 16;
/// With its start and stop bits.
const BITS_A_BYTE: u32 = 10;

pub struct Link<'a> {
    name: String,
    /// `None` once it is lost for good.
    port: Option<Box<dyn SerialPort>>,
    deframer: Deframer<'a>,
    received: VecDeque<u8>,
    sequence: u32,
    reply_wait: Duration,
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
        Ok(Self {
            name: name.into(),
            port: Some(port::open(name)?),
            deframer: Deframer::new(buffer),
            received: VecDeque::new(),
            // Random, so that a reply to an earlier run cannot pass for one to this.
            sequence: fastrand::u32(..),
            reply_wait: REPLY_WAIT,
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
        // Every try has the same number, so a slow reply to an earlier one still counts.
        let (asked, frame) = self.frame(request)?;
        let mut too_long = false;
        for _ in 0..TRIES {
            self.write(&frame)?;
            let answer =
                self.listen(time_to_send(&frame) + self.reply_wait, |sequence, reply| {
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
        let (sequence, frame) = self.frame(request)?;
        self.write(&frame).map(|()| sequence)
    }

    fn frame(&mut self, request: &Request<'_>) -> Result<(u32, Vec<u8>)> {
        self.sequence = self.sequence.wrapping_add(1).max(1);
        let (mut scratch, mut out) = (vec![0; MAX_FRAME], vec![0; MAX_FRAME]);
        let frame = encode(self.sequence, request, &mut scratch, &mut out)
            .ok_or_else(|| Failure::usage("the problem is too large to send to a board"))?;
        Ok((self.sequence, frame.into()))
    }

    /// A frame that the port does not take in time is lost, as one on the line may be.
    fn write(&mut self, frame: &[u8]) -> Result<()> {
        // On Windows the time-out is for the whole write, which gives 0 if it runs out.
        let written = self.port(time_to_send(frame) + POLL).and_then(|it| it.write_all(frame));
        match written {
            Err(error) if !matches!(error.kind(), TimedOut | WriteZero) => self.reconnect(&error),
            _ => Ok(()),
        }
    }

    /// Handles what arrives until `pick` takes a reply or the time is up, or the port is lost.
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
                // A second reply to the last request shows that it was repeated too soon. On a slow
                // line such repeats would queue up faster than the board can read them.
                if packet.sequence() == self.sequence.wrapping_sub(1) {
                    self.reply_wait = LONGEST_REPLY_WAIT.min(2 * self.reply_wait);
                }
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
                    None if packet.sequence() == self.sequence => {
                        return Err(Failure::device(
                            "the board's reply is one that this release does not know",
                            "update tinyida, or flash the firmware of this release",
                        ));
                    }
                    // A later release may send news that this one does not know.
                    None => {}
                }
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            let mut bytes = [0; 512];
            match self.port(POLL).and_then(|port| port.read(&mut bytes)) {
                Ok(0) => return self.reconnect(&UnexpectedEof.into()).map(|()| None),
                Ok(count) => self.received.extend(&bytes[..count]),
                Err(error) if matches!(error.kind(), TimedOut | Interrupted) => {}
                Err(error) => return self.reconnect(&error).map(|()| None),
            }
        }
    }

    fn port(&mut self, timeout: Duration) -> io::Result<&mut dyn SerialPort> {
        let port = self.port.as_deref_mut().ok_or(NotConnected)?;
        port.set_timeout(timeout)?;
        Ok(port)
    }

    fn reconnect(&mut self, error: &io::Error) -> Result<()> {
        // While the old port is open, Linux would give the board another name.
        self.port = None;
        self.port = Some(port::reopen(&self.name).ok_or_else(|| {
            Failure::device(
                format_args!("lost the port {}: {error}", self.name),
                "check the cable, then try again",
            )
        })?);
        tell(format_args!("warning: the port {} went away, and has come back", self.name));
        Ok(())
    }
}

fn time_to_send(frame: &[u8]) -> Duration {
    Duration::from_secs(frame.len() as u64) * BITS_A_BYTE / BAUD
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
