//! Boards side by side.

use slidebase::{Board, Move, Notation};

const GAP: &str = "  ";

pub struct Canvas {
    pub width: usize,
    pub has_colour: bool,
}

impl Canvas {
    /// `steps` is the start and the board after each move. The tile that has just moved is in brackets.
    pub fn draw(&self, steps: &[Board], moves: &[Move], notation: Notation) -> String {
        let size = steps[0].size();
        let digits = (size.cells() - 1).ilog10() as usize + 1;
        let board_width = size.cols() * (digits + 2);
        let column = |step: usize| {
            let before = step.checked_sub(1);
            let label = before.map_or("start".into(), |before| {
                format!(
                    "{step}. {}",
                    notation.write(&steps[before], &moves[before..step]).unwrap_or_default()
                )
            });
            let moved_to = before.map(|before| steps[before].blank());
            let cells: Vec<String> = (steps[step].tiles().iter().enumerate())
                .map(|(cell, tile)| match tile {
                    0 => format!(" {:>digits$} ", "."),
                    _ if Some(cell) != moved_to => format!(" {tile:>digits$} "),
                    _ if self.has_colour => format!("\x1b[1;33m[{tile:>digits$}]\x1b[0m"),
                    _ => format!("[{tile:>digits$}]"),
                })
                .collect();
            let label = format!("{:board_width$.board_width$}", format!(" {label}"));
            [label]
                .into_iter()
                .chain(cells.chunks(size.cols()).map(<[String]>::concat))
                .collect::<Vec<_>>()
        };
        let columns: Vec<Vec<String>> = (0..steps.len()).map(column).collect();
        let per_band = (self.width.saturating_add(GAP.len()) / (board_width + GAP.len())).max(1);
        let mut text = String::new();
        for band in columns.chunks(per_band) {
            for row in 0..=size.rows() {
                let parts: Vec<&str> = band.iter().map(|column| column[row].as_str()).collect();
                text.extend([if row == 0 { "\n" } else { "" }, parts.join(GAP).trim_end(), "\n"]);
            }
        }
        text
    }
}
