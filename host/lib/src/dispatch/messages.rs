//! What is said in one tick, and its JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::report::{Error, Result, in_plain_words};
use crate::source::Source;

/// What has changed since the last tick. Robots are numbered from 0, and a cell is its x and its y.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// New goals. A robot with `None` rests.
    #[serde(deserialize_with = "goals")]
    pub goals: BTreeMap<usize, Option<[u16; 2]>>,
    /// The robots that have not finished their last move.
    #[serde(deserialize_with = "list")]
    pub late: Vec<usize>,
    /// Cells that no robot may enter from now on.
    #[serde(deserialize_with = "list")]
    pub block: Vec<[u16; 2]>,
    /// Cells to open again. One that is also in `block` is blocked.
    #[serde(deserialize_with = "list")]
    pub unblock: Vec<[u16; 2]>,
}

impl Request {
    /// The longest line that [`from_json`](Self::from_json) reads.
    pub const MAX_BYTES: usize = 4 << 20;

    /// Reads one line of JSON.
    pub fn from_json(line: &[u8]) -> Result<Self> {
        if line.len() > Self::MAX_BYTES {
            let most = Self::MAX_BYTES >> 20;
            return Err(Error::input(format_args!("the line is over the limit of {most} MiB")));
        }
        let source = Source::new(String::new(), line);
        // Serde would also read a list, as the fields in their order.
        if !source.text().trim_start().starts_with('{') {
            return Err(Error::input("a request is a JSON object; send {} if nothing has changed"));
        }
        serde_json::from_str(source.text()).map_err(|error| Error::input(in_plain_words(&error)))
    }
}

/// Many languages write a list that was never set as `null`.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<T>, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// A plain map would silently drop the first of two goals for one robot.
fn goals<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<BTreeMap<usize, Option<[u16; 2]>>, D::Error> {
    struct Goals;

    impl<'de> Visitor<'de> for Goals {
        type Value = BTreeMap<usize, Option<[u16; 2]>>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(r#"goals such as {"0": [4, 7], "3": null}"#)
        }

        fn visit_unit<E>(self) -> std::result::Result<Self::Value, E> {
            Ok(BTreeMap::new())
        }

        fn visit_map<A: MapAccess<'de>>(
            self,
            mut entries: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            let mut goals = BTreeMap::new();
            while let Some((robot, goal)) = entries.next_entry()? {
                if goals.insert(robot, goal).is_some_and(|first| first != goal) {
                    return Err(de::Error::custom(format_args!("robot {robot} has two goals")));
                }
            }
            Ok(goals)
        }
    }

    deserializer.deserialize_any(Goals)
}

/// What the robots are to do in one tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// Each robot's cell after this tick.
    pub next: Vec<[u16; 2]>,
    /// The robots for which that is their goal. They rest from now on, and may be moved aside.
    pub arrived: Vec<usize>,
    /// The robots whose goal is blocked or cut off. They keep it, and rest until it can be reached.
    pub unreachable: Vec<usize>,
    /// The cells that are planned for each robot after `next`, if any were asked for. They may change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ahead: Vec<Vec<[u16; 2]>>,
}

impl Reply {
    /// The JSON, on one line with no end.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a reply holds only numbers and lists")
    }
}
