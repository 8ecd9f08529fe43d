//! `othello.Game`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use rowbits::Color;
use rowbits::othello::{Layout, Move, Playout, Playouts, Position, Square, SquareSet};
use rowbits::records::othello::{Reader, Record};

use super::samples::blacks_outcome;
use super::solve::{Arguments, Request};
use super::text;
use crate::arguments::{self, Object, one_record, parse, value_error, within};
use crate::arrays::{PlaneArrays, array_of, with_elements};
use crate::stored;
use crate::svg::Picture;

/// One game of Othello, with its history.
///
/// A move is an action, `y * 8 + x` with the pass as 64, or a name such as "f5" or "pass". The pass
/// is legal only when it is forced. Sets of squares are arrays of shape `(8, 8)`, with a1 first.
#[pyclass(module = "rowbits.othello", eq)]
#[derive(Clone)]
pub struct Game {
    /// Each move, with the position that it was played from.
    past: Vec<(Position, Move)>,
    pub(super) position: Position,
    /// A record's [result](text::stated_result). It holds until a move is played or undone.
    pub result: Option<String>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && self.past == other.past
    }
}

pub fn read_move(value: &Object<'_>) -> PyResult<Move> {
    arguments::read_move(value, Move::from_index, |name| parse("move", name))
}

fn squares() -> impl Iterator<Item = Square> {
    (0..64).filter_map(Square::from_index)
}

#[pymethods]
impl Game {
    #[new]
    fn new() -> Self {
        Self::starting_at(Position::START)
    }

    /// One transcript, OBF board, or game of PGN or GGF, after `move` moves or at its end.
    ///
    /// Passes count as moves, whether or not the text has them.
    #[staticmethod]
    #[pyo3(signature = (text, r#move=None))]
    fn from_text(text: &Object<'_>, r#move: Option<i64>) -> PyResult<Self> {
        let record: Record = one_record(text, Reader::new)?;
        let total = record.moves().len();
        Self::replay(&record, r#move.map_or(Ok(total), |moves| within("move", moves, 0..=total))?)
    }

    /// The game as one line: a transcript, after an OBF board unless it has the usual start.
    ///
    /// The result is that of the record that it was read from, until a move is played or undone.
    /// Only GGF can say that a finished board did not decide the game, so such a game is GGF.
    fn to_text(&self) -> PyResult<String> {
        text::line(self, self.result.as_deref())
    }

    /// As `to_text`, with a result that agrees with Black's `outcome`.
    fn _to_text_with(&self, outcome: Option<i8>) -> PyResult<String> {
        if blacks_outcome(&self.record()?) == outcome {
            return self.to_text();
        }
        text::line(self, outcome.map(text::verdict))
    }

    /// `BLACK` (0) or `WHITE` (1).
    #[getter]
    fn to_move(&self) -> u8 {
        self.position.to_move() as u8
    }

    /// The actions so far.
    #[getter]
    fn moves(&self) -> Vec<usize> {
        self.past.iter().map(|(_, mv)| mv.index()).collect()
    }

    /// Whether neither player has a move.
    #[getter]
    fn is_over(&self) -> bool {
        self.position.is_over()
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
        self.push(read_move(r#move)?)
    }

    /// Takes the last move back, and returns its action. Without one it raises `IndexError`.
    fn undo(&mut self) -> PyResult<usize> {
        let last =
            self.past.pop().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        (self.position, self.result) = (last.0, None);
        Ok(last.1.index())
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
        array_of(py, &[8, 8], squares().map(|square| sign(self.position.get(square))))
    }

    /// Discs of both players that can never be flipped.
    fn stable<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let stable = self.position.board().stable();
        array_of(py, &[8, 8], squares().map(|square| stable.contains(square)))
    }

    /// Black's lead if the game ends here. The winner gets the empty squares.
    fn final_score(&self) -> i32 {
        self.position.final_score()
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
        let position = this.try_borrow()?.position;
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
        let board = this.try_borrow()?.position.board();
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
        let (channels, boards) = (parse("channels", channels)?, [self.position.board()]);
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
        self.position.to_string()
    }

    fn _repr_svg_(&self) -> String {
        let last = self.past.last().and_then(|(_, mv)| mv.square());
        let mut picture = Picture::new(8, 8, "#4a9e63");
        picture.grid(false);
        picture.labels("abcdefgh", 1..);
        for color in Color::ALL {
            for square in self.position.discs(color) {
                picture.stone((square.x(), square.y()), color, Some(square) == last);
            }
        }
        picture.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        stored::reduce_game::<Self>(py, &self.pack(), self.result.as_deref())
    }

    #[classmethod]
    #[pyo3(signature = (data, result=None))]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8], result: Option<String>) -> PyResult<Self> {
        let game = Self::unpack(stored::body(data)?).map(|game| Self { result, ..game });
        game.filter(|game| game.result.is_none() || game.record().is_ok())
            .ok_or_else(|| value_error("not a stored Othello game"))
    }
}

impl Game {
    pub const fn starting_at(position: Position) -> Self {
        Self { past: Vec::new(), position, result: None }
    }

    pub fn replay(record: &Record, moves: usize) -> PyResult<Self> {
        let game = Self::of_moves(record.start(), record.moves().iter().copied().take(moves))?;
        let result = text::stated_result(record).filter(|_| moves == record.moves().len());
        Ok(Self { result, ..game })
    }

    pub fn of_moves(start: Position, mut moves: impl Iterator<Item = Move>) -> PyResult<Self> {
        let mut game = Self::starting_at(start);
        moves.try_for_each(|mv| game.push(mv))?;
        Ok(game)
    }

    pub fn record(&self) -> PyResult<Record> {
        self.to_text()?.parse().map_err(value_error)
    }

    pub fn played(&self) -> impl Iterator<Item = Move> {
        self.past.iter().map(|&(_, mv)| mv)
    }

    pub fn start(&self) -> Position {
        self.past.first().map_or(self.position, |&(start, _)| start)
    }

    fn push(&mut self, mv: Move) -> PyResult<()> {
        let before = self.position;
        self.position.play(mv).map_err(|error| value_error(format!("{mv}: {error}")))?;
        self.past.push((before, mv));
        self.result = None;
        Ok(())
    }

    fn legal(&self) -> impl Iterator<Item = bool> {
        let (legal, may_pass) =
            (self.position.legal_moves(), self.position.check(Move::Pass).is_ok());
        squares().map(move |square| legal.contains(square)).chain([may_pass])
    }

    pub fn pack(&self) -> Vec<u8> {
        let mut bytes = vec![stored::VERSION, self.start().to_move() as u8];
        bytes.extend(
            Color::ALL.iter().flat_map(|&color| self.start().discs(color).bits().to_le_bytes()),
        );
        bytes.extend(self.past.iter().map(|(_, mv)| mv.index() as u8));
        bytes
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        let (&player, rest) = bytes.split_first()?;
        let (&black, rest) = rest.split_first_chunk()?;
        let (&white, moves) = rest.split_first_chunk()?;
        let [black, white] = [black, white].map(|word| SquareSet::from(u64::from_le_bytes(word)));
        let start = Position::from_discs(black, white, *Color::ALL.get(usize::from(player))?);
        let mut game = Self::starting_at(start.ok()?);
        moves.iter().try_for_each(|&action| game.push(Move::from_index(action.into())?).ok())?;
        Some(game)
    }
}
