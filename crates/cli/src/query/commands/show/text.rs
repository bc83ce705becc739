//! Boards side by side.

use std::{
    env,
    io::{self, IsTerminal},
};

use slidebase::{
    Board,
    raw::{Labelled, Labels, Slide},
};
use terminal_size::{Width, terminal_size};

const GAP: &str = "  ";

pub struct Canvas {
    width: usize,
    has_colour: bool,
}

impl Canvas {
    pub fn of_stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let stated = env::var("COLUMNS").ok().and_then(|width| width.parse().ok());
        let measured =
            terminal_size().filter(|_| is_terminal).map(|(Width(width), _)| width.into());
        Self {
            width: stated.or(measured).unwrap_or(80),
            has_colour: is_terminal && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// `steps` is the start and the board after each move. The tiles that have just moved are in brackets.
    pub fn draw(&self, steps: &[Board], slides: &[Slide], notation: Labelled) -> String {
        let size = steps[0].size();
        let labels = notation.labels;
        let board_width = size.cols() * (digits(&steps[0], labels) + 2);
        let mut columns = vec![self.column(" start", &steps[0], &steps[0], labels)];
        for (made, slide) in slides.iter().enumerate() {
            let moves = Vec::from_iter(slide.moves());
            let before = &steps[made];
            let title =
                format!(" {}. {}", made + 1, notation.write(before, &moves).unwrap_or_default());
            columns.push(self.column(&title, &steps[made + 1], before, labels));
        }
        let per_band = self.width.saturating_add(GAP.len()) / (board_width + GAP.len());
        let mut text = String::new();
        for band in columns.chunks(per_band.max(1)) {
            text.push('\n');
            for row in 0..=size.rows() {
                let parts = Vec::from_iter(band.iter().map(|column| column[row].as_str()));
                text += parts.join(GAP).trim_end();
                text.push('\n');
            }
        }
        text
    }

    /// The lines of one board under its title.
    fn column(&self, title: &str, board: &Board, before: &Board, labels: &Labels) -> Vec<String> {
        let digits = digits(board, labels);
        let draw_cell = |(cell, &tile): (usize, &u8)| {
            let label = labels.of(tile);
            match tile {
                0 => format!(" {:>digits$} ", "."),
                _ if before.tiles()[cell] == tile => format!(" {label:>digits$} "),
                _ if self.has_colour => format!("\x1b[1;33m[{label:>digits$}]\x1b[0m"),
                _ => format!("[{label:>digits$}]"),
            }
        };
        let cells = Vec::from_iter(board.tiles().iter().enumerate().map(draw_cell));
        let width = board.size().cols() * (digits + 2);
        let mut lines = vec![format!("{title:width$.width$}")];
        lines.extend(cells.chunks(board.size().cols()).map(<[String]>::concat));
        lines
    }
}

/// The width of the longest number.
fn digits(board: &Board, labels: &Labels) -> usize {
    let tiles = board.tiles().iter().filter(|&&tile| tile != 0);
    let highest = tiles.map(|&tile| labels.of(tile)).max().unwrap_or_default();
    highest.to_string().len()
}
