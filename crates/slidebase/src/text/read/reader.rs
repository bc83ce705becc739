//! Gives each stretch of text to the parser that takes it, and each board its goal.

use std::{collections::VecDeque, fmt};

use super::{
    block::{Block, Event, Invalid, Puzzle, Warning},
    csv::Csv,
    json::{self, Json},
    lenient::{Gathered, Gatherer, Role},
    options::ReadOptions,
    plain::Plain,
    record::{Field, Fields, Found, interpret, interpret_plain},
    scanf::Scanf,
};
use crate::{
    puzzle::{Board, Boards, Goal, Size},
    support::ParseError,
    table::{Layout, TILES, WINDOW, kernels},
    text::Text,
};

/// A board, or the fault that fills its place.
struct Place {
    line: u64,
    board: Result<Board, ParseError>,
    fields: Vec<Field>,
    role: Option<Role>,
}

/// Reads a stream of boards in constant memory: one a line, grids, nested lists, JSON or CSV.
///
/// It does no I/O. [`feed`](Self::feed) it bytes, cut anywhere, and take what they complete: a
/// [block](Self::read_block) at a time, which is the fast way, or an [event](Self::next_event).
///
/// ```
/// use slidebase::{Event, ReadOptions, Reader};
///
/// let events = Reader::read_all(b"Week 3\n234150768\n1 3 0\n4 2 5\n7 8 6\n1 2 2\n", &ReadOptions::default());
/// assert!(matches!(&events[..], [Event::Puzzle(_), Event::Puzzle(grid), Event::Invalid(_)] if grid.line == 3));
/// ```
pub struct Reader {
    options: ReadOptions,
    text: Text,
    /// That of the last 3x3 board that had one.
    layout: Option<Layout>,
    plain: Plain,
    json: Json,
    csv: Option<Box<Csv>>,
    scanf: Option<Scanf>,
    gatherer: Gatherer,
    fields: Fields,
    /// The options' goal, for the last size that needed it.
    goal: Option<Board>,
    /// Under `pairs`, the start that waits for its goal.
    start: Option<Place>,
    /// Read, and not yet in a block.
    events: VecDeque<Event>,
    is_done: bool,
}

impl Reader {
    /// A reader at the start of its input.
    pub fn new(options: &ReadOptions) -> Self {
        let mut options = options.clone();
        if options.scan.is_some() {
            options.size = options.board_size().or(Some(Size::EIGHT_PUZZLE));
        }
        Self {
            text: Text::default(),
            layout: None,
            plain: Plain::default(),
            json: Json::default(),
            csv: None,
            scanf: options.scan.zip(options.size).map(|(scan, size)| Scanf::new(size, scan)),
            gatherer: Gatherer::new(options.board_size(), options.pairs),
            fields: Fields::default(),
            goal: None,
            start: None,
            events: VecDeque::new(),
            is_done: false,
            options,
        }
    }

    /// All the events of an input that is in memory.
    pub fn read_all(bytes: &[u8], options: &ReadOptions) -> Vec<Event> {
        let mut reader = Self::new(options);
        reader.feed(bytes);
        reader.finish();
        std::iter::from_fn(|| reader.next_event()).collect()
    }

    /// Takes the next bytes of the input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.text.feed(bytes, false);
    }

    /// Ends the input, which may complete some events.
    pub fn finish(&mut self) {
        self.text.feed(&[], true);
    }

    /// The next event, or `None` until more is fed.
    pub fn next_event(&mut self) -> Option<Event> {
        if self.events.is_empty() {
            let mut block = Block::default();
            self.read_block(&mut block, 256);
            block.events().into_iter().rev().for_each(|event| self.events.push_front(event));
        }
        self.events.pop_front()
    }

    /// Fills a block with what is there, up to `most` cases. False where that is nothing, until more is fed.
    pub fn read_block(&mut self, block: &mut Block, most: usize) -> bool {
        block.clear();
        while block.cases() < most && !block.needs_search() {
            match self.events.pop_front() {
                Some(event) => block.push_event(event),
                None if self.step(block, most).is_some() => {}
                None => break,
            }
        }
        !block.is_empty()
    }

    /// Takes some text, and adds to the block or to the events. `None` waits for more.
    fn step(&mut self, block: &mut Block, most: usize) -> Option<()> {
        if !self.text.is_ready() || self.text.is_at_end() {
            return (self.text.is_finished && !std::mem::replace(&mut self.is_done, true))
                .then(|| self.end());
        }
        let was_idle = self.is_idle();
        if was_idle && (self.scan_lines(block, most) || self.plain_case(block)) {
            return Some(());
        }
        if let Some(scanf) = &mut self.scanf {
            let ended =
                scanf.word(&mut self.text, &self.options, |event| self.events.push_back(event));
            self.gatherer.count_boards(self.events.len() as u64 * self.boards_per_case());
            return ended;
        }
        self.fields.clear();
        let found = match &mut self.csv {
            Some(csv) => csv.row(&mut self.text, &mut self.fields, &self.options)?,
            None if self.options.strict => Found::Other,
            None => self.json.record(&mut self.text, &mut self.fields, &self.options)?,
        };
        match found {
            Found::Record(line, read) => self.record(line, read, block),
            Found::Nothing => {}
            Found::Other => self.line(was_idle, block)?,
        }
        Some(())
    }

    /// Whether a board that came next would be read as just that.
    fn is_idle(&self) -> bool {
        self.gatherer.is_idle()
            && self.json.is_idle()
            && self.csv.is_none()
            && self.start.is_none()
            && self.scanf.as_ref().is_none_or(Scanf::is_idle)
    }

    fn boards_per_case(&self) -> u64 {
        1 + u64::from(self.options.pairs)
    }

    fn options_goal(&mut self, size: Size) -> Option<&Board> {
        if self.goal.as_ref().is_none_or(|goal| goal.size() != size) {
            self.goal = self.options.goal.board(size).ok();
        }
        self.goal.as_ref()
    }

    /// Takes the lines that are laid out as the last board was.
    fn scan_lines(&mut self, block: &mut Block, most: usize) -> bool {
        const BATCH: usize = 256;
        let (Some(layout), Some(goal)) =
            (&self.layout, self.goal.as_ref().filter(|goal| goal.size() == Size::EIGHT_PUZZLE))
        else {
            return false;
        };
        let mut tiles = [0; BATCH * TILES + WINDOW];
        let room = BATCH.min(most - block.cases()) * TILES + WINDOW - TILES;
        let count = kernels::scan(layout, self.text.rest().as_bytes(), &mut tiles[..room]);
        if count == 0 {
            self.layout = None;
            return false;
        }
        block.push(
            self.text.line,
            Boards::from_permutations(goal.size(), &tiles[..count * TILES]),
            goal.tiles(),
            &mut [],
        );
        self.text.advance_lines(count * layout.length, count);
        self.gatherer.count_boards(count as u64);
        true
    }

    /// Learns from the line that starts the text, which is this board, where more as long seem to follow.
    fn learn_layout(&mut self, length: usize, board: &[u8]) {
        let rest = self.text.rest().as_bytes();
        if board.len() == TILES
            && !self.options.pairs
            && (1..8).all(|line| rest.get(line * length - 1) == Some(&b'\n'))
            && self.options_goal(Size::EIGHT_PUZZLE).is_some()
        {
            self.layout = Layout::learn(&self.text.rest().as_bytes()[..length], board);
        }
    }

    fn plain_case(&mut self, block: &mut Block) -> bool {
        let (pairs, strict, rest) =
            (self.options.pairs, self.options.strict, self.text.rest().as_bytes());
        if !strict && let [b'\n', ..] | [b'\r', b'\n', ..] = rest {
            self.text.advance_lines(if rest[0] == b'\n' { 1 } else { 2 }, 1);
            return true;
        }
        let Some(taken) = self.plain.case(rest, self.options.board_size(), pairs, !strict) else {
            return false;
        };
        // A first board with its tiles in order may be a header.
        if (self.gatherer.boards() == 0 && self.plain.tiles()[..taken.size.cells()].is_sorted())
            || self.options_goal(taken.size).is_none()
        {
            return false;
        }
        self.fields.clear();
        self.push_plain(self.text.line, taken.size, block);
        if let (Ok(board), 1) = (<[u8; TILES]>::try_from(self.plain.tiles()), taken.lines) {
            self.learn_layout(taken.bytes, &board);
        }
        self.text.advance_lines(taken.bytes, taken.lines);
        self.gatherer.count_boards(self.boards_per_case());
        true
    }

    /// Adds the plain parser's board, with its second as the goal if it has one, and the fields.
    fn push_plain(&mut self, line: u64, size: Size, block: &mut Block) {
        let (start, own_goal) = self.plain.tiles().split_at(size.cells());
        let goal =
            self.goal.as_ref().filter(|_| own_goal.is_empty()).map_or(own_goal, Board::tiles);
        block.push(line, Boards::from_permutations(size, start), goal, &mut self.fields);
    }

    /// Takes a line that starts no record.
    fn line(&mut self, was_idle: bool, block: &mut Block) -> Option<()> {
        let number = self.text.line;
        if self.text.peek_line().is_none() {
            return self.text.wait();
        }
        if !self.options.strict
            && self.gatherer.is_before_first_board()
            && let Some(csv) = Csv::from_header(&mut self.text, &self.options)?
        {
            self.csv = Some(Box::new(csv));
            self.gatherer.skip_title(number);
            return Some(());
        }
        match self.text.peek_line()? {
            Err(error) => self.record(number, Err(error), block),
            Ok(line) if !self.options.strict => self.gatherer.line(number, line),
            Ok(line) => match json::strict_record(line, &mut self.fields, &self.options) {
                Some(read) => self.record(number, read, block),
                None => self.gatherer.strict_line(number, line),
            },
        }
        if let ([Gathered::Board(_, Ok(board), _)], true) =
            (&self.gatherer.gathered[..], was_idle && self.is_idle())
            && let (Ok(board), Some(end)) = (
                <[u8; TILES]>::try_from(board.tiles()),
                self.text.rest().bytes().take(WINDOW).position(|byte| byte == b'\n'),
            )
        {
            self.learn_layout(end + 1, &board);
        }
        self.text.skip_line();
        self.take_gathered();
        Some(())
    }

    fn end(&mut self) {
        let cases = self.gatherer.boards() / self.boards_per_case();
        if let Some(scanf) = &mut self.scanf {
            return scanf.finish(cases, &self.options, |event| self.events.push_back(event));
        }
        self.gatherer.finish();
        self.take_gathered();
        self.end_pair();
    }

    fn record(&mut self, line: u64, read: Result<(), ParseError>, block: &mut Block) {
        self.gatherer.interrupt();
        self.gatherer.count_boards(1);
        self.take_gathered();
        if read.is_err() {
            self.fields.clear();
        }
        if read.is_ok()
            && self.events.is_empty()
            && !self.options.pairs
            && let Some(size) = interpret_plain(&self.fields, &self.options, &mut self.plain)
            && (self.plain.tiles().len() > size.cells() || self.options_goal(size).is_some())
        {
            return self.push_plain(line, size, block);
        }
        let read = read.and_then(|()| interpret(&self.fields, &self.options));
        let place = |board| Place { line, board, fields: self.fields.to_vec(), role: None };
        match read {
            Ok((board, Some(goal))) => self.whole_pair(place(Ok(board)), goal),
            // A bad record with a goal of its own is a whole pair too.
            Err(error) if self.fields.iter().any(|field| field.is_named("goal")) => {
                self.whole_pair(place(Err(error)), Goal::default())
            }
            read => self.place(place(read.map(|(board, _)| board))),
        }
    }

    fn take_gathered(&mut self) {
        if self.gatherer.gathered.is_empty() {
            return;
        }
        for item in std::mem::take(&mut self.gatherer.gathered) {
            match item {
                Gathered::Board(line, board, role) => {
                    self.place(Place { line, board, fields: Vec::new(), role })
                }
                Gathered::Pair(line, pair) => {
                    let goal =
                        pair.as_ref().map_or(Goal::default(), |&(_, goal)| Goal::Board(goal));
                    self.whole_pair(
                        Place {
                            line,
                            board: pair.map(|(start, _)| start),
                            fields: Vec::new(),
                            role: None,
                        },
                        goal,
                    );
                }
                Gathered::Warning(line, message) => {
                    self.events.push_back(Event::Warning(Warning { line, message }))
                }
            }
        }
    }

    fn place(&mut self, place: Place) {
        match self.start.take() {
            None if self.options.pairs => self.start = Some(place),
            None => self.emit(place, self.options.goal),
            Some(start) if start.role == Some(Role::Goal) || place.role == Some(Role::Start) => {
                let cause = ParseError::new(
                    "the labels do not put a start and then its goal; put the start first",
                );
                self.emit(Place { board: Err(cause), ..start }, Goal::default());
            }
            Some(start) => match place.board {
                Ok(goal) => self.emit(start, Goal::Board(goal)),
                Err(_) if start.board.is_err() => self.emit(start, Goal::default()),
                Err(_) => self.emit(Place { fields: start.fields, ..place }, Goal::default()),
            },
        }
    }

    fn whole_pair(&mut self, start: Place, goal: Goal) {
        self.end_pair();
        self.emit(start, goal);
    }

    fn end_pair(&mut self) {
        if let Some(start) = self.start.take() {
            let board = start
                .board
                .and(Err(ParseError::new("this start has no goal after it, which a pair needs")));
            self.emit(Place { board, ..start }, Goal::default());
        }
    }

    fn emit(&mut self, Place { line, board, fields, .. }: Place, goal: Goal) {
        self.events.push_back(
            match board.and_then(|board| Ok((board, goal.board(board.size())?))) {
                Ok((board, goal)) => Event::Puzzle(Puzzle { line, board, goal, fields }),
                Err(error) => Event::Invalid(Invalid { line, error, fields }),
            },
        );
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
