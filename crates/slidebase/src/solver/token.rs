//! A search's place as a short text, which only the same board, rules and order can read again.
//!
//! The token is these bytes in base64 for URLs, with numbers little-endian:
//!
//! | Bytes | Hold |
//! |---|---|
//! | 1 | The token's version |
//! | 3 x 4 | A CRC-32 each of the rules, the board and the order |
//! | 4, 4, 8 | The place's bound, start and nodes |
//! | Three lists | Its path, leads and best solution: 4 bytes that count the moves, then four moves a byte |
//! | 4 | A CRC-32 of all the above |

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use crate::{
    puzzle::{Board, Move, Order, Rules},
    search::Place,
    support::ParseError,
    table::{Best, Error},
};

/// It must change whenever the same bytes would mean another place.
const VERSION: u8 = 1;

/// What a search is about.
pub(super) struct Subject<'s> {
    pub board: &'s Board,
    pub rules: &'s Rules,
    pub order: Order,
}

impl Subject<'_> {
    /// Gives a search that has ended early its token, and all that was known when it began.
    #[cold]
    pub fn with_token(&self, error: Error, mut place: Place) -> Error {
        let known = place.best.clone().map(|moves| Best::new(moves, self.rules.metric()));
        let mut error = error.or_best(|| known.clone());
        if let Error::Timeout { lower_bound, best, resume }
        | Error::Stopped { lower_bound, best, resume } = &mut error
        {
            *lower_bound = place.bound.max(*lower_bound);
            // Of two that are as short, the place's own may be the first in the order.
            let shortest = known.iter().chain(&*best).min_by_key(|best| best.upper_bound);
            place.best = shortest.map(|best| best.moves.to_vec());
            *resume = Some(self.write_token(&place));
        }
        error
    }

    /// Each part's checksum, and its name in an error. The names that a user gave the tiles do not count.
    fn checksums(&self) -> [([u8; 4], &'static str); 3] {
        let class_by_tile = self.rules.class_by_tile();
        let cells = self.board.tiles().iter().map(|&tile| class_by_tile[usize::from(tile)]);
        let rules = self.rules;
        let parts = [
            (
                format!("{} {} {:?}", rules.size(), rules.metric(), rules.classes().by_cell),
                "another goal, size or metric",
            ),
            (format!("{} {:?}", self.board.blank(), Vec::from_iter(cells)), "another board"),
            (self.order.to_string(), "another order"),
        ];
        parts.map(|(text, name)| (crc32fast::hash(text.as_bytes()).to_le_bytes(), name))
    }

    fn write_token(&self, place: &Place) -> String {
        let mut bytes = vec![VERSION];
        bytes.extend(self.checksums().iter().flat_map(|(checksum, _)| checksum));
        bytes.extend(place.bound.to_le_bytes());
        bytes.extend(place.start.to_le_bytes());
        bytes.extend(place.nodes.to_le_bytes());
        write_moves(&mut bytes, &place.path);
        write_moves(&mut bytes, &place.leads);
        write_moves(&mut bytes, place.best.as_deref().unwrap_or_default());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        BASE64_URL_SAFE_NO_PAD.encode(bytes)
    }

    pub fn read_token(&self, token: &str) -> Result<Place, ParseError> {
        let damaged = || ParseError::new("the `resume` token is damaged");
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(token).map_err(|_| damaged())?;
        let (mut bytes, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
        if crc32fast::hash(bytes).to_le_bytes() != *checksum {
            return Err(damaged());
        }
        if take(&mut bytes).ok_or_else(damaged)? != [VERSION] {
            return Err(ParseError::new("the `resume` token is from another release"));
        }
        for (checksum, name) in self.checksums() {
            if take(&mut bytes) != Some(checksum) {
                return Err(ParseError::new(format!(
                    "the `resume` token belongs to a search with {name}"
                )));
            }
        }
        read_place(bytes).filter(|place| self.may_have(place)).ok_or_else(damaged)
    }

    /// Whether the place's moves are legal, and its solution is one.
    fn may_have(&self, place: &Place) -> bool {
        let solves = |moves: &Vec<Move>| {
            self.rules.up_to_goal(self.board, moves) == Some(moves)
                && self.rules.metric().length(moves.iter().copied()) >= place.bound
        };
        self.rules.play(self.board, &place.path).is_ok() && place.best.as_ref().is_none_or(solves)
    }
}

fn write_moves(bytes: &mut Vec<u8>, moves: &[Move]) {
    let pack = |four: &[Move]| four.iter().rfold(0, |byte, way| byte << 2 | way.code() as u8);
    bytes.extend((moves.len() as u32).to_le_bytes());
    bytes.extend(moves.chunks(4).map(pack));
}

fn read_place(mut bytes: &[u8]) -> Option<Place> {
    let place = Place {
        bound: u32::from_le_bytes(take(&mut bytes)?),
        start: u32::from_le_bytes(take(&mut bytes)?),
        nodes: u64::from_le_bytes(take(&mut bytes)?).min(u64::MAX / 2),
        path: read_moves(&mut bytes)?,
        leads: read_moves(&mut bytes)?,
        best: Some(read_moves(&mut bytes)?).filter(|moves| !moves.is_empty()),
    };
    bytes.is_empty().then_some(place)
}

fn read_moves(bytes: &mut &[u8]) -> Option<Vec<Move>> {
    let count = u32::from_le_bytes(take(bytes)?) as usize;
    let packed = bytes.split_off(..count.div_ceil(4))?;
    Some(
        (0..count)
            .map(|made| Move::of_code(usize::from(packed[made / 4]) >> (made % 4 * 2)))
            .collect(),
    )
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
