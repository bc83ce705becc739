//! Holds each vector loop to its plain twin.

use super::{NO_SOLUTION, TILES, WINDOW, avx2, plain};
use crate::puzzle::{Board, GoalMap, Rank, Size};

fn board(rank: u64) -> Board {
    Rank::new(rank % 362_880).board(Size::EIGHT_PUZZLE).unwrap()
}

#[test]
fn every_board_is_ranked_alike() {
    let tiles: Vec<u8> = (0..362_880).flat_map(|rank| board(rank).tiles().to_vec()).collect();
    for map in [
        GoalMap::IDENTITY,
        GoalMap::between(&"210345678".parse().unwrap(), &"123456780".parse().unwrap()).unwrap(),
    ] {
        let [vector, scalar] = [avx2::ranks, plain::ranks].map(|rank| {
            let mut ranks = vec![0; tiles.len() / TILES];
            rank(&tiles, &map, &[], &mut ranks);
            ranks
        });
        assert!(vector == scalar && vector.iter().copied().eq(0..362_880) == map.is_identity());
    }
}

#[test]
fn words_of_every_length_are_printed_alike() {
    let word = |number: u64| {
        (number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 2 | 1 << 62) >> (number % 32 * 2)
    };
    let words: Vec<u64> = (0..5000).map(word).chain([NO_SOLUTION, 0b1_11_10_01_00]).collect();
    let [vector, scalar] = [avx2::print, plain::print].map(|print| {
        let mut text = vec![0; words.len() * WINDOW];
        let mut ends = vec![0; words.len()];
        print(&words, &mut text, 0, &mut ends);
        (text[..ends[ends.len() - 1]].to_vec(), ends)
    });
    assert!(vector == scalar && vector.0.ends_with(b"\nunsolvable\nudlr\n"));
}
