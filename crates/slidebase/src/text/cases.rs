//! Makes a case of each whole piece: a puzzle, or the error that stands in its place.

use super::{
    block::Block,
    board::counted,
    cut::{Content, Piece, Pieces, Place, PlainRun},
    event::Invalid,
    goal::written_goal,
    options::ReadOptions,
    parse::record::read_fields,
    record::{Model, PlainGoal, Record},
    stock::Stock,
};
use crate::{
    puzzle::{Board, Boards, Metric, Puzzle, Rules, Size, Target},
    support::ParseError,
};

impl Pieces {
    /// Fills a block with their cases and warnings, in order.
    pub fn parse(&self, block: &mut Block) {
        block.clear();
        let mut cases = Cases {
            options: &self.options,
            block,
            rules: LastRules::default(),
            own_goal: PlainGoal::default(),
            stock: None,
            model: None,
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
                    match read_fields(text, self.header.as_deref(), &self.options, fields) {
                        Ok(()) => cases.record(*line),
                        Err(error) => cases.invalid(*line, error),
                    }
                }
                Piece::Warning(warning) => cases.block.push_warning(warning.clone()),
            }
        }
    }
}

/// Adds cases to a block. A case takes the fields that were added to the block just before it.
struct Cases<'a> {
    options: &'a ReadOptions,
    block: &'a mut Block,
    rules: LastRules,
    own_goal: PlainGoal,
    /// Under a goal that is not plain, those of the last plain board and of the last record.
    stock: Option<Stock>,
    model: Option<Model>,
    /// Room for tiles on their way to the block.
    tiles: Vec<u8>,
}

impl Cases<'_> {
    fn plain(&mut self, run: &PlainRun, tiles: &[u8]) {
        if !self.options.goal.has_distinct_tiles() {
            return self.shuffles(run, tiles);
        }
        let metric = self.options.metric;
        let lines = (0..run.cases).map(|case| run.line(case));
        if self.options.pairs {
            for (line, pair) in lines.zip(tiles.chunks(2 * run.size.cells())) {
                let (start, goal) = pair.split_at(run.size.cells());
                let rules = self.rules.of_tiles(run.size, goal, metric);
                self.block.push([line], Boards::from_permutations(run.size, start), rules, None);
            }
            return;
        }
        match self.rules.of_options(run.size, &self.options.goal, metric) {
            Ok(rules) => {
                self.block.push(lines, Boards::from_permutations(run.size, tiles), rules, None);
            }
            Err(error) => lines.for_each(|line| self.invalid(line, error.clone())),
        }
    }

    /// Adds plain boards whose numbers must be matched to the goal's.
    fn shuffles(&mut self, run: &PlainRun, numbers: &[u8]) {
        let cells = run.size.cells();
        let mut case = 0;
        while case < run.cases {
            let mut boards = numbers[case * cells..].chunks_exact(cells);
            self.tiles.clear();
            if let Some(stock) = &self.stock
                && let count @ 1.. =
                    boards.clone().take_while(|board| stock.append(board, &mut self.tiles)).count()
            {
                let lines = (case..case + count).map(|case| run.line(case));
                let boards = Boards::from_permutations(run.size, &self.tiles);
                self.block.push(lines, boards, &stock.rules, Some(&stock.labels));
                case += count;
            } else if let Some(board) = boards.next() {
                self.restock(run.line(case), run.size, board);
                case += 1;
            }
        }
    }

    /// Adds a board with other numbers than the last, and keeps them for the next.
    fn restock(&mut self, line: u64, size: Size, numbers: &[u8]) {
        let ReadOptions { goal, blank, metric, .. } = self.options;
        let cells = Vec::from_iter(numbers.iter().copied().map(i64::from));
        let read = Puzzle::new(&cells, Some(size), goal, blank, *metric);
        if let Ok(puzzle) = &read {
            self.stock = Stock::new(puzzle, numbers);
        }
        self.add(line, read);
    }

    /// Adds the record whose fields are the block's new ones.
    fn record(&mut self, line: u64) {
        let record = match Record::find(self.block.new_fields(), self.options) {
            Ok(record) => record,
            Err(error) => return self.invalid(line, error),
        };
        self.tiles.clear();
        if let Some(model) = &mut self.model
            && model.append(&record, &mut self.tiles)
        {
            let Stock { rules, labels, .. } = &model.stock;
            let start = Boards::from_permutations(rules.size(), &self.tiles);
            return self.block.push([line], start, rules, Some(labels));
        }
        let Some(size) = record.parse_plain(self.options, &mut self.own_goal, &mut self.tiles)
        else {
            let read = record.parse(self.options);
            if let Ok(puzzle) = &read {
                self.model = Model::new(&record, puzzle, self.options);
            }
            return self.add(line, read);
        };
        let (start, own_goal) = self.tiles.split_at(size.cells());
        let rules = match own_goal {
            [] => self.rules.of_options(size, &self.options.goal, record.metric),
            own_goal => Ok(self.rules.of_tiles(size, own_goal, record.metric)),
        };
        let start = Boards::from_permutations(size, start);
        match rules {
            Ok(rules) => self.block.push([line], start, rules, None),
            Err(error) => self.invalid(line, error),
        }
    }

    fn one(&mut self, place: &Place) {
        self.add_fields(place);
        self.add(place.line, self.read(place, None));
    }

    fn pair(&mut self, start: &Place, goal: &Place) {
        self.add_fields(start);
        match self.goal_of_pair(goal) {
            Ok(target) => self.add(start.line, self.read(start, Some(&target))),
            // The start's own fault comes first.
            Err(error) => match self.read(start, None) {
                Ok(_) => self.invalid(goal.line, error),
                Err(error) => self.invalid(start.line, error),
            },
        }
    }

    fn goal_of_pair(&self, goal: &Place) -> Result<Target, ParseError> {
        let target = match &goal.content {
            Content::Written(written) => written_goal(written, &self.options.blank)?,
            Content::Record(fields) => Record::find(fields, self.options)?.as_goal(self.options)?,
            Content::BadRecord(_, fault) => return Err(fault.clone()),
        };
        // No judge's problem has such goals, so in its input one is a slip.
        if self.options.scan.is_some() && !target.has_distinct_tiles() {
            return Err(ParseError::new(
                "goal: a tile appears twice, is out of range, or is written as `?`",
            ));
        }
        Ok(target)
    }

    /// `goal` is its pair's, where it has one.
    fn read(&self, place: &Place, goal: Option<&Target>) -> Result<Puzzle, ParseError> {
        let options = self.options;
        match (&place.content, goal) {
            (Content::Written(written), _) => {
                let puzzle = written.puzzle(goal.unwrap_or(&options.goal), &options.blank)?;
                Ok(Puzzle { rules: counted(puzzle.rules, options.metric), ..puzzle })
            }
            (Content::Record(fields), None) => Record::find(fields, options)?.parse(options),
            (Content::Record(fields), Some(goal)) => {
                Record::find(fields, options)?.parse_for(goal, options)
            }
            (Content::BadRecord(_, fault), _) => Err(fault.clone()),
        }
    }

    fn add_fields(&mut self, place: &Place) {
        if let Content::Record(fields) | Content::BadRecord(fields, _) = &place.content {
            for field in fields {
                self.block.fields.push(field);
            }
        }
    }

    fn add(&mut self, line: u64, read: Result<Puzzle, ParseError>) {
        match read {
            Ok(Puzzle { board, rules, labels }) => {
                self.block.push([line], (&board).into(), &rules, Some(&labels));
            }
            Err(error) => self.invalid(line, error),
        }
    }

    fn invalid(&mut self, line: u64, error: ParseError) {
        let fields = self.block.take_new_fields();
        self.block.push_invalid(Invalid { line, error, fields });
    }
}

/// The rules of the last plain board, which the next is likely to share.
#[derive(Default)]
struct LastRules {
    /// With the metric that was asked for.
    of_options: Option<(Rules, Option<Metric>)>,
    of_tiles: Option<Rules>,
}

impl LastRules {
    fn of_options(
        &mut self,
        size: Size,
        goal: &Target,
        metric: Option<Metric>,
    ) -> Result<&Rules, ParseError> {
        self.of_options.take_if(|(rules, asked)| rules.size() != size || *asked != metric);
        match &mut self.of_options {
            Some((rules, _)) => Ok(rules),
            none => Ok(&none.insert((counted(goal.rules(size)?, metric), metric)).0),
        }
    }

    fn of_tiles(&mut self, size: Size, goal: &[u8], metric: Option<Metric>) -> &Rules {
        let metric = metric.unwrap_or_default();
        self.of_tiles.take_if(|rules| {
            rules.size() != size || rules.goal.tiles() != goal || rules.metric() != metric
        });
        let new = || Rules::new(&Board::from_permutation(size, goal)).with_metric(metric);
        self.of_tiles.get_or_insert_with(new)
    }
}
