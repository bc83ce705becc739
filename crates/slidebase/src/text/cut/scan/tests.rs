//! Holds the vector scan to its plain twin.

use super::{Layout, TILES, WINDOW, avx2, plain};
use crate::puzzle::{Board, Rank, Size};

const TEMPLATES: [&str; 7] = [
    "# # #\n# # #\n# # #\n\n",
    "# # # # # # # # #\n",
    "#  #  #  #  #  #  #  #  # \r\n",
    "#########\n",
    "###/###/###\r\n",
    "[[#,#,#],[#,#,#],[#,#,#]]\n",
    "     (#, #, #, #, #,#, #, #, #)\n",
];

fn board(rank: u64) -> Board {
    Rank::new(rank % 362_880).board(Size::EIGHT_PUZZLE).unwrap()
}

#[test]
fn every_byte_in_every_place_is_scanned_alike() {
    for (template, may_repeat) in
        TEMPLATES.into_iter().flat_map(|text| [(text, false), (text, true)])
    {
        let line = |rank: u64| {
            let board = board(rank);
            let mut tiles = board
                .tiles()
                .iter()
                .map(|&tile| if tile == 0 { b"0xX"[rank as usize % 3] } else { b'0' + tile });
            Vec::from_iter(
                template
                    .bytes()
                    .map(|byte| if byte == b'#' { tiles.next().unwrap() } else { byte }),
            )
        };
        let layout = Layout::learn(&line(1), may_repeat).unwrap();
        for (place, byte) in
            (0..template.len()).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte)))
        {
            let mut text: Vec<u8> = (0..8)
                .flat_map(|number| line(41 * (place as u64 * 256 + u64::from(byte)) + number))
                .collect();
            text[2 * template.len() + place] = byte;
            let [vector, scalar] = [avx2::scan, plain::scan].map(|scan| {
                let mut tiles = [0; 3 * TILES + WINDOW];
                let count = scan(&layout, &text, &mut tiles);
                tiles[..count * TILES].to_vec()
            });
            assert!(vector == scalar && vector.len() >= 2 * TILES, "{template:?} {place} {byte}");
        }
    }
}
