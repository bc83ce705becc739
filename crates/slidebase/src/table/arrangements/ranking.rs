//! An arrangement's index is `order * cells + blank`. Its *order* is the place of its tiles' classes,
//! read past the blank, among all sequences of those classes in lexicographic order.
//!
//! So a sideways move changes only the blank, and a vertical one only a row's length of the sequence.

use crate::puzzle::{Classes, MAX_CELLS, Metric, Move, Size};

#[derive(Clone)]
pub(crate) struct Ranking {
    pub size: Size,
    /// The number of tiles in each class.
    pub(super) counts: Vec<usize>,
    /// A row for each *stock*, which is a choice of tiles that are still to come. It counts the stock's
    /// sequences that start below each class, then all of them, and ends in a 0 for the blank.
    below: Vec<u32>,
    /// By class, how far before a stock's row stands that of the stock with one such tile fewer.
    steps: Vec<u32>,
    /// The row of all the tiles.
    full_stock: u32,
    /// By cell and move, the most tiles that can be pushed.
    reach: Vec<[u8; 4]>,
    /// The arrangements that meet the goal: one for each cell where the blank may end.
    pub(super) goals: Vec<usize>,
}

/// A sequence of classes, with what is needed to move it on without ranking it again.
pub(super) struct Cursor {
    pub classes: [u8; MAX_CELLS],
    /// The stock at each place, before its tile is taken.
    stocks: [u32; MAX_CELLS],
    pub order: u32,
}

impl Ranking {
    /// The goal has at most 2^29 arrangements.
    pub fn new(goal: &Classes, metric: Metric) -> Self {
        let size = goal.size;
        let counts = goal.counts();
        let width = counts.len() + 2;
        let mut steps = vec![width];
        for count in &counts {
            steps.push(steps[steps.len() - 1] * (count + 1));
        }
        let mut below = vec![0; steps.pop().unwrap_or(width)];
        below[counts.len()] = 1;
        for stock in (width..below.len()).step_by(width) {
            for (class, (&step, count)) in steps.iter().zip(&counts).enumerate() {
                let is_in_stock = stock / step % (count + 1) > 0;
                let starting = if is_in_stock { below[stock - step + counts.len()] } else { 0 };
                below[stock + class + 1] = below[stock + class] + starting;
            }
        }
        let reach = |cell| Move::ALL.map(|way| metric.reach(size, cell, way) as u8);
        let mut ranking = Self {
            size,
            full_stock: (below.len() - width) as u32,
            counts,
            below,
            steps: steps.into_iter().map(|step| step as u32).collect(),
            reach: (0..size.cells()).map(reach).collect(),
            goals: Vec::new(),
        };
        let index = |blank| ranking.index(ranking.goal_cursor(goal, blank).order, blank);
        ranking.goals = goal.cells(0).map(index).collect();
        ranking
    }

    #[inline]
    pub(super) fn is_goal(&self, index: usize) -> bool {
        self.goals.contains(&index)
    }

    /// The column and the step for a tile of this class, or for the blank, which adds and takes nothing.
    pub(super) fn digit(&self, class: Option<u8>) -> [u32; 2] {
        match class {
            Some(class) => [class.into(), self.steps[usize::from(class)]],
            None => [self.steps.len() as u32 + 1, 0],
        }
    }

    /// What the leading places of a sequence add to its order, or else the trailing ones. Neither
    /// depends on the other. `None` where no sequence has them.
    pub(super) fn share_of(&self, classes: &[u8], are_leading: bool) -> Option<u32> {
        let mut counts = vec![0; self.steps.len()];
        let mut stock = 0;
        for class in classes.iter().map(|&class| usize::from(class)) {
            *counts.get_mut(class)? += 1;
            stock += self.steps[class];
        }
        if counts.iter().zip(&self.counts).any(|(count, most)| count > most) {
            return None;
        }
        let digits = classes.iter().map(|&class| self.digit(Some(class)));
        Some(self.sum_from(if are_leading { self.full_stock } else { stock }, digits))
    }

    /// The order of a whole sequence, given each place's [`digit`](Self::digit).
    #[inline]
    pub(super) fn order_of(&self, digits: impl Iterator<Item = [u32; 2]>) -> u32 {
        self.sum_from(self.full_stock, digits)
    }

    #[inline]
    fn sum_from(&self, mut stock: u32, digits: impl Iterator<Item = [u32; 2]>) -> u32 {
        let mut order = 0;
        for [column, step] in digits {
            order += self.below[(stock + column) as usize];
            stock -= step;
        }
        order
    }

    #[inline]
    pub(super) fn index(&self, order: u32, blank: usize) -> usize {
        order as usize * self.size.cells() + blank
    }

    pub(super) fn cursor(&self, sequence: impl Iterator<Item = u8>) -> Cursor {
        let mut cursor = Cursor { classes: [0; _], stocks: [0; _], order: 0 };
        self.reset(&mut cursor, sequence);
        cursor
    }

    /// Moves the cursor to a sequence. That is quicker than to make another, which has room for any size.
    #[inline]
    pub(super) fn reset(&self, cursor: &mut Cursor, sequence: impl Iterator<Item = u8>) {
        cursor.order = 0;
        cursor.stocks[0] = self.full_stock;
        for (place, class) in sequence.enumerate() {
            self.put(cursor, place, class);
        }
    }

    #[inline]
    fn put(&self, cursor: &mut Cursor, place: usize, class: u8) {
        cursor.classes[place] = class;
        cursor.stocks[place + 1] = cursor.stocks[place] - self.steps[usize::from(class)];
        cursor.order += self.share(cursor, place);
    }

    /// What one place adds to the order.
    #[inline]
    fn share(&self, cursor: &Cursor, place: usize) -> u32 {
        self.below[cursor.stocks[place] as usize + usize::from(cursor.classes[place])]
    }

    /// Moves the cursor to an order. It keeps the places that the two sequences start with.
    pub(super) fn seek(&self, cursor: &mut Cursor, order: u32) {
        let tiles = self.size.cells() - 1;
        let row = |stock: u32| &self.below[stock as usize..][..=self.steps.len()];
        let mut kept = tiles;
        while order.wrapping_sub(cursor.order) >= row(cursor.stocks[kept])[self.steps.len()] {
            kept -= 1;
            cursor.order -= self.share(cursor, kept);
        }
        for place in kept..tiles {
            let rest = order - cursor.order;
            let class =
                row(cursor.stocks[place])[1..].iter().filter(|&&below| below <= rest).count();
            self.put(cursor, place, class as u8);
        }
    }

    /// The first of the places that a vertical move changes.
    #[inline]
    fn first_turned(&self, blank: usize, way: Move) -> usize {
        if way == Move::Down { blank } else { blank - self.size.cols() }
    }

    /// What a vertical move adds to the order, wrapping.
    #[inline]
    fn change(&self, cursor: &Cursor, blank: usize, way: Move) -> u32 {
        let first = self.first_turned(blank, way);
        // Where the width is a constant the loop is unrolled, which halves its work.
        match self.size.cols() {
            3 => self.change_of_turn(cursor, first, 3, way),
            4 => self.change_of_turn(cursor, first, 4, way),
            cols => self.change_of_turn(cursor, first, cols, way),
        }
    }

    /// The last of these places comes to their front as the blank goes down, and the reverse as it goes up.
    #[inline(always)] // So that `cols` is a constant.
    fn change_of_turn(&self, cursor: &Cursor, first: usize, cols: usize, way: Move) -> u32 {
        let classes = &cursor.classes[first..][..cols];
        let stocks = &cursor.stocks[first..][..cols];
        let front = if way == Move::Down { cols - 1 } else { 1 };
        let mut stock = stocks[0];
        let mut change = 0u32;
        for place in 0..cols {
            let source = if place + front < cols { place + front } else { place + front - cols };
            let class = usize::from(classes[source]);
            let before = self.below[stocks[place] as usize + usize::from(classes[place])];
            change = change.wrapping_add(self.below[stock as usize + class]).wrapping_sub(before);
            stock -= self.steps[class];
        }
        change
    }

    /// The index after pushing one tile, two tiles, and so on. Each tile of a push changes other
    /// places than those before it, so the cursor need not move.
    #[inline]
    pub(super) fn pushes(
        &self,
        cursor: &Cursor,
        mut blank: usize,
        way: Move,
    ) -> impl Iterator<Item = usize> {
        let mut order = cursor.order;
        (0..self.reach[blank][way.code()]).map(move |_| {
            if way.is_vertical() {
                order = order.wrapping_add(self.change(cursor, blank, way));
            }
            blank = blank.wrapping_add_signed(self.size.stride(way));
            self.index(order, blank)
        })
    }

    /// Pushes one tile, and gives the blank's new cell.
    #[inline]
    pub(super) fn step(&self, cursor: &mut Cursor, blank: usize, way: Move) -> usize {
        if way.is_vertical() {
            let cols = self.size.cols();
            let first = self.first_turned(blank, way);
            cursor.order = cursor.order.wrapping_add(self.change(cursor, blank, way));
            for place in 1..cols {
                let place = first + if way == Move::Down { cols - place } else { place };
                cursor.classes.swap(place - 1, place);
            }
            for place in first..first + cols - 1 {
                cursor.stocks[place + 1] =
                    cursor.stocks[place] - self.steps[usize::from(cursor.classes[place])];
            }
        }
        blank.wrapping_add_signed(self.size.stride(way))
    }

    /// The goal's sequence, with the blank in this cell.
    pub(super) fn goal_cursor(&self, goal: &Classes, blank: usize) -> Cursor {
        let others = goal.by_cell.iter().enumerate().filter(|&(cell, _)| cell != blank);
        self.cursor(others.map(|(_, &class)| class))
    }
}
