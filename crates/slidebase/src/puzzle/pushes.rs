//! A set of slides from one board.

use crate::{
    puzzle::{Move, Order, Slide},
    support::set_bits,
};

/// The bit of each slide whose way has code 0.
const FIRST_WAY: u32 = 0x1111_1111;

/// Four bits for each number of tiles: one for each way, by its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pushes(u32);

impl Pushes {
    /// A slide of more tiles is kept as one of so many.
    pub const MOST_TILES: usize = 8;

    /// The pushes of one tile whose bits, by their codes, are set.
    pub fn single(moves: u8) -> Self {
        Self(moves.into())
    }

    pub fn add(&mut self, slide: Slide) {
        self.0 |= 1 << (4 * (slide.tiles.min(Self::MOST_TILES) - 1) + slide.way.code());
    }

    /// Whether some slide goes this way.
    pub fn contains(self, way: Move) -> bool {
        self.0 >> way.code() & FIRST_WAY != 0
    }

    /// Sorted by their ways, and then by their tiles.
    pub fn in_order(self, order: Order) -> impl Iterator<Item = Slide> + Clone {
        let places = (0..).zip(order.moves());
        // A byte for each way, in order, and then one loop serves them all.
        let sorted = places.fold(0, |sorted, (place, way)| sorted | self.tiles(way) << (8 * place));
        set_bits(sorted).map(move |bit| Slide { way: order.moves()[bit / 8], tiles: bit % 8 + 1 })
    }

    /// A bit for each number of tiles that are pushed this way, the lowest for one.
    fn tiles(self, way: Move) -> u64 {
        let spread = self.0 >> way.code() & FIRST_WAY;
        let pairs = (spread | spread >> 3) & 0x0303_0303;
        let fours = (pairs | pairs >> 6) & 0x000F_000F;
        u64::from((fours | fours >> 12) & 0xFF)
    }
}
