//! A YAML document as a tree that knows its places in the text, and whose size is bounded.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::rc::Rc;

use saphyr_parser::{Event, Marker, Parser};

use crate::report::{Error, Result};
use crate::source::Source;

const MAX_DEPTH: usize = 16;
const MAX_VALUES: usize = 1_000_000;
const MAX_ANCHORS: usize = 100_000;
/// The parser numbers anchors from 1.
const NO_ANCHOR: usize = 0;
/// The parser holds all that it reads until it can report something, at many bytes a character.
/// Indentation costs it nothing, and is most of a fleet's JSON.
const MAX_LOOKAHEAD: usize = 1_000_000;

/// A clone shares its children, so an alias costs no more than a number does.
#[derive(Clone)]
pub struct Node {
    pub value: Value,
    start: Marker,
    /// The levels below it, through aliases too. A tree is dropped by recursion.
    height: usize,
}

#[derive(Clone)]
pub enum Value {
    Text(Rc<str>),
    List(Rc<[Node]>),
    /// Keys and their values, in turn.
    Mapping(Rc<[Node]>),
}

impl Node {
    pub fn fault(&self, source: &Source, message: impl Display) -> Error {
        fault_at(source, self.start, message)
    }

    pub fn line(&self) -> usize {
        self.start.line()
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

fn fault_at(source: &Source, place: Marker, message: impl Display) -> Error {
    let line = source.text().lines().nth(place.line().saturating_sub(1)).unwrap_or(source.end());
    let column = line.char_indices().nth(place.col()).map_or(line.len(), |(at, _)| at);
    source.fault(&line[column..], message)
}

/// A list or mapping whose end is still to come.
struct Open {
    start: Marker,
    anchor: usize,
    children: Vec<Node>,
}

/// The one document of a text. Tags, such as `!!python/tuple`, are ignored.
pub fn parse(source: &Source) -> Result<Node> {
    let lookahead = Cell::new(0);
    let characters = source.text().chars().take_while(|character| {
        lookahead.set(lookahead.get() + usize::from(!character.is_ascii_whitespace()));
        lookahead.get() <= MAX_LOOKAHEAD
    });
    let (mut open, mut anchors) = (Vec::<Open>::new(), HashMap::new());
    let (mut root, mut values) = (None, 0);
    for event in Parser::new_from_iter(characters) {
        let start = event.as_ref().map_or_else(|error| *error.marker(), |(_, span)| span.start);
        let fault = |message: &str| fault_at(source, start, message);
        let too_deep = || fault(&format!("the YAML is nested more than {MAX_DEPTH} deep"));
        if lookahead.replace(0) > MAX_LOOKAHEAD {
            return Err(fault(&format!(
                "a YAML value or bracket is over the limit of {MAX_LOOKAHEAD} characters"
            )));
        }
        let (event, _) = event.map_err(|error| fault(&format!("bad YAML: {}", error.info())))?;
        let (node, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() == MAX_DEPTH {
                    return Err(too_deep());
                }
                open.push(Open { start, anchor, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { start, anchor, children }) = open.pop() else { continue };
                let kind = if event == Event::SequenceEnd { Value::List } else { Value::Mapping };
                let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
                if height > MAX_DEPTH {
                    return Err(too_deep());
                }
                (Node { value: kind(children.into()), start, height }, anchor)
            }
            Event::Scalar(text, _, anchor, _) => {
                (Node { value: Value::Text(text.into()), start, height: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let node =
                    anchors.get(&anchor).ok_or_else(|| fault("this alias contains itself"))?;
                (Node { start, ..Node::clone(node) }, NO_ANCHOR)
            }
            _ => continue,
        };
        values += 1;
        if values > MAX_VALUES {
            return Err(fault(&format!("the YAML is over the limit of {MAX_VALUES} values")));
        }
        if anchor != NO_ANCHOR {
            if anchors.len() == MAX_ANCHORS {
                return Err(fault(&format!("the YAML is over the limit of {MAX_ANCHORS} anchors")));
            }
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if root.is_none() => root = Some(node),
            None => return Err(node.fault(source, "a file holds one YAML document, not two")),
        }
    }
    root.ok_or_else(|| source.fault(source.end(), "there is no YAML document here"))
}
