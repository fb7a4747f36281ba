//! Numbers permutations and combinations from zero, with no gaps.

/// The number of ways to give `k` distinct pieces one each of `n` places, if it fits a `u32`.
///
/// ```
/// assert_eq!(tinyida::patterns::permutations(8, 3), Some(8 * 7 * 6));
/// assert_eq!(tinyida::patterns::permutations(13, 13), None);
/// ```
pub const fn permutations(n: u32, k: u32) -> Option<u32> {
    if k > n {
        return Some(0);
    }
    let (mut count, mut placed) = (1u32, 0);
    while placed < k {
        let Some(more) = count.checked_mul(n - placed) else { return None };
        (count, placed) = (more, placed + 1);
    }
    Some(count)
}

/// The number of ways to choose `k` of `n` places, if it fits a `u32`.
///
/// ```
/// assert_eq!(tinyida::patterns::combinations(8, 3), Some(56));
/// ```
pub const fn combinations(n: u32, k: u32) -> Option<u32> {
    if k > n {
        return Some(0);
    }
    // Choosing the smaller of the two sides makes the count grow at every step.
    let k = if k < n - k { k } else { n - k };
    let (mut count, mut chosen) = (1u64, 0);
    while chosen < k {
        count = count * (n - chosen) as u64 / (chosen as u64 + 1);
        if count > u32::MAX as u64 {
            return None;
        }
        chosen += 1;
    }
    Some(count as u32)
}

/// The lexicographic rank of some distinct numbers below `n`, such as the places of some pieces.
///
/// It is below [`permutations`]`(n, places.len())`. If that does not fit, or the numbers are not as
/// described, the result means nothing.
///
/// ```
/// use tinyida::patterns::rank_permutation;
/// assert_eq!(rank_permutation(&[0, 1], 4), 0);
/// assert_eq!(rank_permutation(&[3, 2], 4), 11);
/// ```
pub fn rank_permutation(places: &[u8], n: u32) -> u32 {
    // Each digit of the Lehmer code counts the smaller places that are still free.
    places.iter().enumerate().fold(0u32, |rank, (piece, &place)| {
        let taken = places[..piece].iter().filter(|&&earlier| earlier < place).count();
        let digit = u32::from(place).wrapping_sub(taken as u32);
        rank.wrapping_mul(n.wrapping_sub(piece as u32)).wrapping_add(digit)
    })
}

/// The rank of a set of places, a bit each, among the sets of its size in numerical order.
///
/// For `k` of the first `n` places it is below [`combinations`]`(n, k)`. If that does not fit, the
/// result means nothing.
///
/// ```
/// use tinyida::patterns::rank_combination;
/// assert_eq!([0b0011, 0b0101, 0b0110, 0b1001].map(rank_combination), [0, 1, 2, 3]);
/// ```
pub fn rank_combination(mut places: u128) -> u32 {
    // This is the combinatorial number system: the i-th place p adds "p choose i".
    let (mut rank, mut size, mut first) = (0u32, 0, 0);
    while places != 0 {
        let mut word = places as u32;
        while word != 0 {
            size += 1;
            rank = rank.wrapping_add(binomial(first + word.trailing_zeros(), size));
            word &= word - 1;
        }
        (places, first) = (places >> u32::BITS, first + u32::BITS);
    }
    rank
}

/// "`n` choose `k`" for a positive `k`. The common ones are in a table, since a small chip cannot divide.
fn binomial(n: u32, k: u32) -> u32 {
    const ROWS: usize = 16;
    const COLUMNS: usize = 8;
    static SMALL: [[u16; COLUMNS]; ROWS] = {
        let (mut table, mut index) = ([[0; COLUMNS]; ROWS], 0);
        while index < ROWS * COLUMNS {
            let (row, column) = (index / COLUMNS, index % COLUMNS);
            table[row][column] = combinations(row as u32, column as u32 + 1).unwrap() as u16;
            index += 1;
        }
        table
    };
    let small = SMALL.get(n as usize).and_then(|row| row.get(k as usize - 1));
    small.map_or_else(|| combinations(n, k).unwrap_or(0), |&count| count.into())
}
