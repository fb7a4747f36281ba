//! Words for a user, which may name settings.

use std::fmt;

/// It stands on both sides of a setting's name. No file name holds it, and `quoted` escapes it.
const MARK: char = '\0';

/// The settings that a message can name, to be formatted into its text.
pub(crate) mod setting {
    pub const ANYTIME: &str = "\0anytime\0";
    pub const BOARD: &str = "\0board\0";
    pub const COUNT: &str = "\0count\0";
    pub const FORMAT: &str = "\0format\0";
    pub const GOAL: &str = "\0goal\0";
    pub const LATE: &str = "\0late\0";
    pub const MAX_NODES: &str = "\0max-nodes\0";
    pub const MINIMIZE: &str = "\0minimize\0";
    pub const NO_FOLLOWING: &str = "\0no-following\0";
    pub const PAIRS: &str = "\0pairs\0";
    pub const RAM: &str = "\0ram\0";
    pub const ROBOTS: &str = "\0robots\0";
    pub const SCEN: &str = "\0scen\0";
    pub const SEED: &str = "\0seed\0";
    pub const SIZE: &str = "\0size\0";
    pub const TABLES: &str = "\0tables\0";
    pub const TIMEOUT: &str = "\0timeout\0";
    pub const WEIGHT: &str = "\0weight\0";
}

/// Words for a user. Each front end spells the settings that they name in its own way.
///
/// It displays with the bare names, such as `size` and `max-nodes`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message(String);

impl Message {
    pub(crate) fn new(words: impl fmt::Display) -> Self {
        Self(words.to_string())
    }

    /// The words, with each setting as `spell` writes its name.
    pub fn spelled(&self, spell: impl Fn(&str) -> String) -> String {
        let parts = self.0.split(MARK).enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { spell(part) } else { part.into() }).collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelled(str::to_owned).fmt(f)
    }
}
