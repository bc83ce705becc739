//! Makes a case of each whole piece: a puzzle, or the error that stands in its place.

use super::{
    block::{Block, Extras},
    cut::{Content, Piece, Pieces, Place, PlainRun},
    event::Invalid,
    options::ReadOptions,
    parse::{
        self,
        written::{Parsed, Written},
    },
    record::{PlainGoal, Record},
    rules::{AnyGoal, fitted},
};
use crate::{
    puzzle::{Board, Boards, Goal, Size},
    support::ParseError,
};

impl Pieces {
    /// Fills a block with their cases and warnings, in order.
    pub fn parse(&self, block: &mut Block) {
        block.clear();
        let mut cases = Cases {
            options: &self.options,
            block,
            goal: None,
            own_goal: PlainGoal::default(),
            tiles: Vec::new(),
        };
        for piece in &self.list {
            match piece {
                Piece::Plain(run) => cases.plain(run, &self.tiles[run.tiles.clone()]),
                Piece::One(place) => cases.one(place),
                Piece::Pair(start, goal) => cases.pair(start, goal),
                Piece::Record { line, text } => {
                    let text = &self.text[text.clone()];
                    let fields = &mut cases.block.fields;
                    match parse::fields(text, self.header.as_deref(), &self.options, fields) {
                        Ok(()) => cases.record(*line),
                        Err(error) => cases.invalid(*line, error),
                    }
                }
                Piece::Warning(warning) => cases.block.push_warning(warning.clone()),
            }
        }
    }
}

/// A board, and its goal.
type Read = Result<(Parsed, AnyGoal), ParseError>;

/// Adds cases to a block. A case takes the fields that were added to the block just before it.
struct Cases<'a> {
    options: &'a ReadOptions,
    block: &'a mut Block,
    /// The options' goal, at the last size that needed it.
    goal: Option<Board>,
    own_goal: PlainGoal,
    /// Room for a plain record's tiles.
    tiles: Vec<u8>,
}

impl Cases<'_> {
    fn plain(&mut self, run: &PlainRun, tiles: &[u8]) {
        let lines = (0..run.cases).map(|case| run.line(case));
        if self.options.pairs {
            for (line, pair) in lines.zip(tiles.chunks(2 * run.size.cells())) {
                let (start, goal) = pair.split_at(run.size.cells());
                self.block.push(
                    [line],
                    Boards::from_permutations(run.size, start),
                    goal,
                    Extras::default(),
                );
            }
            return;
        }
        match goal_of_size(&mut self.goal, self.options, run.size) {
            Ok(goal) => self.block.push(
                lines,
                Boards::from_permutations(run.size, tiles),
                goal,
                Extras::default(),
            ),
            Err(error) => {
                for line in lines {
                    self.invalid(line, error.clone());
                }
            }
        }
    }

    /// Adds the record whose fields are the block's new ones.
    fn record(&mut self, line: u64) {
        let record = match Record::find(self.block.new_fields(), self.options) {
            Ok(record) => record,
            Err(error) => return self.invalid(line, error),
        };
        self.tiles.clear();
        let Some(size) = record.parse_plain(self.options, &mut self.own_goal, &mut self.tiles)
        else {
            let read = record.parse(self.options);
            return self.add(line, read);
        };
        let (start, own_goal) = self.tiles.split_at(size.cells());
        let goal = match own_goal {
            [] => goal_of_size(&mut self.goal, self.options, size),
            own_goal => Ok(own_goal),
        };
        match goal {
            Ok(goal) => self.block.push(
                [line],
                Boards::from_permutations(size, start),
                goal,
                Extras::default(),
            ),
            Err(error) => self.invalid(line, error),
        }
    }

    fn one(&mut self, place: &Place) {
        self.add_fields(place);
        self.add(place.line, self.read(place));
    }

    fn pair(&mut self, start: &Place, goal: &Place) {
        self.add_fields(start);
        let own_goal = match &goal.content {
            Content::Written(written) => AnyGoal::of_written(written, &self.options.blank),
            Content::Record(_) => {
                self.read(goal).map(|(goal, _)| AnyGoal::Plain(Goal::Board(goal.board)))
            }
        };
        match (&start.content, own_goal) {
            (Content::Written(written), Ok(own_goal)) => {
                self.add(start.line, self.fit(written, own_goal))
            }
            (_, own_goal) => match (self.read(start), own_goal) {
                (Err(error), _) => self.invalid(start.line, error),
                (_, Err(error)) => self.invalid(goal.line, error),
                (Ok((board, _)), Ok(own_goal)) => self.add(start.line, Ok((board, own_goal))),
            },
        }
    }

    fn read(&self, place: &Place) -> Read {
        match &place.content {
            Content::Written(written) => self.fit(written, self.options.usual_goal()),
            Content::Record(fields) => Record::find(fields, self.options)?.parse(self.options),
        }
    }

    fn fit(&self, written: &Written, goal: AnyGoal) -> Read {
        let parsed = match &goal {
            AnyGoal::Plain(_) => written.parse(&self.options.blank)?,
            AnyGoal::Loose(rules) => fitted(written, &self.options.blank, rules)?,
        };
        Ok((parsed, goal))
    }

    fn add_fields(&mut self, place: &Place) {
        if let Content::Record(fields) = &place.content {
            for field in fields {
                self.block.fields.push_json(field.name(), field.json());
            }
        }
    }

    fn add(&mut self, line: u64, read: Read) {
        if let Err(error) = self.try_add(line, read) {
            self.invalid(line, error);
        }
    }

    fn try_add(&mut self, line: u64, read: Read) -> Result<(), ParseError> {
        let (start, goal) = read?;
        let (goal, rules) = match goal {
            AnyGoal::Plain(goal) => (goal, None),
            AnyGoal::Loose(rules) if self.options.takes_rules || self.options.rules.is_some() => {
                (Goal::Board(rules.goal), Some(rules))
            }
            AnyGoal::Loose(_) => {
                return Err(ParseError::new("goal: a tile appears twice, or is left open"));
            }
        };
        let goal = goal.board(start.board.size())?;
        let extras = Extras { labels: start.labels.as_deref(), rules: rules.as_ref() };
        self.block.push([line], (&start.board).into(), goal.tiles(), extras);
        Ok(())
    }

    fn invalid(&mut self, line: u64, error: ParseError) {
        let fields = self.block.take_new_fields();
        self.block.push_invalid(Invalid { line, error, fields });
    }
}

/// The tiles of the options' goal, made anew only when the size changes.
fn goal_of_size<'g>(
    last: &'g mut Option<Board>,
    options: &ReadOptions,
    size: Size,
) -> Result<&'g [u8], ParseError> {
    last.take_if(|goal| goal.size() != size);
    match last {
        Some(goal) => Ok(goal.tiles()),
        None => Ok(last.insert(options.goal.board(size)?).tiles()),
    }
}
