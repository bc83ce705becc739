//! Gives each stretch of text to the cutter for its kind.

use std::{fmt, ops::Range, sync::Arc};

use super::{
    csv,
    json::{self, Found, JsonCutter},
    lines::{Gathered, Gatherer, one_board},
    pairs::Pairing,
    piece::{Content, Piece, Pieces, Place, PlainRun},
    plain::{self, Extent},
    scan::Layout,
    scanf::Scanf,
};
use crate::{
    puzzle::{Puzzle, Size},
    support::ParseError,
    text::{
        decode::{Buffer, line_end},
        event::Warning,
        field::{Field, Fields},
        options::ReadOptions,
        parse::{
            csv::Header,
            record::{is_absent, read_fields},
            words::Token,
        },
    },
};

/// Parts a stream of bytes into whole [`Pieces`], which any thread can then parse.
///
/// It does no I/O, and where the bytes are cut makes no difference to the pieces.
///
/// ```
/// use slidebase::{ReadOptions, raw::{Block, Cutter, Pieces}};
///
/// let mut cutter = Cutter::new(&ReadOptions::default());
/// let mut pieces = Pieces::default();
/// cutter.feed(b"{\"board\": \"130425786\"}\n{\"board\": \"1304");
/// cutter.cut(&mut pieces, 100);
///
/// let mut block = Block::default();
/// pieces.parse(&mut block);
/// assert_eq!(block.cases(), 1);
/// ```
pub struct Cutter {
    options: Arc<ReadOptions>,
    buffer: Buffer,
    gatherer: Gatherer,
    json: JsonCutter,
    /// Once there is one, all that follows is CSV.
    header: Option<Arc<Header>>,
    scanf: Option<Scanf>,
    pairing: Pairing,
    /// That of the last board, while more like it follow.
    layout: Option<Layout>,
    cases: u64,
    has_ended: bool,
}

impl Cutter {
    /// A cutter at the start of its input.
    pub fn new(options: &ReadOptions) -> Self {
        let mut options = options.clone();
        let scanf = options.scan.map(|scan| {
            let size = options.board_size().unwrap_or(Size::EIGHT_PUZZLE);
            options.size = Some(size);
            Scanf::new(size, scan)
        });
        Self {
            buffer: Buffer::new(options.encoding),
            gatherer: Gatherer::new(&options),
            json: JsonCutter::default(),
            header: None,
            scanf,
            pairing: Pairing::default(),
            layout: None,
            cases: 0,
            has_ended: false,
            options: Arc::new(options),
        }
    }

    /// Takes the next bytes of the input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.buffer.feed(bytes, false);
    }

    /// Ends the input, which may complete some pieces.
    pub fn finish(&mut self) {
        self.buffer.feed(&[], true);
    }

    /// Fills `pieces` with what is whole, and stops once they hold `most` cases or more. They are left
    /// empty where nothing is whole until more is fed.
    pub fn cut(&mut self, pieces: &mut Pieces, most: usize) {
        pieces.clear();
        while pieces.cases() < most && self.buffer.is_ready() {
            let cases_before = pieces.cases();
            if self.step(pieces, most).is_none() {
                self.buffer.wait();
            }
            self.cases += (pieces.cases() - cases_before) as u64;
        }
        if self.buffer.is_at_end() && !self.has_ended {
            self.has_ended = true;
            self.end(pieces);
        }
        pieces.options = Arc::clone(&self.options);
        pieces.header = self.header.clone();
    }

    fn step(&mut self, pieces: &mut Pieces, most: usize) -> Option<()> {
        if self.gatherer.has_ended {
            return self.pass_over_rest(pieces);
        }
        if self.is_idle() && self.options.allows_plain() && self.plain(pieces, most) {
            return Some(());
        }
        if let Some(scanf) = &mut self.scanf {
            return scanf.step(&mut self.buffer, &self.options, pieces);
        }
        if self.header.is_some() {
            return self.csv_row(pieces);
        }
        if self.options.strict {
            return self.line(pieces);
        }
        if self.json.is_in_broken_record() {
            return self.json.pass_over(&mut self.buffer);
        }
        match self.json.next(&self.buffer)? {
            Found::Record { text, taken } => {
                let kept = pieces.keep(&self.buffer.rest()[text.clone()]);
                self.record(Ok(kept), pieces);
                self.follow_brackets(0..text.start);
                self.follow_brackets(text.end.min(taken)..taken);
                self.buffer.advance(taken);
            }
            Found::TooLong { taken } => {
                self.record(Err(ParseError::new("the record is longer than 1 MiB")), pieces);
                self.buffer.advance(taken);
            }
            Found::Other => self.line(pieces)?,
        }
        if self.json.is_in_broken_record() {
            self.gatherer.forget_brackets();
        }
        Some(())
    }

    /// Follows an array's brackets in this part of the buffer, which is between records.
    fn follow_brackets(&mut self, gap: Range<usize>) {
        for byte in &self.buffer.rest().as_bytes()[gap] {
            match byte {
                b'[' => self.gatherer.follow_brackets(self.buffer.line, &[Token::Open]),
                b']' => self.gatherer.follow_brackets(self.buffer.line, &[Token::Close]),
                _ => {}
            }
        }
    }

    /// Takes a line that is not read. The first with any text is reported.
    fn pass_over_rest(&mut self, pieces: &mut Pieces) -> Option<()> {
        let is_empty = self.buffer.peek_line()?.is_ok_and(|line| line.trim().is_empty());
        if let Some(message) = self.gatherer.if_more_follows.take_if(|_| !is_empty) {
            let line = self.buffer.line;
            // Before any board, nothing shows that the input is one that ends in this way.
            pieces.push(match self.gatherer.boards() {
                0 => Piece::One(Place::broken(line, ParseError::new(message))),
                _ => Piece::Warning(Warning { line, message: message.into() }),
            });
        }
        self.buffer.skip_line();
        Some(())
    }

    /// Whether a board that came next would be read as just that.
    fn is_idle(&self) -> bool {
        self.header.is_none()
            && self.gatherer.is_idle()
            && self.json.is_idle()
            && self.pairing.is_idle()
            && self.scanf.as_ref().is_none_or(Scanf::is_idle)
    }

    /// Whether a board's numbers are only names for its tiles.
    fn may_repeat(&self) -> bool {
        self.gatherer.highest_name.is_some()
    }

    /// Takes some plain cases, if they come next.
    fn plain(&mut self, pieces: &mut Pieces, most: usize) -> bool {
        if let Some(layout) = &self.layout {
            let boards = plain::scan(layout, most - pieces.cases(), &mut self.buffer, pieces);
            self.gatherer.count_boards(boards as u64);
            if boards > 0 {
                return true;
            }
            self.layout = None;
        }
        let start = pieces.tiles.len();
        let case = plain::case(
            self.buffer.rest(),
            &self.options,
            self.gatherer.highest_name,
            &mut pieces.tiles,
        );
        let tiles = &pieces.tiles[start..];
        // A first board with its tiles in order may be a header, and one whose tiles repeat a count.
        let may_be_header = |size: Size| {
            self.gatherer.boards() == 0
                && (self.options.header || self.may_repeat() || tiles[..size.cells()].is_sorted())
        };
        let Some((size, extent)) = case.filter(|&(size, _)| !may_be_header(size)) else {
            pieces.tiles.truncate(start);
            return false;
        };
        if size == Size::EIGHT_PUZZLE && !self.options.pairs {
            self.layout = plain::layout_ahead(self.buffer.rest(), extent, self.may_repeat());
        }
        pieces.push_plain(PlainRun {
            size,
            cases: 1,
            tiles: start..pieces.tiles.len(),
            first_line: self.buffer.line,
            lines_apart: extent.lines as u64,
        });
        self.buffer.advance_lines(extent.bytes, extent.lines);
        self.gatherer.count_boards(if self.options.pairs { 2 } else { 1 });
        true
    }

    fn csv_row(&mut self, pieces: &mut Pieces) -> Option<()> {
        let header = self.header.as_deref()?;
        let expected = self.options.expected();
        let is_board = |text: &str| one_board(text, expected).board(expected.blank).is_ok();
        if self.buffer.peek_line()?.is_ok_and(|line| csv::is_comment(line, header, is_board)) {
            self.buffer.skip_line();
            return Some(());
        }
        let row = csv::row(&self.buffer, header.delimiter)?;
        let length = row.length;
        match row.text {
            Ok(text) if csv::is_filler(text, header) => {}
            Ok(text) => {
                let text = pieces.keep(text);
                self.record(Ok(text), pieces);
            }
            Err(fault) => self.record(Err(fault), pieces),
        }
        self.buffer.advance(length);
        self.buffer.skip_line();
        Some(())
    }

    /// Takes a line that starts no record, or under `strict` any line.
    fn line(&mut self, pieces: &mut Pieces) -> Option<()> {
        let number = self.buffer.line;
        let was_idle = self.is_idle();
        match self.buffer.peek_line()? {
            Err(fault) => self.record(Err(fault), pieces),
            Ok(line) if self.options.strict => match json::record_in_line(line) {
                Some(record) => {
                    let text = pieces.keep(record);
                    self.record(Ok(text), pieces);
                }
                None => self.gatherer.strict_line(number, line),
            },
            Ok(line) => {
                if self.gatherer.is_before_first_board()
                    && let Some((header, length)) = csv::header(&self.buffer, line, &self.options)?
                {
                    self.header = Some(Arc::new(header));
                    self.gatherer.skip_title(number);
                    self.buffer.advance(length);
                } else {
                    self.gatherer.line(number, line);
                }
            }
        }
        if was_idle && self.is_idle() {
            self.layout = self.layout_of_line();
        }
        self.buffer.skip_line();
        self.take_gathered(pieces);
        Some(())
    }

    /// Lets lines that are not plain, such as Python's tuples, be scanned if they are all laid out alike.
    fn layout_of_line(&self) -> Option<Layout> {
        let [Gathered::Board { written, .. }] = &self.gatherer.gathered[..] else { return None };
        let rest = self.buffer.rest();
        let end = line_end(rest)?;
        let bytes = end + if rest[end..].starts_with("\r\n") { 2 } else { 1 };
        let layout = plain::layout_ahead(rest, Extent { bytes, lines: 1 }, self.may_repeat())?;
        let Puzzle { board, labels, .. } =
            written.puzzle(&self.options.goal, &self.options.blank).ok()?;
        let shown = board.tiles().iter().map(|&tile| labels.of(tile));
        let is_scanned_alike = shown.eq(layout.tiles(rest.as_bytes()).map(u16::from));
        (is_scanned_alike && !self.options.pairs).then_some(layout)
    }

    /// Adds the record that starts the buffer, or the fault that stands in its place.
    fn record(&mut self, text: Result<Range<usize>, ParseError>, pieces: &mut Pieces) {
        self.gatherer.close();
        self.gatherer.count_boards(1);
        self.take_gathered(pieces);
        let line = self.buffer.line;
        if !self.options.pairs {
            return pieces.push(match text {
                Ok(text) => Piece::Record { line, text },
                Err(fault) => Piece::One(Place::broken(line, fault)),
            });
        }
        let mut fields = Fields::default();
        let header = self.header.as_deref();
        let read = |text| read_fields(&pieces.text[text], header, &self.options, &mut fields);
        let place = match text.and_then(read) {
            Ok(()) => Place { line, content: Content::Record(fields.to_vec()) },
            Err(fault) => Place { line, content: Content::BadRecord(fields.to_vec(), fault) },
        };
        let goal = Field::find(&fields, self.options.goal_field());
        if goal.is_some_and(|goal| !is_absent(&goal)) || self.options.goal_field.is_some() {
            self.pairing.end(pieces);
            pieces.push(Piece::One(place));
        } else {
            self.pairing.push(place, None, pieces);
        }
    }

    fn take_gathered(&mut self, pieces: &mut Pieces) {
        for gathered in self.gatherer.gathered.drain(..) {
            match gathered {
                Gathered::Board { line, written, role } => {
                    let place = Place { line, content: Content::Written(written) };
                    if self.options.pairs {
                        self.pairing.push(place, role, pieces);
                    } else {
                        pieces.push(Piece::One(place));
                    }
                }
                Gathered::Pair(start, goal) => {
                    self.pairing.end(pieces);
                    pieces.push(Piece::Pair(start, goal));
                }
                Gathered::Warning(warning) => pieces.push(Piece::Warning(warning)),
            }
        }
    }

    fn end(&mut self, pieces: &mut Pieces) {
        if let Some(scanf) = &mut self.scanf {
            return scanf.finish(self.cases, &self.options, pieces);
        }
        self.gatherer.finish();
        self.take_gathered(pieces);
        self.pairing.end(pieces);
    }
}

impl fmt::Debug for Cutter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cutter").field("line", &self.buffer.line).finish_non_exhaustive()
    }
}
