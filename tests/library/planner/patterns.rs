//! Pattern databases against Dijkstra's algorithm, their stored form, and the ranks.

use tinyida::patterns::{
    self, BuildError, Database, DatabaseError, combinations, permutations, rank_combination,
    rank_permutation,
};

use super::network::{Network, Numbered};

fn build(
    network: &Network<u64>,
    entries: u32,
    index: fn(u64) -> u32,
) -> Result<Vec<u8>, BuildError> {
    let mut memory = vec![u32::MAX; patterns::words_needed::<Network<u64>>(entries)];
    let starts = (0..network.estimates.len()).map(u64::of);
    patterns::build(network, starts, entries, index, &mut memory).map(<[u8]>::to_vec)
}

fn by_node(state: u64) -> u32 {
    state.node() as u32
}

#[test]
fn distances_are_exact_on_directed_graphs_with_any_costs() {
    let mut built = 0;
    for seed in 0..300 {
        let network = Network::<u64>::random(seed);
        let nodes = network.estimates.len();
        let exact: Vec<_> = (0..nodes).map(|node| network.optimum_from(node)).collect();
        match build(&network, nodes as u32 + 1, by_node) {
            Err(error) => assert_eq!((error, exact), (BuildError::NoGoal, vec![None; nodes])),
            Ok(bytes) => {
                let database = Database::new(&bytes).unwrap();
                for (index, exact) in (0..).zip(exact) {
                    assert_eq!(database.distance(index), exact.map_or(u32::MAX, |it| it as u32));
                }
                assert_eq!([nodes as u32, u32::MAX].map(|it| database.distance(it)), [0, 0]);
                built += 1;
            }
        }
    }
    assert!(built > 200);
}

/// Nodes 0 to 3 are 2, 1 and 0 moves from the goal, and a dead end.
fn line() -> Network<u64> {
    Network::new(4, &[(0, 1, 1), (1, 2, 1), (1, 3, 1)], &[2])
}

/// Every later release must open these bytes.
const VERSION_1: &[u8] = b"TIPD\x01\0\0\0\x04\0\0\0\x02\0\0\0\xc6\0\0\0";

#[test]
fn a_stored_table_opens_at_any_alignment() {
    assert_eq!(build(&line(), 4, by_node).unwrap(), VERSION_1);
    for offset in 0..4 {
        let shifted = [&[0; 4][..offset], VERSION_1].concat();
        let database = Database::new(&shifted[offset..]).unwrap();
        assert_eq!([0, 1, 2, 3].map(|index| database.distance(index)), [2, 1, 0, u32::MAX]);
        assert_eq!(database.entries(), 4);
    }
}

#[test]
fn other_bytes_are_refused() {
    let changed = |place: usize, byte: u8| {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] = byte;
        Database::new(&bytes).unwrap_err()
    };
    assert_eq!(changed(0, b'X'), DatabaseError::NotADatabase);
    assert_eq!(changed(4, 2), DatabaseError::Version(2));
    for (place, byte) in [(8, 17), (11, 255), (12, 0), (12, 3), (12, 64)] {
        assert_eq!(changed(place, byte), DatabaseError::Damaged);
    }
    assert!((0..VERSION_1.len()).all(|length| Database::new(&VERSION_1[..length]).is_err()));
}

#[test]
fn a_bad_index_or_a_short_memory_is_named() {
    assert_eq!(build(&line(), 3, by_node), Err(BuildError::IndexTooLarge { index: 3 }));
    assert_eq!(build(&line(), 4, |it| by_node(it) / 2), Err(BuildError::IndexShared { index: 0 }));
    let words = patterns::words_needed::<Network<u64>>(4);
    let short = &mut vec![0; words - 1];
    let result = patterns::build(&line(), [0], 4, by_node, short);
    assert_eq!(result, Err(BuildError::MemoryTooSmall { words }));
}

#[test]
fn the_indexes_that_were_not_reached_are_counted() {
    let unreached = |start, entries, index: fn(u64) -> u32| {
        let memory = &mut vec![0; patterns::words_needed::<Network<u64>>(entries)];
        patterns::build_and_count(&line(), [u64::of(start)], entries, index, memory)
            .unwrap()
            .unreached
    };
    assert_eq!(unreached(0, 4, by_node), 0, "a dead end is reached too");
    assert_eq!(unreached(2, 4, by_node), 3, "no move leads back from the goal");
    assert_eq!(unreached(0, 8, |it| 2 * by_node(it)), 4, "the index leaves gaps");
}

#[test]
fn permutations_are_ranked_in_order_with_no_gaps() {
    for n in 0..=6u8 {
        let mut all: Vec<Vec<u8>> = vec![Vec::new()];
        for k in 0..=n + 1 {
            let count = permutations(n.into(), k.into()).unwrap();
            assert!(all.iter().map(|places| rank_permutation(places, n.into())).eq(0..count));
            let longer = |places: &Vec<u8>| -> Vec<Vec<u8>> {
                let free = (0..n).filter(|place| !places.contains(place));
                free.map(|place| [places, &[place][..]].concat()).collect()
            };
            all = all.iter().flat_map(longer).collect();
        }
    }
}

#[test]
fn combinations_are_ranked_in_order_with_no_gaps() {
    for k in 0..=13 {
        let sets = (0..1u128 << 12).filter(|set| set.count_ones() == k);
        assert!(sets.map(rank_combination).eq(0..combinations(12, k).unwrap()));
    }
    assert_eq!(Some(rank_combination(u128::MAX << 123) + 1), combinations(128, 5));
    assert_eq!(Some(rank_combination(u128::MAX << 2) + 1), combinations(128, 126));
    assert_eq!((combinations(34, 17), combinations(35, 17)), (Some(2_333_606_220), None));
}
