//! A plain Go board that reads like the definitions: the reference for every kernel.

use std::collections::BTreeSet;

use rowbits::Color;
use rowbits::go::{Board, KoRule, Move, MoveError, Point, PointSet, Position, Size};

pub type Points = BTreeSet<Point>;

pub fn set(points: impl IntoIterator<Item = Point>) -> PointSet {
    points.into_iter().collect()
}

pub fn offset(size: Size, point: Point, dx: isize, dy: isize) -> Option<Point> {
    Point::new(point.x().checked_add_signed(dx)?, point.y().checked_add_signed(dy)?)
        .filter(|&next| size.contains(next))
}

pub fn neighbors(size: Size, point: Point) -> impl Iterator<Item = Point> {
    [(0, -1), (1, 0), (0, 1), (-1, 0)]
        .into_iter()
        .filter_map(move |(dx, dy)| offset(size, point, dx, dy))
}

pub fn flood(
    size: Size,
    seeds: impl IntoIterator<Item = Point>,
    inside: impl Fn(Point) -> bool,
) -> Vec<Point> {
    let (mut seen, mut found) = ([[false; 21]; 21], Vec::new());
    let mut stack: Vec<Point> = seeds.into_iter().collect();
    while let Some(point) = stack.pop() {
        if inside(point) && !std::mem::replace(&mut seen[point.y()][point.x()], true) {
            found.push(point);
            stack.extend(neighbors(size, point));
        }
    }
    found
}

pub fn components(size: Size, inside: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let (mut seen, mut parts) = (Points::new(), Vec::new());
    for point in size.iter().filter(|&point| inside(point)) {
        if !seen.contains(&point) {
            let part = flood(size, [point], &inside);
            seen.extend(&part);
            parts.push(part);
        }
    }
    parts
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mailbox {
    pub size: Size,
    /// 0 empty, 1 black, 2 white. Superko compares many boards, which is quickest as bytes.
    cells: [[u8; 21]; 21],
}

impl Mailbox {
    pub fn new(board: &Board) -> Self {
        let mut mailbox = Self { size: board.size(), cells: [[0; 21]; 21] };
        board.size().iter().for_each(|point| mailbox.put(point, board.get(point)));
        mailbox
    }

    pub fn get(&self, point: Point) -> Option<Color> {
        [None, Some(Color::Black), Some(Color::White)]
            [usize::from(self.cells[point.y()][point.x()])]
    }

    pub fn put(&mut self, point: Point, stone: Option<Color>) {
        self.cells[point.y()][point.x()] = stone.map_or(0, |color| color as u8 + 1);
    }

    pub fn all(&self, content: Option<Color>) -> Vec<Point> {
        self.size.iter().filter(|&point| self.get(point) == content).collect()
    }

    pub fn around(&self, points: &[Point], content: Option<Color>) -> Points {
        let neighbors = points.iter().flat_map(|&point| neighbors(self.size, point));
        neighbors.filter(|&point| self.get(point) == content).collect()
    }

    pub fn chain_of(&self, color: Color, point: Point) -> Vec<Point> {
        flood(self.size, [point], |point| self.get(point) == Some(color))
    }

    pub fn chain(&self, point: Point) -> Vec<Point> {
        self.get(point).map_or(Vec::new(), |color| self.chain_of(color, point))
    }

    pub fn chains(&self, color: Color) -> Vec<Vec<Point>> {
        components(self.size, |point| self.get(point) == Some(color))
    }

    pub fn liberties(&self, point: Point) -> Points {
        self.around(&self.chain(point), None)
    }

    /// Whether the chain on a point has a liberty. Most stones have one of their own.
    fn breathes(&self, point: Point) -> bool {
        let is_open = |stone| neighbors(self.size, stone).any(|at| self.get(at).is_none());
        is_open(point) || self.chain(point).into_iter().any(is_open)
    }

    pub fn reach(&self, color: Color) -> Vec<Point> {
        flood(self.size, self.around(&self.all(Some(color)), None), |point| {
            self.get(point).is_none()
        })
    }

    pub fn area(&self) -> i32 {
        let points = |color: Color| {
            let theirs = set(self.reach(color.opponent()));
            let alone = self.reach(color).into_iter().filter(|&point| !theirs.contains(point));
            (self.all(Some(color)).len() + alone.count()) as i32
        };
        points(Color::Black) - points(Color::White)
    }

    pub fn is_eye(&self, color: Color, point: Point) -> bool {
        let diagonals =
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| offset(self.size, point, dx, dy));
        let enemies =
            diagonals.iter().flatten().filter(|&&at| self.get(at) == Some(color.opponent()));
        self.get(point).is_none()
            && neighbors(self.size, point).all(|at| self.get(at) == Some(color))
            && enemies.count() + usize::from(diagonals.contains(&None)) < 2
    }

    /// Puts a stone on an empty point. Returns the captured stones, then its own removed ones.
    pub fn place(&mut self, color: Color, point: Point) -> (Vec<Point>, Vec<Point>) {
        self.put(point, Some(color));
        let enemies = self.around(&[point], Some(color.opponent()));
        let mut remove_if_dead = |point| {
            let dead = if self.breathes(point) { Vec::new() } else { self.chain(point) };
            dead.iter().for_each(|&stone| self.put(stone, None));
            dead
        };
        (enemies.into_iter().flat_map(&mut remove_if_dead).collect(), remove_if_dead(point))
    }

    /// The point banned after a stone on `point` has taken `captured`.
    pub fn ko(&self, point: Point, captured: &[Point]) -> Option<Point> {
        let is_ko =
            captured.len() == 1 && self.chain(point).len() == 1 && self.liberties(point).len() == 1;
        is_ko.then(|| captured[0])
    }
}

#[derive(Clone, Debug)]
pub struct State {
    pub board: Mailbox,
    pub to_move: Color,
    pub ko: Option<Point>,
    pub prisoners: [u32; 2],
    pub passes: u32,
}

/// A game: every state so far, and the rules.
pub struct Rules {
    pub states: Vec<State>,
    ko_rule: KoRule,
    suicide: bool,
}

impl Rules {
    pub fn new(start: &Position, ko_rule: KoRule) -> Self {
        let state = State {
            board: Mailbox::new(start.board()),
            to_move: start.to_move(),
            ko: start.ko(),
            prisoners: Color::ALL.map(|color| start.prisoners(color)),
            passes: start.passes(),
        };
        Self { states: vec![state], ko_rule, suicide: start.allows_suicide() }
    }

    pub fn now(&self) -> &State {
        self.states.last().unwrap()
    }

    pub fn after(&self, color: Color, mv: Move) -> Result<(State, PointSet), MoveError> {
        let now = self.now();
        let mut next = State { to_move: color.opponent(), ko: None, passes: 0, ..now.clone() };
        let Move::Play(point) = mv else {
            return Ok((State { passes: (now.passes + 1).min(2), ..next }, PointSet::EMPTY));
        };
        if !now.board.size.contains(point) {
            return Err(MoveError::OffBoard);
        }
        if now.board.get(point).is_some() {
            return Err(MoveError::Occupied);
        }
        if now.ko == Some(point) && color == now.to_move {
            return Err(MoveError::Ko);
        }
        let (captured, lost) = next.board.place(color, point);
        if lost.len() == 1 || !lost.is_empty() && !self.suicide {
            return Err(MoveError::Suicide);
        }
        let repeats = |earlier: &State| match self.ko_rule {
            KoRule::Positional => earlier.board == next.board,
            KoRule::Situational => earlier.to_move == next.to_move && earlier.board == next.board,
            _ => false,
        };
        if self.states.iter().any(repeats) {
            return Err(MoveError::Superko);
        }
        next.ko = next.board.ko(point, &captured);
        next.prisoners[color as usize] += captured.len() as u32;
        next.prisoners[color.opponent() as usize] += lost.len() as u32;
        Ok((next, set(captured.into_iter().chain(lost))))
    }

    pub fn play(&mut self, color: Color, mv: Move) -> Result<PointSet, MoveError> {
        let (next, removed) = self.after(color, mv)?;
        self.states.push(next);
        Ok(removed)
    }

    pub fn legal_moves(&self) -> PointSet {
        let empty = self.now().board.all(None).into_iter();
        set(empty.filter(|&point| self.after(self.now().to_move, point.into()).is_ok()))
    }

    pub fn assert_matches(&self, position: &Position) {
        let (now, other) = (self.now(), Self::new(position, self.ko_rule));
        let facts = |s: &State| (s.to_move, s.ko, s.prisoners, s.passes);
        assert!(now.board == other.now().board, "the stones differ:\n{position}");
        assert_eq!(facts(now), facts(other.now()), "\n{position}");
    }
}
