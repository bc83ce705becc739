//! Arithmetic on *tile orders*: the rank of a board's tiles with the blank left out.
//!
//! A board is the blank's cell and a tile order. A horizontal move keeps the order. A vertical one
//! rotates as many neighbouring tiles as the board has columns, which changes only their digits of
//! the factorial-base rank.

use crate::puzzle::{FACTORIAL, Size, rank_of};

/// Division by a number that is fixed for millions of uses, as one multiplication.
#[derive(Clone, Copy)]
struct Divisor(u64);

impl Divisor {
    fn new(divisor: u32) -> Self {
        Self((1u64 << 63).div_ceil(divisor.into()))
    }

    /// Exact for numbers and divisors below 2^31.
    #[inline]
    fn divide(self, number: u32) -> u32 {
        ((u128::from(self.0) * u128::from(2 * number)) >> 64) as u32
    }
}

/// What a vertical move does to a tile order.
pub(super) struct Rotation {
    /// The weight of the lowest digit that changes.
    lowest: Divisor,
    /// The weight of the digit just above those that change.
    above: Divisor,
    /// The wrapping change of the order, by the value of the digits that change.
    changes: Vec<u32>,
}

impl Rotation {
    /// The rotations as the blank goes up to `upper_cell`, and as it goes down from there.
    pub fn pair(size: Size, upper_cell: usize) -> [Self; 2] {
        let tiles_left = size.cells() - 1 - upper_cell;
        let width = size.cols();
        let above = FACTORIAL[tiles_left] as u32;
        let lowest = FACTORIAL[tiles_left - width] as u32;
        let values = (above / lowest) as usize;
        let [mut up, mut down] = [vec![0; values], vec![0; values]];
        let mut digits = [0; 6];
        for (value, up_change) in up.iter_mut().enumerate() {
            let mut rotated = digits;
            for place in 1..width {
                // Swapping two neighbouring tiles does this to their digits.
                let first = rotated[place - 1];
                let second = rotated[place];
                (rotated[place - 1], rotated[place]) =
                    if first > second { (second, first - 1) } else { (second + 1, first) };
            }
            let image =
                (0..width).fold(0, |sum, place| sum * (tiles_left - place) + rotated[place]);
            *up_change = (image as u32).wrapping_sub(value as u32).wrapping_mul(lowest);
            down[image] = up_change.wrapping_neg();
            for place in (0..width).rev() {
                digits[place] += 1;
                if digits[place] < tiles_left - place {
                    break;
                }
                digits[place] = 0;
            }
        }
        [up, down].map(|changes| Self {
            lowest: Divisor::new(lowest),
            above: Divisor::new(above),
            changes,
        })
    }

    #[inline]
    pub fn apply(&self, order: u32) -> u32 {
        let value =
            self.lowest.divide(order) - self.above.divide(order) * self.changes.len() as u32;
        order.wrapping_add(self.changes[value as usize])
    }
}

/// The orders of the last five tiles.
const LOW_ORDERS: usize = 120;

/// Turns a tile order into the board's Cantor rank, for one cell of the blank.
///
/// The rank is a weighted sum of the order's digits, so two small tables hold its two halves.
pub(super) struct Ranker {
    high: Vec<u32>,
    low: [u32; LOW_ORDERS],
}

impl Ranker {
    pub fn new(size: Size, blank: usize) -> Self {
        let tiles = size.cells() - 1;
        // A tile before the blank has one more smaller tile after it, and one more cell too.
        let weight = |place: usize| FACTORIAL[tiles - place - usize::from(place >= blank)] as u32;
        let sums = |base: u32, places: std::ops::Range<usize>| {
            places.fold(vec![base], |sums, place| {
                let mut longer = Vec::with_capacity(sums.len() * (tiles - place));
                for sum in sums {
                    longer.extend(
                        (0..(tiles - place) as u32).map(|digit| sum + digit * weight(place)),
                    );
                }
                longer
            })
        };
        let split = tiles.saturating_sub(5);
        let low_sums = sums(0, split..tiles);
        let mut low = [0; LOW_ORDERS];
        low[..low_sums.len()].copy_from_slice(&low_sums);
        Self { high: sums((0..blank).map(weight).sum(), 0..split), low }
    }

    #[inline]
    pub fn rank(&self, order: u32) -> usize {
        let high = order / LOW_ORDERS as u32;
        let low = order % LOW_ORDERS as u32;
        (self.high[high as usize] + self.low[low as usize]) as usize
    }
}

/// The tile order of these tiles.
pub(super) fn tile_order(tiles: &[u8]) -> u32 {
    let tiles: Vec<u8> = tiles.iter().copied().filter(|&tile| tile != 0).collect();
    rank_of(&tiles) as u32
}
