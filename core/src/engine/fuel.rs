//! The budget of one slice.

/// Units of work left in a slice. Work is charged after it is done, so this can go below zero.
pub(crate) type Fuel = i32;

/// Leaves headroom, so that charging never wraps.
pub(crate) fn fuel_for(budget: u32) -> Fuel {
    budget.min(1 << 30) as Fuel
}

/// Fills `items` from `done` on as the fuel allows, at 128 bytes a unit, and says when it is full.
pub(crate) fn fill_sliced<T: Copy>(
    items: &mut [T],
    value: T,
    done: &mut usize,
    fuel: &mut Fuel,
) -> bool {
    let (left, a_unit) = (&mut items[*done..], 128 / size_of::<T>());
    let units = left.len().div_ceil(a_unit).min((*fuel).max(0) as usize);
    let count = left.len().min(units * a_unit);
    left[..count].fill(value);
    *done += count;
    *fuel -= units as Fuel;
    count == left.len()
}
