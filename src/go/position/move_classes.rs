//! What every move would do, for all moves at once.

use crate::go::kernel::{Bits, Grid, beside_at_least, in_atari, on_grid, with_two};
use crate::go::{Point, PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// Legal moves, sorted by a count that is at least 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveClasses([PointSet; 4]);

impl MoveClasses {
    /// The moves with a count of exactly 1, exactly 2, exactly 3, and 4 or more.
    #[inline]
    #[must_use]
    pub const fn sets(&self) -> &[PointSet; 4] {
        &self.0
    }

    /// A move's count: 1, 2, 3, or 4 for more. `None` if it is illegal or its count is 0.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<usize> {
        self.0.iter().position(|class| class.contains(point)).map(|index| index + 1)
    }

    /// From classes 0 to 4, of which the first is dropped.
    #[inline(always)]
    fn without<G: Grid>([_, one, two, three, more]: [Bits<G>; 5], banned: Bits<G>) -> Self {
        Self([
            (one - banned).store(),
            (two - banned).store(),
            (three - banned).store(),
            (more - banned).store(),
        ])
    }
}

impl Position {
    /// Sorts `color`'s legal moves by the [liberties that they would leave](Self::liberties_after).
    /// The first class is the self-ataris.
    ///
    /// ```
    /// use rowbits::{Color, go::Position};
    ///
    /// let position: Position = "
    ///     . O . .
    ///     . X O ."
    ///     .parse()?;
    /// let at = |name| position.size().parse_point(name).unwrap();
    /// assert_eq!(position.moves_by_liberties(Color::Black).get(at("A1")), Some(1));
    /// assert_eq!(position.moves_by_captures(Color::White).get(at("A1")), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn moves_by_liberties(&self, color: Color) -> MoveClasses {
        self.moves_by_liberties_with(AnyBackend::detect(), color)
    }

    /// [`moves_by_liberties`](Self::moves_by_liberties) on back end `b`.
    #[must_use]
    pub fn moves_by_liberties_with<B: Backend>(&self, b: B, color: Color) -> MoveClasses {
        by_liberties(Sealed::erased(b), self, color)
    }

    /// Sorts `color`'s legal captures by the number of stones that they would take.
    #[must_use]
    pub fn moves_by_captures(&self, color: Color) -> MoveClasses {
        self.moves_by_captures_with(AnyBackend::detect(), color)
    }

    /// [`moves_by_captures`](Self::moves_by_captures) on back end `b`.
    #[must_use]
    pub fn moves_by_captures_with<B: Backend>(&self, b: B, color: Color) -> MoveClasses {
        by_captures(Sealed::erased(b), self, color)
    }
}

fn by_captures(b: AnyBackend, position: &Position, color: Color) -> MoveClasses {
    let prey = position.board.in_atari_with(b) & position.board.stones(!color);
    let moves = (prey.neighbors_with(b, position.size()) - position.board.occupied())
        - position.banned(color);
    let mut classes = MoveClasses::default();
    for point in moves {
        let taken = prey.flood_with(b, &point.neighbors(position.size()).collect());
        classes.0[taken.len().min(4) - 1].insert(point);
    }
    classes
}

/// Most moves are settled together by what lies within a step or two. Then come the liberties of
/// each small chain together, and last, one by one, the moves that join two chains or capture.
///
/// Adjacent points have no neighbour in common. So a move with `m` empty neighbours, beside an own
/// stone with `s`, leaves at least `m + s - 1` liberties, and just that many if it joins nothing
/// else and takes nothing. Here `a` leaves 2 + 4 - 1:
///
/// ```text
/// . O . .
/// . a X .
/// . . . .
/// ```
fn by_liberties(b: AnyBackend, position: &Position, color: Color) -> MoveClasses {
    on_grid!(
        b: AnyBackend, position.size().is_full_width(),
        |g, position: &Position, color: Color| -> MoveClasses {
            let [own, enemy, empty] = position.board.load(g, color);
            let counts @ [one, two, three, four] = beside_at_least(empty);
            let seeds = [with_five(own, counts), with_two(enemy, one, two)];
            let [roomy, safe] = Bits::flood_both(seeds, [own, enemy]);
            let prey = in_atari(enemy - safe, enemy, empty);

            // At `[n]`: the points beside an own stone that has `n + 1` other liberties of its own.
            let gains = [(own & two).beside(), (own & three).beside(), (own & four).beside()];
            let mut at_least = [
                one | gains[0],
                two | (one & gains[0]) | gains[1],
                three | (two & gains[0]) | (one & gains[1]) | gains[2],
                four | (three & gains[0]) | (two & gains[1]) | (one & gains[2]) | roomy.beside(),
            ];
            let singles = own - own.beside();
            let [mut joins, mut joins_two] = singles.beside_once_and_twice();
            let mut rest = own - (singles | roomy);
            while let Some(stone) = rest.first() {
                let chain = Bits::patch_at(rest, stone, true);
                let liberties = chain.beside & empty;
                let [one, two, three, _] = beside_at_least(empty - liberties);
                // A move on a liberty keeps the chain's other liberties, and adds those of its own
                // empty neighbours that the chain lacks. `by_need` lists the points that add enough
                // for each class. If 2 are kept, any move reaches 1 and 2, those of `one` reach 3,
                // and those of `two` reach 4.
                let by_need = [empty, empty, empty, empty, one, two, three, g.nothing()];
                let kept = liberties.count().clamp(1, 5) - 1;
                for (class, enough) in at_least.iter_mut().zip(&by_need[4 - kept..]) {
                    *class = *class | (liberties & *enough);
                }
                (joins, joins_two) = (joins | liberties, joins_two | (joins & liberties));
                rest = rest - chain.points;
            }
            let captures = prey.beside();
            let doubtful = (empty & (joins_two | captures)) - at_least[3];
            let settled = empty - (doubtful | at_least[3]);
            let mut classes = [
                g.nothing(),
                (settled & at_least[0]) - at_least[1],
                (settled & at_least[1]) - at_least[2],
                settled & at_least[2],
                empty & at_least[3],
            ];
            for point in (doubtful - captures).points() {
                let class = &mut classes[liberties_up_to_four(g.point(point), own, empty)];
                *class = *class | g.point(point);
            }
            for point in (doubtful & captures).points() {
                let freed = empty | g.point(point).beside().flood(prey);
                let class = &mut classes[liberties_up_to_four(g.point(point), own, freed)];
                *class = *class | g.point(point);
            }
            MoveClasses::without(classes, g.load(&position.banned(color)))
        }
    )
}

/// The stones whose chain is easily seen to have five liberties, so that no move leaves it fewer
/// than four. It adds up two or three stones in a straight line, which share no liberty.
#[inline(always)]
fn with_five<G: Grid>(stones: Bits<G>, [one, two, three, _]: [Bits<G>; 4]) -> Bits<G> {
    let (one, two, three) = (stones & one, stones & two, stones & three);
    (three & two.beside())
        | (one & between(two, two))
        | (two & (between(one, two) | between(two, one)))
        | (one & (between(one, three) | between(three, one)))
}

/// The points that have `a` to the west and `b` to the east, or to the north and the south.
#[inline(always)]
fn between<G: Grid>(a: Bits<G>, b: Bits<G>) -> Bits<G> {
    (a.east() & b.west()) | (a.south() & b.north())
}

#[inline(always)]
fn liberties_up_to_four<G: Grid>(stone: Bits<G>, own: Bits<G>, empty: Bits<G>) -> usize {
    let (own, empty) = (own | stone, empty - stone);
    let mut chain = stone.spread(own);
    loop {
        chain = chain.spread(own);
        let beside = chain.beside();
        let count = (beside & empty).count();
        if (count >= 4) | (beside & own).is_subset(chain) {
            return count.min(4);
        }
    }
}
