//! Draws boards from the population that is asked for.

use std::{collections::HashSet, fmt, ops::RangeInclusive};

use super::{
    count::Counter,
    frontier, levels,
    options::{Population, SampleOptions},
    random::Random,
    split::Part,
    walk,
};
use crate::{
    puzzle::{Board, tiles_of},
    solver::{Solver, census::Census},
    support::{Cancel, OutOfMemory, ParseError, Setting},
    table::{Error, Result},
};

/// Up to so many boards are listed to draw from. More are common enough to find by shuffling.
const LONGEST_LIST: u64 = 1 << 25;

/// Up to so many boards at each of several distances are drawn at once, in one scan.
const MOST_IN_ONE_SCAN: u64 = 1 << 17;

/// An iterator over random boards, uniform among those asked for.
///
/// The exceptions are [`Population::Walk`], and a distance where no table has every board. Those come from
/// random walks that a search confirms, so they are at the right distance but not uniform. A timeout takes one board's
/// place; any other error ends the iterator.
pub struct Sampler<'t> {
    solver: Solver<'t>,
    options: SampleOptions,
    random: Random,
    part: Option<Part>,
    /// Where distances are asked for and a table has them all: that table, and its histogram.
    census: Option<(Census<'t>, Vec<u64>)>,
    /// The populations still to be drawn from, the next last, each with its number of boards.
    waiting: Vec<(Population, u64)>,
    shortfalls: Vec<(Population, u64)>,
    draw: Draw,
    left: u64,
    seen: HashSet<u64>,
}

enum Draw {
    Shuffle { solvable: bool },
    ShuffleUntil(RangeInclusive<u32>),
    Ranks(Vec<u32>),
    Drawn(std::vec::IntoIter<u32>),
    Climb(RangeInclusive<u32>, walk::Climber),
    Walk(u32),
}

impl Population {
    /// [`AtEachDistance`](Self::AtEachDistance), from 1 to the greatest that the solver's goal has. Where
    /// the table's file is missing, the solver's [`Tablebase`](crate::Tablebase) builds it in memory.
    ///
    /// # Errors
    /// Those of [`Solver::histogram`] and of a build.
    pub fn at_every_distance(solver: &Solver) -> Result<Self> {
        let histogram = match solver.histogram() {
            Err(Error::MissingTable { .. }) => solver.built_census()?.histogram(),
            histogram => histogram,
        };
        Ok(Self::AtEachDistance(1..=histogram?.len() as u32 - 1))
    }
}

impl<'t> Sampler<'t> {
    /// Draws boards for the solver's goal. Only distances need a table, and where its file is missing,
    /// the solver's [`Tablebase`](crate::Tablebase) builds what is needed in memory.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a distance that has no boards, or more distinct boards than exist.
    /// Here and from the iterator, also [`Error::OutOfMemory`] and those of [`Solver`].
    pub fn new(solver: &Solver<'t>, options: &SampleOptions) -> Result<Self> {
        solver.plan.watch(|| Self::prepare(solver, options))
    }

    fn prepare(solver: &Solver<'t>, options: &SampleOptions) -> Result<Self> {
        let mut sampler = Self {
            solver: solver.clone(),
            options: options.clone(),
            random: Random::new(options.seed),
            part: options.split.map(|split| Part::new(split, solver.rules())),
            census: None,
            waiting: Vec::new(),
            shortfalls: Vec::new(),
            draw: Draw::Shuffle { solvable: true },
            left: 0,
            seen: HashSet::new(),
        };
        if let Population::AtDistance(depths) | Population::AtEachDistance(depths) =
            &options.population
        {
            sampler.take_census(*depths.end())?;
            sampler.check_depths(depths)?;
        }
        if let Population::Walk(moves) = options.population
            && moves > walk::LONGEST
        {
            let cause = format!("a walk may have at most {} moves", walk::LONGEST);
            return Err(ParseError::new(cause).into());
        }
        let populations = match options.population.clone() {
            Population::AtEachDistance(depths) => {
                depths.map(|depth| Population::AtDistance(depth..=depth)).collect()
            }
            population => vec![population],
        };
        for population in populations {
            let count = sampler.count_for(&population)?;
            if count < options.count {
                sampler.shortfalls.push((population.clone(), count));
            }
            sampler.waiting.insert(0, (population, count));
        }
        let is_empty = sampler.waiting.iter().all(|&(_, count)| count == 0);
        if is_empty && options.count > 0 && options.split.is_some() {
            let which = sampler.describe(&options.population);
            return Err(ParseError::new(format!("no board is {which}")).into());
        }
        if let Population::AtEachDistance(depths) = &options.population
            && options.split.is_none()
            && let Some((census, histogram)) = &sampler.census
            && options.count <= MOST_IN_ONE_SCAN
        {
            let ranks = levels::draw(census, depths, histogram, options, &mut sampler.random)?;
            sampler.waiting = Vec::new();
            sampler.left = ranks.len() as u64;
            sampler.draw = Draw::Drawn(ranks.into_iter());
        }
        Ok(sampler)
    }

    /// Under [`up_to`](SampleOptions::up_to), each population that has too few boards, with their number.
    pub fn shortfalls(&self) -> &[(Population, u64)] {
        &self.shortfalls
    }

    /// Whether boards at a distance come from random walks, and so are not uniform.
    pub fn is_walking(&self) -> bool {
        self.census.is_none()
            && matches!(
                self.options.population,
                Population::AtDistance(_) | Population::AtEachDistance(_)
            )
    }

    fn take_census(&mut self, deepest: u32) -> Result<()> {
        let census = match self.solver.census() {
            Err(Error::MissingTable { .. }) => self.census_without_file(deepest),
            census => census,
        };
        let census = match census {
            Err(Error::Unsupported { .. }) => return Ok(()),
            census => census?,
        };
        let histogram = census.histogram()?;
        self.census = Some((census, histogram));
        Ok(())
    }

    /// It lists the boards as the file would, so that a seed's boards do not depend on the files at hand.
    fn census_without_file(&self, deepest: u32) -> Result<Census<'t>> {
        let Solver { plan, limits, .. } = &self.solver;
        if plan.rules.is_plain()
            && let Some(census) =
                frontier::census_to(deepest, &plan.rules, &Cancel::start(*limits))?
        {
            return Ok(census);
        }
        self.solver.built_census()
    }

    fn check_depths(&self, depths: &RangeInclusive<u32>) -> Result<()> {
        let rules = self.solver.rules();
        let size = rules.size();
        let first = *depths.start();
        let last = *depths.end();
        let reason = match &self.census {
            _ if first > last => format!("the range of depths {first}-{last} is empty"),
            Some((_, histogram)) if last as usize >= histogram.len() => format!(
                "no {size} board is at depth {last}: for this goal the depths are 0 to {}",
                histogram.len() - 1
            ),
            None if last > walk::deepest(rules.metric()) => {
                let deepest = walk::deepest(rules.metric());
                format!("depth {last} is out of reach: without a full table, use 0 to {deepest}")
            }
            _ => return Ok(()),
        };
        Err(ParseError::new(reason).into())
    }

    /// The number of boards to draw.
    fn count_for(&self, population: &Population) -> Result<u64> {
        let wanted =
            if self.options.distinct { self.options.count } else { self.options.count.min(1) };
        let existing = self.size_of(population, wanted)?;
        let which = self.describe(population);
        let error = match existing {
            _ if wanted <= existing => return Ok(self.options.count),
            _ if self.options.up_to => return Ok(existing),
            0 => ParseError::new(format!("no board is {which}")),
            _ => ParseError::new(format!(
                "{wanted} distinct boards were asked for, but the count of boards that are {which} is {existing}"
            ))
            .settled_by(Setting::UpTo),
        };
        Err(error.into())
    }

    /// The number of boards, or one that is no less than `wanted`.
    fn size_of(&self, population: &Population, wanted: u64) -> Result<u64> {
        let counter = Counter { solver: &self.solver, part: self.part.as_ref(), wanted };
        let counted = match population {
            Population::Solvable => return counter.shuffled(true),
            Population::Unsolvable => return counter.shuffled(false),
            Population::Walk(moves) => counter.after_walks(*moves)?,
            Population::AtDistance(depths) | Population::AtEachDistance(depths) => {
                match (&self.census, self.boards_at(depths)) {
                    (Some((census, _)), Some(all)) => Some(counter.in_table(census, depths, all)?),
                    _ => counter.at_depths(depths),
                }
            }
        };
        Ok(counted.unwrap_or(self.solver.rules().solvable_arrangements()))
    }

    /// What the boards are, for a message.
    fn describe(&self, population: &Population) -> String {
        let which = match population {
            Population::Solvable => "solvable and not the goal".into(),
            Population::Unsolvable => "unsolvable".into(),
            Population::Walk(moves) => format!("away from the goal after a {moves}-move walk"),
            Population::AtDistance(depths) | Population::AtEachDistance(depths) => {
                match depths.clone().into_inner() {
                    (first, last) if first == last => format!("at depth {first}"),
                    (first, last) => format!("at depths {first}-{last}"),
                }
            }
        };
        match self.options.split {
            Some(split) => format!("in the {split} split and {which}"),
            None => which,
        }
    }

    fn boards_at(&self, depths: &RangeInclusive<u32>) -> Option<u64> {
        let (_, histogram) = self.census.as_ref()?;
        Some(histogram[*depths.start() as usize..=*depths.end() as usize].iter().sum())
    }

    fn start_drawing(&mut self, population: Population, count: u64) -> Result<()> {
        self.draw = match population {
            Population::Solvable => Draw::Shuffle { solvable: true },
            Population::Unsolvable => Draw::Shuffle { solvable: false },
            Population::Walk(moves) => Draw::Walk(moves),
            Population::AtDistance(depths) | Population::AtEachDistance(depths) => {
                match (&self.census, self.boards_at(&depths)) {
                    (Some((census, _)), Some(boards @ ..=LONGEST_LIST)) => {
                        let ranks = self.solver.plan.watch(|| census.ranks_at(depths))?;
                        if ranks.len() as u64 != boards {
                            return Err(levels::wrong_parity());
                        }
                        Draw::Ranks(ranks)
                    }
                    (Some(_), _) => Draw::ShuffleUntil(depths),
                    (None, _) => Draw::Climb(depths, walk::Climber::new(self.part.is_some())),
                }
            }
        };
        self.seen.clear();
        self.left = count;
        Ok(())
    }

    fn draw(&mut self) -> Result<Board> {
        let distinct = self.options.distinct;
        let mut cancel = None;
        loop {
            let rules = self.solver.rules();
            let random = &mut self.random;
            let board = match &mut self.draw {
                Draw::Ranks(ranks) => {
                    let index = random.below(ranks.len());
                    let rank = if distinct { ranks.swap_remove(index) } else { ranks[index] };
                    let board = self.board_at(rank);
                    if self.is_in_part(&board) {
                        return Ok(board);
                    }
                    continue;
                }
                Draw::Drawn(ranks) => {
                    let rank = ranks.next().unwrap_or_default();
                    return Ok(self.board_at(rank));
                }
                Draw::Shuffle { solvable } => {
                    Some(random.board(rules, *solvable)).filter(|board| !rules.is_met(board))
                }
                Draw::ShuffleUntil(depths) => {
                    let board = random.board(rules, true);
                    let distance = self.solver.distance(&board)?;
                    distance.is_some_and(|distance| depths.contains(&distance)).then_some(board)
                }
                Draw::Walk(moves) => {
                    let board = walk::from_goal(rules, *moves, random);
                    (*moves == 0 || !rules.is_met(&board)).then_some(board)
                }
                Draw::Climb(depths, climber) => {
                    let depth = depths.start() + random.below(depths.clone().count()) as u32;
                    Some(self.solver.plan.watch(|| climber.board_at(&self.solver, depth, random))?)
                }
            };
            if let Some(board) = board
                && self.is_in_part(&board)
                && (!distinct || self.is_new(&board)?)
            {
                if let Draw::Climb(_, climber) = &mut self.draw {
                    climber.note_success();
                }
                return Ok(board);
            }
            // The depth may have fewer boards than were asked for, and too many to have been counted.
            if matches!(self.draw, Draw::Climb(..) | Draw::Walk(_)) {
                cancel.get_or_insert_with(|| Cancel::start(self.solver.limits)).check()?;
            }
        }
    }

    fn is_in_part(&self, board: &Board) -> bool {
        self.part.as_ref().is_none_or(|part| part.has(board))
    }

    /// Notes the board, and tells whether it had not come before.
    fn is_new(&mut self, board: &Board) -> Result<bool> {
        self.seen.try_reserve(1).map_err(|_| OutOfMemory::for_items::<u64>(2 * self.seen.len()))?;
        Ok(self.seen.insert(fingerprint(&self.solver.rules().canonical(board))))
    }

    /// The table does not tell alike tiles apart, so they are shuffled.
    fn board_at(&mut self, rank: u32) -> Board {
        let rules = self.solver.rules();
        let Some((census, _)) = &self.census else { return rules.goal };
        rules.renumbered(&self.solver.board_at(census, rank), |_, tiles| {
            self.random.shuffle(tiles);
            true
        })
    }

    /// Appends the tiles of the next boards, up to `most` of them. They are the iterator's boards, and
    /// [`Boards::new`](crate::Boards::new) takes them.
    ///
    /// # Errors
    /// As for the iterator. The boards before the error have been appended.
    pub fn fill(&mut self, most: usize, tiles: &mut Vec<u8>) -> Result<()> {
        let size = self.solver.rules().size();
        let has_plain_ranks = matches!(self.census, Some((Census::Full(..), _)))
            && !self.options.distinct
            && self.part.is_none();
        for made in 0..most {
            if made % 4096 == 4095 || matches!(self.draw, Draw::Walk(1000..)) {
                Cancel::start(self.solver.limits.untimed()).check()?;
            }
            tiles
                .try_reserve(size.cells())
                .map_err(|_| OutOfMemory::for_items::<u8>(2 * tiles.len()))?;
            // This spares each board the copies of a `Board`.
            if let (Draw::Ranks(ranks), 1.., true) = (&self.draw, self.left, has_plain_ranks) {
                self.left -= 1;
                tiles.extend(tiles_of(size, ranks[self.random.below(ranks.len())].into()));
            } else {
                let Some(board) = self.next().transpose()? else { break };
                tiles.extend_from_slice(board.tiles());
            }
        }
        Ok(())
    }

    fn try_next(&mut self) -> Result<Option<Board>> {
        while self.left == 0 {
            let Some((population, count)) = self.waiting.pop() else { return Ok(None) };
            if count > 0 {
                self.start_drawing(population, count)?;
            }
        }
        self.left -= 1;
        self.draw().map(Some)
    }
}

/// Up to 16 cells no two boards share one. Beyond, a clash only leaves a board out.
fn fingerprint(board: &Board) -> u64 {
    let factor = if board.size().cells() <= 16 { 16 } else { 0x9E37_79B9_7F4A_7C15 };
    board
        .tiles()
        .iter()
        .fold(0, |sum: u64, &tile| sum.wrapping_mul(factor).wrapping_add(tile.into()))
}

impl Iterator for Sampler<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.try_next();
        if next.as_ref().is_err_and(|error| !matches!(error, Error::Timeout { .. })) {
            self.left = 0;
            self.waiting = Vec::new();
        }
        next.transpose()
    }
}

impl fmt::Debug for Sampler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("options", &self.options).finish_non_exhaustive()
    }
}
