//! The budget of one slice.

/// Units of work left in a slice. Work is charged after it is done, so this can go below zero.
pub(crate) type Fuel = i32;

/// The most fuel in one slice. It leaves headroom, so that charging never wraps.
const MAX_FUEL: u32 = 1 << 30;

/// Filling this many bytes takes about as long as one node.
pub(crate) const BYTES_A_UNIT: usize = 128;

pub(crate) fn fuel_for(budget: u32) -> Fuel {
    budget.min(MAX_FUEL) as Fuel
}

/// Lends `work` at most `most` units of the fuel, and charges what it uses.
///
/// A unit makes at most one node. So work that is lent no more units than it has nodes left
/// stops at the same node however it is sliced.
pub(crate) fn with_at_most<T>(most: u64, fuel: &mut Fuel, work: impl FnOnce(&mut Fuel) -> T) -> T {
    let lent = (*fuel).min(most.min(MAX_FUEL.into()) as Fuel);
    let mut left = lent;
    let result = work(&mut left);
    *fuel -= lent - left;
    result
}

/// Fills `items` from `done` on as the fuel allows, and says whether they are all filled.
pub(crate) fn fill_sliced<T: Copy>(
    items: &mut [T],
    value: T,
    done: &mut usize,
    fuel: &mut Fuel,
) -> bool {
    let (left, a_unit) = (&mut items[*done..], BYTES_A_UNIT / size_of::<T>());
    let units = left.len().div_ceil(a_unit).min((*fuel).max(0) as usize);
    let count = left.len().min(units * a_unit);
    left[..count].fill(value);
    *done += count;
    *fuel -= units as Fuel;
    count == left.len()
}
