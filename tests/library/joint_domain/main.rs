//! The robots' joint domain under the checker, and its pair tables against a plain search.
//!
//! The domain is private, so this test is a crate of its own that compiles its sources against the
//! published `tinyida`. That also shows that it uses nothing of the engine but its public API.

#![allow(dead_code, unused_imports, reason = "the solver that uses the rest is left out")]

use tinyida::{Domain, Key, Limit, Next, Repeats, words_needed};

#[path = "../../support/common.rs"]
mod common;
#[path = "../../../core/src/direction.rs"]
mod direction;
/// The tables are built in slices, with these helpers.
#[path = "../../../core/src/engine/fuel.rs"]
mod engine;
#[path = "../../../core/src/layout.rs"]
mod layout;
#[path = "../support/world.rs"]
mod world;

#[path = "../../../core/src/grid"]
mod grid {
    pub mod common;
    pub mod problem;
    pub mod strategies {
        pub mod joint {
            pub mod domain;
            pub mod graph;
            #[path = "../../../../../tests/library/joint_domain/properties.rs"]
            mod properties;
        }
    }

    use problem::{Cell, MAX_ROBOTS, Map, Robot};
}
