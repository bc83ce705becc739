//! Many boards at once, as the bytes of their numbers.

use pyo3::{prelude::*, types::PyByteArray};
use slidebase::{
    Boards, Error, Move, Population, Rules, SampleOptions, Sampler, Solver,
    raw::{Audit, BestMoves, Estimated},
};

use crate::{
    running::ask,
    setting::{Setting, invalid, numbered},
    tables::tables,
};

/// Large blocks are asked in parts, which bounds both the memory and the wait for Ctrl-C.
const TILES_AT_ONCE: usize = 8 << 20;

type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;

#[pyfunction]
pub fn shape(setting: Setting) -> PyResult<(usize, usize)> {
    let size = setting.rules()?.size();
    Ok((size.rows(), size.cols()))
}

/// Lets `fill` write so many bytes for each board.
fn for_boards<'py>(
    py: Python<'py>,
    numbers: &[u8],
    setting: &Setting,
    bytes_each: usize,
    fill: impl FnOnce(&Rules, Boards, &mut [u8]) -> PyResult<()>,
) -> Bytes<'py> {
    let rules = setting.rules()?;
    let tiles = numbered(numbers, &rules)?;
    let boards = py.detach(|| Boards::new(rules.size(), &tiles)).map_err(invalid("boards"))?;
    PyByteArray::new_with(py, bytes_each * boards.len(), |bytes| fill(&rules, boards, bytes))
}

/// Fills `N` bytes for each board, by a block question.
fn label<'py, T: Send, const N: usize>(
    py: Python<'py>,
    numbers: &[u8],
    setting: &Setting,
    question: impl Fn(&Solver, Boards, &mut Vec<T>) -> Result<(), Error> + Sync,
    bytes: impl Fn(&T) -> [u8; N] + Sync,
) -> Bytes<'py> {
    for_boards(py, numbers, setting, N, |rules, boards, labels| {
        let count = TILES_AT_ONCE / rules.size().cells();
        let mut answers = Vec::new();
        for (boards, labels) in boards.chunks(count).zip(labels.as_chunks_mut().0.chunks_mut(count))
        {
            ask(py, &tables(py), setting, rules, boards.len(), |solver| {
                question(&solver, boards, &mut answers)
            })?;
            for (label, answer) in labels.iter_mut().zip(&answers) {
                *label = bytes(answer);
            }
        }
        Ok(())
    })
}

#[pyfunction]
pub fn distances<'py>(py: Python<'py>, numbers: &[u8], setting: Setting) -> Bytes<'py> {
    let bytes =
        |distance: &Option<u32>| distance.map_or(-1, |distance| distance as i16).to_ne_bytes();
    label(py, numbers, &setting, |solver, boards, found| solver.distances(boards, found), bytes)
}

#[pyfunction]
pub fn best_moves<'py>(py: Python<'py>, numbers: &[u8], setting: Setting) -> Bytes<'py> {
    let bytes = |best: &Option<BestMoves>| {
        Move::ALL.map(|way| u8::from(best.is_some_and(|best| best.contains(way))))
    };
    label(py, numbers, &setting, |solver, boards, found| solver.best_moves(boards, found), bytes)
}

#[pyfunction]
pub fn legal_masks<'py>(py: Python<'py>, numbers: &[u8], setting: Setting) -> Bytes<'py> {
    for_boards(py, numbers, &setting, 4, |rules, boards, masks| {
        for (mask, legal) in masks.as_chunks_mut().0.iter_mut().zip(rules.legal_masks(boards)) {
            *mask = legal.map(u8::from);
        }
        Ok(())
    })
}

#[pyfunction]
pub fn solvable_all<'py>(py: Python<'py>, numbers: &[u8], setting: Setting) -> Bytes<'py> {
    for_boards(py, numbers, &setting, 1, |rules, boards, flags| {
        if rules.has_plain_goal() {
            for (flag, is_solvable) in flags.iter_mut().zip(boards.can_reach(&rules.goal())) {
                *flag = is_solvable.into();
            }
        } else {
            for (flag, board) in flags.iter_mut().zip(boards.iter()) {
                *flag = rules.is_solvable(&board).into();
            }
        }
        Ok(())
    })
}

/// `codes` has `width` moves for each board, by their place in `udlr`. Any other code ends a board's moves.
#[pyfunction]
pub fn play_all<'py>(
    py: Python<'py>,
    numbers: &[u8],
    setting: Setting,
    codes: &[u8],
    width: usize,
) -> Bytes<'py> {
    let cells = setting.rules()?.size().cells();
    for_boards(py, numbers, &setting, cells, |rules, boards, played| {
        let moves_of = |board: usize| {
            codes[board * width..][..width]
                .iter()
                .map_while(|&code| Move::ALL.get(usize::from(code)).copied())
        };
        rules
            .play_each(boards, moves_of, played)
            .map_err(|error| invalid(&format!("board {}", error.board))(error))?;
        if !rules.has_plain_goal() {
            for ((played, tiles), numbers) in
                played.chunks_mut(cells).zip(boards.tiles()).zip(numbers.chunks(cells))
            {
                for tile in played {
                    *tile = tiles
                        .iter()
                        .position(|other| other == tile)
                        .map_or(0, |cell| numbers[cell]);
                }
            }
        }
        Ok(())
    })
}

/// `_many.Drawing`.
#[derive(FromPyObject)]
pub struct Drawing {
    count: u64,
    seed: u64,
    depths: Option<(u32, u32)>,
    per_depth: bool,
    unsolvable: bool,
    distinct: bool,
    up_to: bool,
}

#[pyfunction]
pub fn random_boards(py: Python, setting: Setting, drawing: Drawing) -> PyResult<Vec<Vec<u16>>> {
    let rules = setting.rules()?;
    let mut options = SampleOptions::default();
    options.count = drawing.count;
    options.seed = drawing.seed;
    options.distinct = drawing.distinct;
    options.up_to = drawing.up_to;
    let mut tiles = Vec::new();
    ask(py, &tables(py), &setting, &rules, usize::MAX, |solver| {
        options.population = match drawing.depths {
            Some((first, last)) if drawing.per_depth => Population::AtEachDistance(first..=last),
            Some((first, last)) => Population::AtDistance(first..=last),
            None if drawing.per_depth => {
                Population::AtEachDistance(1..=solver.histogram()?.len() as u32 - 1)
            }
            None if drawing.unsolvable => Population::Unsolvable,
            None => Population::Solvable,
        };
        Sampler::new(&solver, &options)?.fill(usize::MAX, &mut tiles)
    })?;
    Ok(tiles.chunks(rules.size().cells()).map(|tiles| shown(tiles, &rules)).collect())
}

#[pyfunction]
pub fn greatest_distance(py: Python, setting: Setting) -> PyResult<usize> {
    let rules = setting.rules()?;
    ask(py, &tables(py), &setting, &rules, usize::MAX, |solver| Ok(solver.histogram()?.len() - 1))
}

fn shown(tiles: &[u8], rules: &Rules) -> Vec<u16> {
    tiles.iter().map(|&tile| rules.number_of(tile)).collect()
}

/// Most fields of `_many.Audit`.
#[derive(IntoPyObject)]
pub struct Audited {
    boards: u64,
    complete: bool,
    overestimates: u64,
    counterexample: Option<Vec<u16>>,
    inconsistent_pair: Option<[Vec<u16>; 2]>,
    mean_estimate: f64,
    mean_distance: f64,
}

#[pyfunction]
pub fn audit(
    py: Python,
    numbers: &[u8],
    estimates: Vec<f64>,
    setting: Setting,
) -> PyResult<Audited> {
    let rules = setting.rules()?;
    let tiles = numbered(numbers, &rules)?;
    let boards = Boards::new(rules.size(), &tiles).map_err(invalid("boards"))?;
    let report = ask(py, &tables(py), &setting, &rules, boards.len(), |solver| {
        let mut audit = Audit::new(rules.clone());
        let mut distances = Vec::new();
        solver.distances(boards, &mut distances)?;
        for ((board, distance), estimate) in boards.iter().zip(distances).zip(estimates) {
            if let Some(distance) = distance {
                audit.add(&board, distance, estimate)?;
            }
        }
        Ok(audit.report())
    })?;
    let numbers = |seen: Estimated| shown(seen.board.tiles(), &rules);
    Ok(Audited {
        boards: report.all.boards,
        complete: report.complete,
        overestimates: report.overestimates,
        counterexample: report.counterexample.map(numbers),
        inconsistent_pair: report.inconsistent_pair.map(|pair| pair.map(numbers)),
        mean_estimate: report.all.estimate,
        mean_distance: report.all.distance,
    })
}

/// The numbers that the goal's tiles show, with 0 for the blank.
#[pyfunction]
pub fn goal_numbers(setting: Setting) -> PyResult<Vec<u16>> {
    let rules = setting.rules()?;
    Ok(shown(rules.goal().tiles(), &rules))
}
