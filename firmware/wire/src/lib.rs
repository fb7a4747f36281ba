//! What the `tinyida` command and its firmware share: messages, framing, each board's memory, and
//! the [`Job`] that a board runs for a request.
//!
//! ```
//! use tinyida_wire::{Deframer, Request, encode};
//!
//! let mut buffer = [0; 32];
//! let frame = encode(7, &Request::Hello, &mut [0; 32], &mut buffer).unwrap();
//!
//! let mut inbox = [0; 32];
//! let mut deframer = Deframer::new(&mut inbox);
//! let (last, rest) = frame.split_last().unwrap();
//! rest.iter().for_each(|&byte| assert!(deframer.push(byte).is_none()));
//! let packet = deframer.push(*last).unwrap().unwrap();
//! assert_eq!((packet.sequence(), packet.message()), (7, Some(Request::Hello)));
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod board;
mod boards;
mod features;
mod frame;
mod job;
mod message;
mod robots;
mod scope;
mod tables;

pub use board::{BoardSpec, KnownBoard, Qemu};
pub use boards::*;
pub use features::Features;
pub use frame::{BAUD, Deframer, FrameError, Packet, VERSION, checksum, encode, frame_bytes};
pub use job::Job;
pub use message::{
    Aim, Drill, Hello, Limits, MAX_REPLY, Outcome, Progress, ROBOTS_A_REQUEST, Refusal, Reply,
    Report, Request, Task,
};
pub use robots::{fleet_words, load_robots, robot_bytes};
pub use scope::Scope;
pub use tables::TableChoice;
