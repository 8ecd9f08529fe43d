//! `othello.Game`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use rowbits::Color;
use rowbits::othello::{self, Layout, Margin, Move, Outcome, Playout, Playouts, Square};
use rowbits::records::othello::{Reader, Record};

use super::moves::read_move;
use super::solve::{Arguments, Request};
use super::version_1;
use crate::arguments::{Object, one_record, parse, value_error, within};
use crate::arrays::{PlaneArrays, array_of, with_elements};
use crate::stored::{self, Reduced};
use crate::svg::Picture;

/// One game of Othello, with its history.
///
/// A move is an action, `y * 8 + x` with the pass as 64, or a name such as "f5" or "pass". The pass
/// is legal only when it is forced. Sets of squares are arrays of shape `(8, 8)`, with a1 first.
#[pyclass(module = "rowbits.othello", eq)]
#[derive(Clone, PartialEq)]
pub struct Game(pub othello::Game);

fn squares() -> impl Iterator<Item = Square> {
    (0..64).filter_map(Square::from_index)
}

#[pymethods]
impl Game {
    #[new]
    fn new() -> Self {
        Self(othello::Game::new())
    }

    /// One transcript, OBF board, or game of PGN or GGF, after `move` moves or at its end.
    ///
    /// Passes count as moves, whether or not the text has them.
    #[staticmethod]
    #[pyo3(signature = (text, r#move=None))]
    fn from_text(text: &Object<'_>, r#move: Option<i64>) -> PyResult<Self> {
        let record: Record = one_record(text, Reader::new)?;
        let total = record.moves().len();
        let moves = r#move.map_or(Ok(total), |moves| within("move", moves, 0..=total))?;
        Ok(Self(record.game().at(moves).expect("it has so many moves")))
    }

    /// The game as one line: a transcript, after an OBF board unless it has the usual start.
    ///
    /// The result is that of the record that it was read from, until a move is played or undone.
    /// Only GGF can say that a finished board did not decide the game, so such a game is GGF.
    fn to_text(&self) -> String {
        self.record().to_string()
    }

    /// The game as one line of GGF, whose result can say that the loser resigned or ran out of time.
    fn to_ggf(&self) -> String {
        self.record().to_ggf()
    }

    /// A copy whose result agrees with an episode's outcome for Black.
    fn _with_outcome(&self, outcome: Option<i8>, resigned: bool) -> Self {
        let margin = match (resigned, self.0.position().is_over()) {
            (true, _) => Margin::Resignation,
            // A win without a cause would not outrank the board.
            (false, true) => Margin::Agreement,
            (false, false) => Margin::Unknown,
        };
        let outcome = outcome.map(|sign| match sign {
            0 => Outcome::Draw,
            _ => Outcome::Win(Color::ALL[usize::from(sign < 0)], margin),
        });
        let mut copy = self.clone();
        if resigned || self.0.outcome().map(Outcome::winner) != outcome.map(Outcome::winner) {
            copy.0.set_outcome(outcome);
        }
        copy
    }

    /// `BLACK` (0) or `WHITE` (1).
    #[getter]
    fn to_move(&self) -> u8 {
        self.0.position().to_move() as u8
    }

    /// The actions so far.
    #[getter]
    fn moves(&self) -> Vec<usize> {
        self.0.moves().iter().map(|mv| mv.index()).collect()
    }

    /// Whether neither player has a move.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.position().is_over()
    }

    /// The action of a move.
    fn action(&self, r#move: &Object<'_>) -> PyResult<usize> {
        read_move(r#move).map(Move::index)
    }

    /// The name of a move, such as "f5".
    fn name(&self, r#move: &Object<'_>) -> PyResult<String> {
        read_move(r#move).map(|mv| mv.to_string())
    }

    /// Plays a move. An illegal one raises `ValueError`, and changes nothing.
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        let mv = read_move(r#move)?;
        self.0.play(mv).map(drop).map_err(|error| value_error(format!("{mv}: {error}")))
    }

    /// Takes the last move back, and returns its action. Without one it raises `IndexError`.
    fn undo(&mut self) -> PyResult<usize> {
        self.0
            .undo()
            .map(Move::index)
            .ok_or_else(|| PyIndexError::new_err("there is no move to undo"))
    }

    /// The legal actions in order. A game that is over has none.
    fn legal_moves(&self) -> Vec<usize> {
        (0..)
            .zip(self.legal())
            .filter_map(|(action, is_legal)| is_legal.then_some(action))
            .collect()
    }

    /// For each action, whether it is legal.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array_of(py, &[65], self.legal())
    }

    /// The discs: 1 for Black, -1 for White and 0 elsewhere.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let sign = |disc: Option<Color>| disc.map_or(0, |color| [1i8, -1][color as usize]);
        array_of(py, &[8, 8], squares().map(|square| sign(self.0.position().get(square))))
    }

    /// Discs of both players that can never be flipped.
    fn stable<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let stable = self.0.position().board().stable();
        array_of(py, &[8, 8], squares().map(|square| stable.contains(square)))
    }

    /// Black's lead if the game ends here. The winner gets the empty squares.
    fn final_score(&self) -> i32 {
        self.0.position().final_score()
    }

    /// Plays `count` random games from here.
    ///
    /// "scores" has Black's lead in each. "ownership" has each square's mean owner, from 1 for Black
    /// to -1 for White.
    #[pyo3(signature = (count, seed=0))]
    fn playouts<'py>(
        this: &Bound<'py, Self>,
        count: i64,
        seed: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        // A copy, since another thread may play on meanwhile.
        let position = *this.try_borrow()?.0.position();
        crate::playouts::summary(this.py(), count, [8, 8], |first, scores, owners| {
            let mut games = vec![Playout::default(); scores.len()];
            Playouts::new(seed).starting_at(first).run(&position, &mut games);
            for (game, score) in games.iter().zip(scores) {
                *score = game.score();
                for (color, sign) in [(Color::Black, 1), (Color::White, -1)] {
                    game.owned(color).iter().for_each(|square| owners[square.index()] += sign);
                }
            }
        })
    }

    /// The final score under perfect play, for the player to move: "value", an action that reaches
    /// it as "best", or None if the game is over, and the "nodes" that it took.
    ///
    /// With `goal="outcome"` the value is only 1, 0 or -1, which is faster. `goal="moves"` adds
    /// "values", from each legal action to its value, the best first. `goal="line"` adds "line", the
    /// actions of perfect play to the end. Each further empty square takes about twice as long. After
    /// `max_nodes` or `max_seconds` it gives up, and returns None.
    ///
    /// On a clock use `goal="bounds"`, which always answers: the value is from "least" to "most", "best"
    /// is the best action so far, and "solved" is false if a limit came first. With `window=(alpha, beta)`
    /// it ends once the value is known to be `alpha` at most or `beta` at least.
    ///
    /// The hash table takes `table_bytes` at most, by default 16 MiB. The `threads` share the search,
    /// unless there is a `max_nodes`, and change no value or action.
    #[pyo3(signature = (*, goal="value", window=None, max_nodes=None, max_seconds=None, table_bytes=None, threads=1))]
    fn solve<'py>(
        this: &Bound<'py, Self>,
        goal: &str,
        window: Option<[i32; 2]>,
        max_nodes: Option<i64>,
        max_seconds: Option<f64>,
        table_bytes: Option<i64>,
        threads: i64,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let board = this.try_borrow()?.0.position().board();
        let arguments = Arguments { goal, window, max_nodes, max_seconds, table_bytes, threads };
        Request::new(arguments)?.solve(this.py(), board)
    }

    /// A network's input: the discs of the player to move, the opponent's, and the legal moves. It
    /// is `uint8` unless `dtype` says otherwise.
    #[pyo3(signature = (*, dtype=None, channels="first"))]
    fn encode<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Object<'_>>,
        channels: &str,
    ) -> PyResult<Object<'py>> {
        let (channels, boards) = (parse("channels", channels)?, [self.0.position().board()]);
        let arrays = PlaneArrays::new(py, dtype, channels, None, [3, 8, 8])?;
        let array = arrays.allocate(py)?;
        with_elements!(&mut arrays.of("obs", &array)?, |out| Layout::new(channels)
            .write(&boards, out))
        .map_err(value_error)?;
        Ok(array)
    }

    /// A game of its own with the same history.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        self.0.position().to_string()
    }

    fn _repr_svg_(&self) -> String {
        let last = self.0.moves().last().and_then(|mv| mv.square());
        let mut picture = Picture::new(8, 8, "#4a9e63");
        picture.grid(false);
        picture.labels("abcdefgh", 1..);
        for color in Color::ALL {
            for square in self.0.position().discs(color) {
                picture.stone((square.x(), square.y()), color, Some(square) == last);
            }
        }
        picture.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        stored::reduce::<Self>(py, &self.0.pack())
    }

    /// Only a pickle of version 1 has a `result`.
    #[classmethod]
    #[pyo3(signature = (data, result=None))]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8], result: Option<&str>) -> PyResult<Self> {
        let game = othello::Game::unpack(data).map_err(value_error)?;
        let Some(result) = result else { return Ok(Self(game)) };
        let game = version_1::with_result(game, result).map(Self);
        game.ok_or_else(|| value_error(format!("not a stored Othello game's result: {result:?}")))
    }
}

impl Game {
    pub fn record(&self) -> Record {
        Record::from_game(&self.0)
    }

    fn legal(&self) -> impl Iterator<Item = bool> {
        let position = self.0.position();
        let (legal, may_pass) = (position.legal_moves(), position.check(Move::Pass).is_ok());
        squares().map(move |square| legal.contains(square)).chain([may_pass])
    }
}
