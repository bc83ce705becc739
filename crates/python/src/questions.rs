//! The module's functions. `_engine.pyi` has their types.

use pyo3::prelude::*;

#[pymodule]
mod _engine {
    use std::{fs::File, path::PathBuf};

    use pyo3::{
        exceptions::PyValueError,
        prelude::*,
        types::{PyByteArray, PyBytes},
    };
    use slidebase::{
        Audit, Board, Boards, BuildOptions, Effort, Estimated, ExportFormat, Goal, Grade,
        GradeOptions, Move, Moves, Order, Population, SampleOptions, Sampler, Size, Table,
    };

    use crate::{
        directory::table_directory,
        running::{ask, forget_tables, interruptibly, invalid},
    };

    /// The texts of a goal and a size.
    type Setting = (Option<String>, Option<String>);
    /// Large blocks are asked in parts, which bounds both the memory and the wait for Ctrl-C.
    const TILES_AT_ONCE: usize = 8 << 20;

    fn size_of((_, size): &Setting) -> PyResult<Option<Size>> {
        size.as_deref().map(str::parse).transpose().map_err(invalid)
    }

    fn puzzle(board: &str, setting: &Setting) -> PyResult<(Board, Board)> {
        Board::parse_with_goal(board, setting.0.as_deref(), size_of(setting)?).map_err(invalid)
    }

    fn goal_of(setting: &Setting) -> PyResult<Board> {
        let size = size_of(setting)?;
        let goal = setting.0.as_deref().map_or(Ok(Goal::default()), |goal| Goal::parse(goal, size));
        goal.and_then(|goal| goal.board_or_default(size)).map_err(invalid)
    }

    #[pyfunction]
    fn shape(setting: Setting) -> PyResult<(usize, usize)> {
        goal_of(&setting).map(|goal| (goal.size().rows(), goal.size().cols()))
    }

    #[pyfunction]
    fn solve(
        py: Python,
        board: &str,
        setting: Setting,
        order: &str,
        effort: Option<&str>,
        timeout: Option<f64>,
    ) -> PyResult<Option<String>> {
        let (board, goal) = puzzle(board, &setting)?;
        let order = order.parse::<Order>().map_err(invalid)?;
        let effort = effort.map(str::parse::<Effort>).transpose().map_err(invalid)?;
        let moves = ask(py, &goal, 1, timeout, |solver| match effort {
            None => solver.with_order(order).solve(&board),
            Some(effort) => {
                Ok(solver.with_order(order).solve_fast(&board, effort)?.map(|found| found.moves))
            }
        });
        Ok(moves?.as_ref().map(Moves::to_string))
    }

    #[pyfunction]
    fn distance(
        py: Python,
        board: &str,
        setting: Setting,
        timeout: Option<f64>,
    ) -> PyResult<Option<u32>> {
        let (board, goal) = puzzle(board, &setting)?;
        ask(py, &goal, 1, timeout, |solver| solver.distance(&board))
    }

    #[pyfunction]
    fn hint(
        py: Python,
        board: &str,
        setting: Setting,
        order: &str,
        timeout: Option<f64>,
    ) -> PyResult<Option<(u32, String)>> {
        let (board, goal) = puzzle(board, &setting)?;
        let order = order.parse::<Order>().map_err(invalid)?;
        let hint = ask(py, &goal, 1, timeout, |solver| solver.with_order(order).hint(&board))?;
        Ok(hint.map(|hint| (hint.distance, Moves::from(hint.next).to_string())))
    }

    type Graded = (
        &'static str,
        Option<u32>,
        Option<u64>,
        Option<u64>,
        Option<u32>,
        Option<String>,
        Vec<Option<u32>>,
        Option<String>,
    );

    #[pyfunction]
    fn grade(
        py: Python,
        board: &str,
        setting: Setting,
        answer: &str,
        how: (String, bool, bool, bool),
        timeout: Option<f64>,
    ) -> PyResult<Graded> {
        let (board, goal) = puzzle(board, &setting)?;
        let mut options = GradeOptions::default();
        let mut grade = Grade::default();
        options.notation = how.0.parse().map_err(invalid)?;
        options.fast = how.1;
        options.allow_longer = how.2;
        options.trace = how.3;
        ask(py, &goal, 1, timeout, |solver| {
            solver.grade_into(&board, answer, &options, &mut grade)
        })?;
        let played = grade.played.map(|moves| moves.to_string());
        let cause = grade.parse_error.map(|error| error.to_string());
        Ok((
            grade.verdict.name(),
            grade.distance,
            grade.extra,
            grade.first_mistake,
            grade.remaining,
            played,
            grade.distances,
            cause,
        ))
    }

    /// Fills `N` bytes for each board, by a block question.
    fn label<'py, T: Send, const N: usize>(
        py: Python<'py>,
        tiles: &[u8],
        setting: &Setting,
        timeout: Option<f64>,
        question: impl Fn(&slidebase::Solver, Boards, &mut Vec<T>) -> Result<(), slidebase::Error>
        + Sync,
        bytes: impl Fn(&T) -> [u8; N] + Sync,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let goal = goal_of(setting)?;
        let boards = py.detach(|| Boards::new(goal.size(), tiles)).map_err(invalid)?;
        PyByteArray::new_with(py, N * boards.len(), |labels| {
            let count = TILES_AT_ONCE / goal.size().cells();
            let mut found = Vec::new();
            for (boards, labels) in
                boards.chunks(count).zip(labels.as_chunks_mut().0.chunks_mut(count))
            {
                ask(py, &goal, boards.len(), timeout, |solver| {
                    question(&solver, boards, &mut found).map(|()| {
                        for (label, found) in labels.iter_mut().zip(&found) {
                            *label = bytes(found);
                        }
                    })
                })?;
            }
            Ok(())
        })
    }

    #[pyfunction]
    fn distances<'py>(
        py: Python<'py>,
        tiles: &[u8],
        setting: Setting,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let bytes =
            |distance: &Option<u32>| distance.map_or(-1, |distance| distance as i16).to_ne_bytes();
        label(
            py,
            tiles,
            &setting,
            timeout,
            |solver, boards, found| solver.distances(boards, found),
            bytes,
        )
    }

    #[pyfunction]
    fn best_moves<'py>(
        py: Python<'py>,
        tiles: &[u8],
        setting: Setting,
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let bytes = |best: &Option<slidebase::BestMoves>| {
            Move::ALL.map(|way| u8::from(best.is_some_and(|best| best.contains(way))))
        };
        label(
            py,
            tiles,
            &setting,
            timeout,
            |solver, boards, found| solver.best_moves(boards, found),
            bytes,
        )
    }

    /// `which` is the depths, and whether to draw at each, only unsolvable boards, and no board twice.
    #[pyfunction]
    fn random_boards<'py>(
        py: Python<'py>,
        setting: Setting,
        count: u64,
        seed: u64,
        which: (Option<(u32, u32)>, bool, bool, bool),
        timeout: Option<f64>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let goal = goal_of(&setting)?;
        let mut options = SampleOptions::default();
        let mut tiles = Vec::new();
        options.count = count;
        options.seed = seed;
        options.distinct = which.3;
        ask(py, &goal, usize::MAX, timeout, |solver| {
            options.population = match which {
                (Some((first, last)), true, ..) => Population::AtEachDistance(first..=last),
                (Some((first, last)), false, ..) => Population::AtDistance(first..=last),
                (None, true, ..) => {
                    Population::AtEachDistance(1..=solver.histogram()?.len() as u32 - 1)
                }
                (None, _, true, _) => Population::Unsolvable,
                _ => Population::Solvable,
            };
            Sampler::new(&solver, &options)?.fill(usize::MAX, &mut tiles)
        })?;
        Ok(PyBytes::new(py, &tiles))
    }

    #[pyfunction]
    fn solvable(tiles: &[u8], setting: Setting) -> PyResult<Vec<bool>> {
        let goal = goal_of(&setting)?;
        Ok(Boards::new(goal.size(), tiles)
            .map_err(invalid)?
            .iter()
            .map(|board| board.can_reach(&goal))
            .collect())
    }

    type Audited = (u64, bool, u64, Option<Vec<u8>>, Option<[Vec<u8>; 2]>, f64, f64);

    #[pyfunction]
    fn audit(
        py: Python,
        tiles: &[u8],
        estimates: Vec<f64>,
        setting: Setting,
        timeout: Option<f64>,
    ) -> PyResult<Audited> {
        let goal = goal_of(&setting)?;
        let boards = Boards::new(goal.size(), tiles).map_err(invalid)?;
        let report = ask(py, &goal, boards.len(), timeout, |solver| {
            let mut audit = Audit::new(&goal);
            let mut distances = Vec::new();
            solver.distances(boards, &mut distances)?;
            for ((board, distance), estimate) in boards.iter().zip(distances).zip(estimates) {
                distance.map(|distance| audit.add(&board, distance, estimate)).transpose()?;
            }
            Ok(audit.report())
        })?;
        let tiles = |seen: Estimated| seen.board.tiles().to_vec();
        let all = report.all;
        Ok((
            all.boards,
            report.complete,
            report.overestimates,
            report.counterexample.map(tiles),
            report.inconsistent_pair.map(|pair| pair.map(tiles)),
            all.estimate,
            all.distance,
        ))
    }

    #[pyfunction]
    fn table_path(setting: Setting, compact: bool) -> PyResult<PathBuf> {
        let goal = goal_of(&setting)?;
        let directory = table_directory();
        let names =
            if compact { Table::compact_file_names(&goal) } else { Table::file_names(&goal) };
        Ok(directory
            .ok_or_else(|| PyValueError::new_err("there is no table directory; set SLIDEBASE_DIR"))?
            .join(&names[0]))
    }

    /// `path` must not exist, and is renamed by the caller.
    #[pyfunction]
    fn write_table(py: Python, setting: Setting, compact: bool, path: PathBuf) -> PyResult<()> {
        let goal = goal_of(&setting)?;
        interruptibly(py, |stop| {
            let mut options = BuildOptions::default();
            options.compact = compact;
            options.stop = Some(stop);
            let table = Table::build_with(&goal, &options)?;
            let file = File::create_new(path)?;
            table.export(ExportFormat::Table, &file)?;
            Ok(file.sync_all()?)
        })
    }

    #[pyfunction]
    fn reopen_tables() {
        forget_tables();
    }
}
