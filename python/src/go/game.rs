//! `go.Game`.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use rowbits::Color;
use rowbits::go::{
    self, Encoder, KataGo, Layout, Playout, Playouts, PointSet, Position, Sample, Size,
};
use rowbits::records::go::{Reader, Record};

use super::points::{action, mask, read_mask, read_move, read_point, read_size, shape, signs};
use super::{Rules, read_rules, record, results, version_1};
use crate::arguments::{Object, one_record, parse, value_error, within};
use crate::arrays::{PlaneArrays, array_of, observation, with_elements};
use crate::memory::check_room_for_game;
use crate::stored;
use crate::svg::Picture;

/// One game of Go, with its history. `size` is a side or `(width, height)`, from 1 to 21.
///
/// A move is an action, `y * width + x` with the pass last, or a name such as "Q16" or "pass".
/// Sets of points are arrays of shape `(height, width)`, top row first.
#[pyclass(module = "rowbits.go")]
#[derive(Clone)]
pub struct Game {
    pub game: go::Game,
    /// The text of `RE` from a pickle of version 1. It holds until the moves or the rules change.
    pub stored_result: Option<String>,
}

impl From<go::Game> for Game {
    fn from(game: go::Game) -> Self {
        Self { game, stored_result: None }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (size=None, rules=None), text_signature = "(size=19, rules='tromp-taylor')")]
    fn new(size: Option<&Object<'_>>, rules: Option<&Object<'_>>) -> PyResult<Self> {
        let start = Position::new(size.map_or(Ok(Size::S19), read_size)?);
        let rules = rules.map_or(Ok(go::Rules::TROMP_TAYLOR), read_rules)?;
        Ok(go::Game::with_rules(start, rules).into())
    }

    /// The main line of one SGF game, or a diagram, after `move` moves or at its end.
    ///
    /// Pass a file's `bytes` to have their encoding found. Without `rules` the record's own apply,
    /// and with a preset's name its komi does. A move that breaks them is played, with a `RecordWarning`.
    #[staticmethod]
    #[pyo3(signature = (text, r#move=None, rules=None))]
    fn from_sgf(
        text: &Object<'_>,
        r#move: Option<i64>,
        rules: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let moves = r#move.map(|moves| within("move", moves, 0..=i32::MAX as usize)).transpose()?;
        let options = record::options(rules)?;
        let options = moves.map_or(options, |moves| options.stop_after(moves));
        let (game, notes) = record::replay(&one_record(text, Reader::new)?, options)?;
        notes.iter().try_for_each(|note| crate::warn(text.py(), note))?;
        Ok(game.into())
    }

    /// The game as SGF, with its rules, komi, handicap and `outcome`. `properties` go in the root: `{"PB": "Ann"}`.
    #[pyo3(signature = (properties=None))]
    fn to_sgf(&self, py: Python<'_>, properties: Option<&Bound<'_, PyDict>>) -> PyResult<String> {
        let pairs = properties.map(|properties| properties.items().extract::<Vec<_>>());
        let pairs: Vec<(String, String)> = pairs.transpose()?.unwrap_or_default();
        let mut record = self.record()?;
        if !pairs.iter().any(|(name, _)| name == "RE") {
            self.warn_if_outcome_is_assumed(py)?;
        }
        for (name, text) in pairs {
            record.set_property(&name, &text).map_err(value_error)?;
        }
        Ok(record.to_string())
    }

    /// `(width, height)`.
    #[getter(size)]
    fn sides(&self) -> (usize, usize) {
        (self.size().width(), self.size().height())
    }

    /// The rules, with the komi.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.game.rules())
    }

    /// Makes this the game that its moves would have been under `rules`. A preset's name leaves the komi.
    ///
    /// Moves that they forbid stay, and a record's result goes if it is a count. If a move is a pass for ko under
    /// only one of the two rule sets, it raises `ValueError` and changes nothing.
    fn set_rules(&mut self, rules: &Object<'_>) -> PyResult<()> {
        check_room_for_game(self.game.moves().len())?;
        let rules = read_rules(rules)?;
        self.change(|game| game.set_rules(rules))
    }

    /// Sets the komi. If that changes it, a record's result by count goes.
    fn set_komi(&mut self, komi: f32) -> PyResult<()> {
        self.change(|game| game.set_komi(komi))
    }

    /// A 64-bit key for a cache of a network's answers. Its values may change between releases.
    ///
    /// Games with equal keys have the same legal moves, ending and score. It covers passes, superko
    /// bans, the rules and the komi, and the last `recent_moves` moves with their boards. By
    /// default that is all that any encoder reads. With fewer, more transpositions share a key.
    #[pyo3(signature = (recent_moves=go::Game::RECENT_MOVES as i64), text_signature = "($self, recent_moves=7)")]
    fn cache_key(&self, recent_moves: i64) -> PyResult<u64> {
        Ok(self.game.cache_key(within("recent_moves", recent_moves, 0..=i32::MAX as usize)?))
    }

    /// The number of handicap stones, or 0.
    #[getter]
    fn handicap(&self) -> u32 {
        self.game.handicap()
    }

    /// `BLACK` (0) or `WHITE` (1).
    #[getter]
    fn to_move(&self) -> u8 {
        self.game.position().to_move() as u8
    }

    /// Who played each of `moves`. In a record one player may move twice.
    #[getter]
    fn players(&self) -> Vec<usize> {
        self.game.moves().iter().map(|&(player, _)| player as usize).collect()
    }

    /// The actions so far, since a record's last setup.
    #[getter]
    fn moves(&self) -> Vec<usize> {
        self.game.moves().iter().map(|&(_, mv)| action(self.size(), mv)).collect()
    }

    /// The stones that Black and White have taken.
    #[getter]
    fn prisoners(&self) -> (u32, u32) {
        Color::ALL.map(|color| self.game.position().prisoners(color)).into()
    }

    /// Whether the last move ended the game. A further move reopens it.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.ending().is_some()
    }

    /// How it did: "two-passes", "repeated-pass", "no-result" or `None`.
    #[getter]
    fn ending(&self) -> Option<String> {
        self.game.ending().map(|ending| ending.to_string())
    }

    /// 0, or in the encore 1 or 2. There a legal move may be on a stone: it is a pass for ko.
    #[getter]
    fn phase(&self) -> u8 {
        self.game.phase()
    }

    /// The action of a move.
    fn action(&self, r#move: &Object<'_>) -> PyResult<usize> {
        Ok(action(self.size(), read_move(self.size(), r#move)?))
    }

    /// The name of a move, such as "Q16".
    fn name(&self, r#move: &Object<'_>) -> PyResult<String> {
        Ok(self.size().name(read_move(self.size(), r#move)?).to_string())
    }

    /// Plays a move. An illegal one raises `ValueError`, and changes nothing.
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        let (size, mv) = (self.size(), read_move(self.size(), r#move)?);
        self.game
            .play(mv)
            .map(|_| self.stored_result = None)
            .map_err(|error| value_error(format!("{}: {error}", size.name(mv))))
    }

    /// Takes the last move back, and returns its action. Without one it raises `IndexError`.
    fn undo(&mut self) -> PyResult<usize> {
        let (_, mv) =
            self.game.undo().ok_or_else(|| PyIndexError::new_err("there is no move to undo"))?;
        self.stored_result = None;
        Ok(action(self.size(), mv))
    }

    /// The legal actions in order. The pass is always among them.
    fn legal_moves(&self) -> PyResult<Vec<usize>> {
        // What follows the points is the pass.
        let mut actions = vec![self.size().area(); self.size().area() + 1];
        let points = self.game.legal_moves().write_indices(self.size(), &mut actions);
        actions.truncate(points.map_err(value_error)? + 1);
        Ok(actions)
    }

    /// For each action, whether it is legal.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        array_of(py, &[self.size().area() + 1], self.legal())
    }

    /// The stones: 1 for Black, -1 for White and 0 elsewhere.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        signs(py, self.size(), |color| self.game.position().board().stones(color))
    }

    /// The stones of the chain on a point. An empty point has none.
    fn chain<'py>(&self, point: &Object<'py>) -> PyResult<Object<'py>> {
        let chain = self.game.position().board().chain(read_point(self.size(), point)?);
        mask(point.py(), self.size(), &chain.stones())
    }

    /// The liberties of the chain on a point.
    fn liberties<'py>(&self, point: &Object<'py>) -> PyResult<Object<'py>> {
        let chain = self.game.position().board().chain(read_point(self.size(), point)?);
        mask(point.py(), self.size(), &chain.liberties())
    }

    /// The stones of both colours that a ladder catches.
    fn ladder_stones<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        mask(py, self.size(), &self.game.position().ladders().stones())
    }

    /// The moves with which the player to move catches a chain of two liberties in a ladder.
    fn ladder_moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        mask(py, self.size(), &self.game.position().ladders().moves())
    }

    /// The stones and territory that a player keeps even by passing for ever: 1 Black, -1 White.
    fn pass_alive<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let alive = self.game.position().pass_alive();
        signs(py, self.size(), |color| alive.owned(color))
    }

    /// An estimate, by playouts, of the dead stones at the end of a game. Seki counts as alive.
    #[pyo3(signature = (seed=0))]
    fn dead_stones<'py>(this: &Bound<'py, Self>, seed: u64) -> PyResult<Object<'py>> {
        let (py, position) = (this.py(), Self::position(this)?);
        mask(py, position.size(), &py.detach(|| position.dead_stones(seed)))
    }

    /// Black's lead by the game's rules as the board stands, when nobody agrees on anything.
    ///
    /// Environments, searches and self-play end on this. For a game between people, use `count`.
    fn score(&self, py: Python<'_>) -> PyResult<f32> {
        self.warn_if_rules_are_assumed(py)?;
        Ok(self.game.score())
    }

    /// The `Count` by the game's rules, once the `dead` chains are off.
    ///
    /// By default they are estimated. Under Tromp-Taylor rules, and after an encore, there are then none.
    #[pyo3(signature = (dead=None))]
    fn count<'py>(&self, py: Python<'py>, dead: Option<&Object<'_>>) -> PyResult<Object<'py>> {
        let count = self.counted(dead)?;
        self.warn_if_rules_are_assumed(py)?;
        results::count(py, self.size(), &count)
    }

    /// Black's lead in `count(dead)`.
    #[pyo3(signature = (dead=None))]
    fn final_score(&self, py: Python<'_>, dead: Option<&Object<'_>>) -> PyResult<f32> {
        let lead = self.counted(dead)?.lead();
        self.warn_if_rules_are_assumed(py)?;
        Ok(lead)
    }

    /// The `Outcome`: who won, by how much and how. It is `None` while the game goes on.
    ///
    /// It is the result that the game's record or environment gave it, until a move is played or
    /// undone. Otherwise, once the game is over, it is that of its `count`.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.warn_if_outcome_is_assumed(py)?;
        self.game.outcome().map(|outcome| results::outcome(py, outcome)).transpose()
    }

    /// The territory under Japanese rules once the `dead` chains are off: 1 Black, -1 White.
    ///
    /// Groups in seki get none, and nobody gets a point that must be filled to connect. By default the
    /// dead stones are those of `count`.
    #[pyo3(signature = (dead=None))]
    fn territory<'py>(&self, py: Python<'py>, dead: Option<&Object<'_>>) -> PyResult<Object<'py>> {
        let given = dead.map(|dead| read_mask("dead", self.size(), dead));
        let dead = given.unwrap_or_else(|| Ok(self.counted(None)?.dead()))?;
        let territory = self.game.position().territory(&dead).map_err(value_error)?;
        signs(py, self.size(), |color| territory[color as usize])
    }

    /// Plays `count` random games from here, which fill no own eye.
    ///
    /// "scores" has Black's lead by area in each, before komi. "ownership" has each point's mean
    /// owner, from 1 for Black to -1 for White.
    #[pyo3(signature = (count, seed=0))]
    fn playouts<'py>(
        this: &Bound<'py, Self>,
        count: i64,
        seed: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        let position = &Self::position(this)?;
        let size = position.size();
        crate::playouts::summary(this.py(), count, shape(size), |first, scores, owners| {
            let mut games = vec![Playout::default(); scores.len()];
            Playouts::new(seed).starting_at(first).run(position, &mut games);
            for (game, score) in games.iter().zip(scores) {
                *score = game.score();
                for (color, sign) in [(Color::Black, 1), (Color::White, -1)] {
                    game.owned(color).iter().for_each(|point| owners[action(size, point)] += sign);
                }
            }
        })
    }

    /// A network's input. "alphago_zero" and "leela_zero" give one array of planes, and "katago"
    /// gives `{"planes": ..., "features": ...}`. The planes are `uint8` unless `dtype` says otherwise.
    #[pyo3(signature = (encoder="alphago_zero", *, dtype=None, channels="first"))]
    fn encode<'py>(
        &self,
        py: Python<'py>,
        encoder: &str,
        dtype: Option<&Object<'_>>,
        channels: &str,
    ) -> PyResult<Object<'py>> {
        let (encoder, channels) =
            (parse::<Encoder>("encoder", encoder)?, parse("channels", channels)?);
        let (size, positions) = (self.size(), self.game.positions());
        let shape = [encoder.planes(), size.height(), size.width()];
        let arrays = PlaneArrays::new(py, dtype, channels, None, shape)?;
        let (array, layout) = (arrays.allocate(py)?, Layout::new(size, channels));
        let write = |sets: &[PointSet]| {
            with_elements!(&mut arrays.of("obs", &array)?, |out| layout
                .write(&[Sample::new(size, sets)], out))
            .map_err(value_error)
        };
        let mut features = None;
        match encoder {
            Encoder::AlphaGoZero => {
                write(Sample::alphago_zero(positions).map_err(value_error)?.sets())?
            }
            Encoder::LeelaZero => {
                write(Sample::leela_zero(positions).map_err(value_error)?.sets())?
            }
            _ => {
                let input = KataGo::with_capacity(0).encode(&self.game);
                write(input.sample().sets())?;
                features =
                    Some(array_of(py, &[encoder.features()], input.features().iter().copied())?);
            }
        }
        observation(array, features)
    }

    /// A game of its own with the same history.
    fn copy(&self) -> PyResult<Self> {
        check_room_for_game(self.game.moves().len())?;
        Ok(self.clone())
    }

    fn __eq__(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|Self { game, .. }| {
            (game.rules(), game.handicap(), game.moves(), game.positions())
        });
        own == other
    }

    fn __repr__(&self) -> String {
        self.game.position().to_string()
    }

    fn _repr_svg_(&self) -> String {
        let (size, board) = (self.size(), self.game.position().board());
        let last = self.game.moves().last().and_then(|(_, mv)| mv.point());
        let mut picture = Picture::new(size.width(), size.height(), "#dcb35c");
        picture.grid(true);
        picture.labels("ABCDEFGHJKLMNOPQRSTUV", (1..=size.height()).rev());
        for (point, color) in size.iter().filter_map(|point| Some((point, board.get(point)?))) {
            picture.stone((point.x(), point.y()), color, Some(point) == last);
        }
        picture.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        stored::reduce_game::<Self>(py, &self.game.pack(), self.stored_result.as_deref())
    }

    #[classmethod]
    #[pyo3(signature = (data, result=None))]
    fn _restore(_class: &Bound<'_, PyType>, data: &[u8], result: Option<String>) -> PyResult<Self> {
        // A move takes two bytes.
        check_room_for_game(data.len() / 2)?;
        let mut game = go::Game::unpack(data).map_err(value_error)?;
        if let Some(text) = &result {
            game = version_1::with_result(game, text)?;
        }
        Ok(Self { game, stored_result: result })
    }

    fn _was_counted_in_version_1(&self) -> PyResult<bool> {
        version_1::was_counted(&self.game, self.stored_result.as_deref())
    }

    /// The score and the owners that a buffer took from its last board then.
    fn _count_in_version_1<'py>(&self, py: Python<'py>) -> PyResult<(Option<f32>, Object<'py>)> {
        let go::Targets { score, ownership, .. } = version_1::targets(&self.game)?;
        Ok((score, signs(py, self.size(), |color| ownership.unwrap_or_default()[color as usize])?))
    }

    /// Gives it the result that an environment rewarded then.
    fn _end_as_in_version_1(&mut self) -> PyResult<()> {
        self.game.set_outcome(Some(go::Outcome::of_lead(version_1::lead(&self.game)?)));
        Ok(())
    }
}

impl Game {
    /// Its record, with its rules, komi and result.
    pub fn record(&self) -> PyResult<Record> {
        check_room_for_game(self.game.moves().len())?;
        let mut record = Record::from_game(&self.game);
        self.stored_result.iter().for_each(|result| record.set_result(result));
        Ok(record)
    }

    /// A copy, for work without the GIL, during which another thread may play on.
    fn position(this: &Bound<'_, Self>) -> PyResult<Position> {
        Ok(*this.try_borrow()?.game.position())
    }

    fn change(
        &mut self,
        set: impl FnOnce(&mut go::Game) -> Result<(), go::RulesError>,
    ) -> PyResult<()> {
        let before = self.game.rules();
        set(&mut self.game).map_err(value_error)?;
        if self.game.rules() != before && self.game.given_outcome().is_none() {
            self.stored_result = None;
        }
        Ok(())
    }

    fn size(&self) -> Size {
        self.game.position().size()
    }

    fn legal(&self) -> impl Iterator<Item = bool> {
        let points = self.game.legal_moves();
        self.size().iter().map(move |point| points.contains(point)).chain([true])
    }

    fn counted(&self, dead: Option<&Object<'_>>) -> PyResult<go::Count> {
        let dead = dead.map(|dead| read_mask("dead", self.size(), dead)).transpose()?;
        self.game.count(dead.as_ref()).map_err(value_error)
    }

    fn warn_if_rules_are_assumed(&self, py: Python<'_>) -> PyResult<()> {
        if self.game.has_assumed_rules() {
            crate::warn(py, &record::assumed_rules_note())
        } else {
            Ok(())
        }
    }

    fn warn_if_outcome_is_assumed(&self, py: Python<'_>) -> PyResult<()> {
        let has_result = self.game.given_outcome().is_some() || self.stored_result.is_some();
        let is_counted = self.game.ending().is_some_and(|ending| ending != go::Ending::NoResult);
        if is_counted && !has_result { self.warn_if_rules_are_assumed(py) } else { Ok(()) }
    }
}
