//! Keeps the least few of a stream of items, in a binary heap whose root is the greatest of them.

/// Offers an item to the heap in the first `len` slots, which may grow to fill them all. Returns
/// whether the item was taken.
pub(super) fn offer<T: Copy + Ord>(slots: &mut [T], len: &mut usize, item: T) -> bool {
    let mut hole = 0;
    if *len < slots.len() {
        hole = *len;
        *len += 1;
        while hole > 0 && slots[(hole - 1) / 2] < item {
            slots[hole] = slots[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
    } else if slots.first().is_some_and(|greatest| item < *greatest) {
        loop {
            let children = (2 * hole + 1..2 * hole + 3).filter(|&child| child < slots.len());
            match children.max_by_key(|&child| slots[child]) {
                Some(child) if slots[child] > item => (slots[hole], hole) = (slots[child], child),
                _ => break,
            }
        }
    } else {
        return false;
    }
    slots[hole] = item;
    true
}
