//! `tinyida dispatch`

use std::io::{self, BufRead, Read};

use serde_json::json;
use tinyida_host::dispatch::{Dispatcher, Request};

use crate::arguments;
use crate::console::{Exit, Failure, Result, is_output_closed, json_line, print, with_flags};

pub fn run(args: &arguments::Dispatch) -> Result<Exit> {
    let mut settings = args.limits.settings();
    settings.ahead = args.ahead;
    if args.floor.is_from_standard_input() {
        return Err(Failure::usage(
            "standard input is for the requests, so name the floor's files",
        ));
    }
    let mut dispatcher = Dispatcher::new(args.floor.read(args.robots)?, settings)?;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let unreadable = |error| Failure::usage(format_args!("cannot read the requests: {error}"));
    while !is_output_closed() && read_line(&mut input, &mut line).map_err(unreadable)? {
        match Request::from_json(&line).and_then(|request| dispatcher.tick(&request)) {
            Ok(reply) => print(&(reply.json() + "\n"))?,
            Err(error) => print(&json_line(&json!({ "error": with_flags(&error.message) })))?,
        }
    }
    Ok(Exit::Answered)
}

/// Whether there was another line. Of one that is too long, only enough is kept to show that.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(Request::MAX_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.len() > Request::MAX_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}
