//! Rush Hour's rules. This file needs only `core`, so it can go into firmware as it is.

use tinyida::{Domain, Limit, Next};

/// A car has at most five places, and 5^13 fits a `u32`.
const MAX_CARS: usize = 13;
const PLACES: u32 = 5;
const SIDE: usize = 6;

/// The hardest level on a 6x6 board, 51 moves. `A` must reach the right edge.
pub const HARDEST: &str = "GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.";

#[derive(Clone, Copy, Default)]
struct Car {
    name: u8,
    /// Its cells at the left or top end of its lane, one bit each.
    shape: u64,
    /// The bits between one place and the next.
    stride: u8,
    last_place: u8,
}

impl Car {
    fn cells(self, place: u8) -> u64 {
        self.shape << (place * self.stride)
    }
}

/// The cars of a level. The first is the one that must get out.
pub struct RushHour {
    cars: [Car; MAX_CARS],
    count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traffic {
    places: [u8; MAX_CARS],
    occupied: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    car: usize,
    pub name: char,
    /// Cells to the right or down; negative for left or up.
    pub by: i8,
}

impl RushHour {
    /// Reads 36 cells row by row: `.` or a car's letter. `None` if that is no level.
    pub fn parse(level: &str) -> Option<(Self, Traffic)> {
        let cells: &[u8; SIDE * SIDE] = level.as_bytes().try_into().ok()?;
        let mut rules = Self { cars: [Car::default(); MAX_CARS], count: 0 };
        let mut traffic = Traffic { places: [0; MAX_CARS], occupied: 0 };
        for name in (b'A'..=b'Z').filter(|name| cells.contains(name)) {
            let mask = cells.iter().rev().fold(0u64, |mask, &it| mask << 1 | u64::from(it == name));
            let (first, length) = (mask.trailing_zeros() as usize, mask.count_ones() as usize);
            let (stride, place) =
                if mask >> first & 2 != 0 { (1, first % SIDE) } else { (SIDE, first / SIDE) };
            let straight = (0..length.min(SIDE)).fold(0, |line, it| line | 1 << (it * stride));
            if length < 2 || place + length > SIDE || mask != straight << first {
                return None;
            }
            let (shape, last_place) = (mask >> (place * stride), (SIDE - length) as u8);
            *rules.cars.get_mut(rules.count)? =
                Car { name, shape, stride: stride as u8, last_place };
            traffic.places[rules.count] = place as u8;
            traffic.occupied |= mask;
            rules.count += 1;
        }
        (rules.cars[0].name == b'A' && rules.cars[0].stride == 1).then_some((rules, traffic))
    }

    /// Makes a move of a plan, or the player's.
    pub fn play(&self, traffic: &mut Traffic, slide: Slide) {
        self.put(traffic, slide.car, traffic.places[slide.car].wrapping_add_signed(slide.by));
    }

    fn put(&self, traffic: &mut Traffic, car: usize, place: u8) {
        traffic.occupied ^= self.cars[car].cells(traffic.places[car]) ^ self.cars[car].cells(place);
        traffic.places[car] = place;
    }

    /// The cells of other cars that are in the way of a slide.
    fn blockers(&self, traffic: &Traffic, car: usize, to: u8) -> u64 {
        let (from, car) = (traffic.places[car], self.cars[car]);
        let swept = (from.min(to)..=from.max(to)).fold(0, |cells, place| cells | car.cells(place));
        swept & traffic.occupied & !car.cells(from)
    }
}

/// The car and place of the move that was tried last.
fn last_try(tried: u32) -> (usize, u8) {
    (((tried - 1) / PLACES) as usize, ((tried - 1) % PLACES) as u8)
}

impl Domain for RushHour {
    type State = Traffic;
    type Key = u32;
    /// How many (car, place) pairs have been tried, and where the moved car was.
    type Cursor = [u32; 2];
    type Move = Slide;

    fn key(&self, traffic: &Traffic) -> u32 {
        traffic.places.iter().fold(0, |key, &place| key * PLACES + u32::from(place))
    }

    fn is_goal(&self, traffic: &Traffic) -> bool {
        traffic.places[0] == self.cars[0].last_place
    }

    /// The first car must move, and so must each car across its way. One along it never leaves.
    fn estimate(&self, traffic: &Traffic) -> u32 {
        let in_the_way = self.blockers(traffic, 0, self.cars[0].last_place);
        u32::from(!self.is_goal(traffic)) + in_the_way.count_ones()
    }

    fn advance(&self, traffic: &mut Traffic, [tried, from]: &mut [u32; 2], _: &mut Limit) -> Next {
        *tried += 1;
        let (car, to) = last_try(*tried);
        if car == self.count {
            return Next::Done;
        }
        let is_a_place = to != traffic.places[car] && to <= self.cars[car].last_place;
        if !is_a_place || self.blockers(traffic, car, to) != 0 {
            return Next::Skip;
        }
        *from = traffic.places[car].into();
        self.put(traffic, car, to);
        Next::Moved { cost: 1 }
    }

    fn undo(&self, traffic: &mut Traffic, _: u32, &[tried, from]: &[u32; 2]) {
        self.put(traffic, last_try(tried).0, from as u8);
    }

    fn describe(&self, _: u32, &[tried, from]: &[u32; 2]) -> Slide {
        let (car, to) = last_try(tried);
        Slide { car, name: self.cars[car].name.into(), by: to as i8 - from as i8 }
    }
}
