//! What a judge says of a whole run of a program.

use tinyida_host::judge::Fault;

use crate::console::{Exit, with_flags};

/// In the order in which they decide the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    Limit,
    TimeOut,
    Crash,
    Wrong,
    BadCase,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Limit => "limit",
            Self::TimeOut => "time-out",
            Self::Crash => "crash",
            Self::Wrong => "wrong answer",
            Self::BadCase => "bad case",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Accepted => Exit::Answered,
            Self::Limit => Exit::Limit,
            Self::TimeOut | Self::Crash | Self::Wrong => Exit::Wrong,
            Self::BadCase => Exit::BadInput,
        }
    }
}

/// Any verdict but `Accepted`, with its reason.
pub struct Rejection {
    pub verdict: Verdict,
    pub detail: String,
}

impl From<&Fault> for Rejection {
    fn from(fault: &Fault) -> Self {
        let problem = fault.problem.map_or(String::new(), |number| format!("problem {number}: "));
        Self { verdict: Verdict::Wrong, detail: problem + &with_flags(&fault.message) }
    }
}
