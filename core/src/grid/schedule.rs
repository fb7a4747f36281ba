//! The schedule: which strategies run, when, and with what share of the work.
//!
//! To add a strategy, implement [`Strategy`] in `strategies/` and give it a row here.

use super::incumbent::Incumbent;
use super::strategies::independence::Independence;
use super::strategies::joint::JointSearch;
use super::strategies::solo::SoloDistances;
use super::strategies::tidy::Tidy;
#[cfg(feature = "learning")]
use super::strategies::{breadth_first::BreadthFirst, learning::Learning};
#[cfg(feature = "fleets")]
use super::strategies::{lacam::Lacam, prioritised::Prioritised, queues::Queues};
#[cfg(feature = "sums")]
use super::strategies::{lns::Lns, straighten::Straighten};
use super::strategy::Strategy;

/// What the schedule depends on.
#[allow(dead_code, reason = "a build may lack the rows that read some")]
pub struct Situation {
    /// All the robots' cells pack into one key.
    pub packs: bool,
    /// So few robots on so few cells, such as a judge's ghosts, that `joint` alone is quickest.
    pub is_small: bool,
    /// They pack and the map is nearly full. A part of them then has more states than all have.
    pub is_packed_full: bool,
    /// Some strategy has failed for want of memory. A problem then no longer counts as small.
    pub is_cramped: bool,
    /// The objective is the sum of costs, and not the makespan.
    pub is_sum: bool,
    /// The plan is so far above the bound, or so many robots have none, that work on plans is worth
    /// more than work on a proof.
    pub is_far_from_proof: bool,
    /// They are not so many, and have so little room that all are in one another's way.
    pub is_crowd: bool,
    /// There are too many robots for clause learning to find a plan sooner than repairs do.
    pub is_large: bool,
    /// The features of this build, or of the board that the host imitates.
    pub has_fleets: bool,
    pub has_sums: bool,
    pub has_learning: bool,
    pub anytime: bool,
    /// The search is over, and has a plan to finish.
    pub is_over: bool,
    pub incumbent: Incumbent,
}

#[cfg(feature = "learning")]
impl Situation {
    /// Few robots meet then, so a proof for only those is mostly the quickest.
    fn is_near_a_least_sum(&self) -> bool {
        self.is_sum && !self.is_far_from_proof
    }

    /// Only a proof will do, and in a crowd the other searches seldom find one.
    fn wants_a_crowds_proof(&self) -> bool {
        self.is_crowd && !self.is_sum && !self.anytime
    }
}

/// This row and those after it are the ones that finish a plan.
pub const FIRST_FINISHING: usize = Kind::Tidy as usize - cfg!(feature = "sums") as usize;

/// The most that a strategy can give. It decides what the portfolio does when that one fails.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gives {
    /// Lower bounds, but no plan.
    Bounds,
    /// A plan and its proof, in far more memory than the others need. Where that is lacking, it is
    /// merely passed over.
    #[cfg_attr(not(feature = "learning"), allow(dead_code, reason = "its rows are absent"))]
    Proofs,
    /// Plans, which only a bound can prove.
    Plans,
    /// It decides every problem that packs, given the time and memory.
    Answers,
}

pub struct Row {
    pub name: &'static str,
    /// The logarithm of its share of the work.
    pub share: fn(&Situation) -> u8,
    /// The work without headway that ends its first turn.
    pub patience: u32,
    /// Whether it needs the [`Floor`](super::common::Floor): the free cells and the robots'
    /// distances. `solo` lays that, and a row that does not need it writes over it.
    pub needs_floor: bool,
    pub gives: Gives,
    pub applies: fn(&Situation) -> bool,
    /// Begins a turn. It works in place, since a copy would not fit a small stack.
    pub start: fn(&mut Running),
}

/// Makes [`ROWS`], and an enum that holds any one of their strategies.
macro_rules! schedule {
    ($(
        $(#[$feature:meta])?
        $kind:ident($strategy:ty) = $start:expr, $name:literal,
        share $share:literal $(or $larger:literal if $deserves:path)?, patience $patience:literal,
        floor $floor:literal, gives $gives:ident, if $applies:expr;
    )*) => {
        #[derive(Clone, Copy, PartialEq)]
        #[allow(dead_code, reason = "the portfolio names only a few")]
        pub enum Kind { $($(#[$feature])? $kind,)* }

        #[allow(clippy::large_enum_variant, reason = "there is no heap to put the larger ones in")]
        pub enum Running { $($(#[$feature])? $kind($strategy),)* }

        impl Running {
            pub fn strategy(&mut self) -> &mut dyn Strategy {
                match self { $($(#[$feature])? Self::$kind(strategy) => strategy,)* }
            }
        }

        pub const ROWS: &[Row] = &[$($(#[$feature])? Row {
            name: $name,
            share: |_situation| $(if $deserves(_situation) { $larger } else)? { $share },
            patience: 1 << $patience,
            needs_floor: $floor,
            gives: Gives::$gives,
            applies: $applies,
            start: |running| *running = Running::$kind($start),
        },)*];
    };
}

// Of the rows that apply, the one that has had the least of its share goes next, and the first
// among equals. Shares and patience are given as powers of two, so `share 4` gets four times the work
// of `share 2`. The rows that give plans run without `anytime` too: a plan that meets the bound is a
// proof. So once the plan is near the bound, `anytime` makes a proof at worst about twice as slow.
schedule! {
    // Says whether any plan exists, before the first node.
    Solvability(JointSearch) = JointSearch::deciding(), "solvability",
        share 2, patience 20, floor false, gives Bounds,
        if |it| it.packs && (it.anytime || !it.is_small) && it.incumbent.cost.is_none();

    // Runs whenever another row needs the floor.
    Solo(SoloDistances) = SoloDistances::default(), "solo",
        share 0, patience 30, floor false, gives Bounds,
        if |_| false;

    // Some plan, at once. The others then know what they have to beat.
    #[cfg(feature = "fleets")]
    Lacam(Lacam) = Lacam::default(), "lacam",
        share 4, patience 14, floor true, gives Plans,
        if |it| it.has_fleets && it.incumbent.cost.is_none() && (it.anytime || !it.is_small);

    // IDA* on all the robots at once. It needs the least memory for a proof.
    Joint(JointSearch) = JointSearch::default(), "joint",
        share 3, patience 16, floor false, gives Answers,
        if |it| !it.is_sum && it.packs && (it.is_small || it.is_packed_full || it.is_cramped);

    // Where robots have room to pass, some plan meets the bound.
    #[cfg(feature = "fleets")]
    Prioritised(Prioritised) = Prioritised::default(), "prioritised",
        share 2, patience 12, floor true, gives Plans,
        if |it| it.has_fleets && !it.is_sum && !it.is_small;

    // IDA* on only those robots that are in one another's way.
    IndependentJoint(Independence<JointSearch>) = Independence::new(), "independent-joint",
        share 2, patience 14, floor true, gives Answers,
        if |it| !it.is_sum && !it.is_small && !it.is_packed_full;

    // Raises the bound where robots must queue at a door or a corridor.
    #[cfg(feature = "fleets")]
    Queues(Queues) = Queues::default(), "queues",
        share 1, patience 14, floor true, gives Bounds,
        if |it| it.has_fleets && !it.is_sum && !it.is_small;

    // Some plan, and then shorter ones.
    #[cfg(feature = "fleets")]
    Shortening(Prioritised) = Prioritised::shortening(), "shortening",
        share 2, patience 14, floor true, gives Plans,
        if |it| it.has_fleets && !it.is_sum && if it.incumbent.cost.is_some() { !it.is_small } else { it.anytime };

    // Makes the robots arrive sooner, a few at a time.
    #[cfg(feature = "sums")]
    Lns(Lns) = Lns::default(), "lns",
        share 4, patience 16, floor true, gives Plans,
        if |it| it.has_sums && !it.is_small && it.incumbent.cost.is_some();

    // Clause learning on only those robots that are in one another's way. A first turn is long on
    // a chip, so these rows come after those that better a plan.
    #[cfg(feature = "learning")]
    IndependentLearning(Independence<Learning>) = Independence::new(), "independent-learning",
        share 1 or 4 if Situation::is_near_a_least_sum, patience 16, floor true, gives Proofs,
        if |it| it.has_learning && !it.is_small;

    // Clause learning on all the robots, since in a crowd all are in one another's way.
    #[cfg(feature = "learning")]
    Learning(Learning) = Learning::default(), "learning",
        share 4 or 6 if Situation::wants_a_crowds_proof, patience 18, floor false, gives Proofs,
        if |it| it.has_learning && !it.is_small && !(it.is_far_from_proof && (it.is_sum || it.is_large));

    // A few robots in a puzzle. It passes itself over unless the configurations are few.
    #[cfg(feature = "learning")]
    BreadthFirst(BreadthFirst) = BreadthFirst::default(), "breadth-first",
        share 4 or 6 if Situation::wants_a_crowds_proof, patience 16, floor false, gives Proofs,
        if |it| it.has_learning && it.packs && !it.is_sum && !it.is_small;

    // The last rows finish the plan once the search is over, in their order.
    #[cfg(feature = "sums")]
    Straighten(Straighten) = Straighten::default(), "straighten",
        share 0, patience 30, floor true, gives Plans,
        if |it| it.is_over && it.has_sums && !it.is_sum && !it.is_small;

    Tidy(Tidy) = Tidy::default(), "tidy",
        share 1, patience 16, floor true, gives Plans,
        if |it| (it.is_over || (it.anytime && !it.is_sum && it.incumbent.cost.is_some())) && !it.incumbent.is_tidy;
}
