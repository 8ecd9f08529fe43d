//! Liberty counts for every chain at once.

use crate::go::kernel::{Bits, Grid, beside_at_least, in_atari, on_grid, with_two};
use crate::go::{Board, Point, PointSet};
use crate::{AnyBackend, Backend, Color};

/// The stones of both colours, by the number of liberties that their chains have. A chain without
/// liberties, which only a bare [`Board`] can hold, is in no class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LibertyClasses(pub(crate) [PointSet; 4]);

impl LibertyClasses {
    /// The stones with exactly 1, exactly 2, exactly 3, and 4 or more liberties.
    #[inline]
    #[must_use]
    pub const fn sets(&self) -> &[PointSet; 4] {
        &self.0
    }

    /// The liberties of the chain on a point: 1, 2, 3, or 4 for more. `None` without a chain.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<usize> {
        self.0.iter().position(|class| class.contains(point)).map(|index| index + 1)
    }
}

impl Board {
    /// Sorts all stones by their chains' liberties.
    ///
    /// ```
    /// use rowbits::go::Board;
    ///
    /// let board: Board = "
    ///     X O . .
    ///     . . X ."
    ///     .parse()?;
    /// let [one, two, three, more] = board.liberty_classes().sets().map(|class| class.len());
    /// assert_eq!((one, two, three, more), (1, 1, 1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn liberty_classes(&self) -> LibertyClasses {
        self.liberty_classes_with(AnyBackend::detect())
    }

    /// [`liberty_classes`](Self::liberty_classes) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn liberty_classes_with<B: Backend>(&self, b: B) -> LibertyClasses {
        let board = self;
        on_grid!(b: B, board.size.is_full_width(), |g, board: &Board| -> LibertyClasses {
            classify(board.load(g, Color::Black))
        })
    }

    /// The stones of both colours whose chains have exactly one liberty.
    #[inline]
    #[must_use]
    pub fn in_atari(&self) -> PointSet {
        self.in_atari_with(AnyBackend::detect())
    }

    /// [`in_atari`](Self::in_atari) on back end `b`.
    #[inline(always)]
    #[must_use]
    pub fn in_atari_with<B: Backend>(&self, b: B) -> PointSet {
        let board = self;
        on_grid!(b: B, board.size.is_full_width(), |g, board: &Board| -> PointSet {
            let [black, white, empty] = board.load(g, Color::Black);
            let [once, twice] = empty.beside_once_and_twice();
            let seeds = [with_two(black, once, twice), with_two(white, once, twice)];
            let safe = Bits::flood_both(seeds, [black, white]);
            let black = in_atari(black - safe[0], black, empty);
            (black | in_atari(white - safe[1], white, empty)).store()
        })
    }
}

/// The stones whose chain is easily seen to have four liberties: two adjacent stones do, or three
/// in a straight line. Such stones share no liberty, so their counts add up.
#[inline(always)]
fn with_four<G: Grid>(stones: Bits<G>, [one, two, three, _]: [Bits<G>; 4]) -> Bits<G> {
    let (one, two, three) = (stones & one, stones & two, stones & three);
    let between_ones = (one.east() & one.west()) | (one.north() & one.south());
    let between_one_and_two = (two.east() & one.west())
        | (one.east() & two.west())
        | (two.north() & one.south())
        | (one.north() & two.south());
    (two & (two.beside() | between_ones)) | (three & one.beside()) | (one & between_one_and_two)
}

/// The chains of exactly two stones among `chains`, and those with at least 1, 2 and 3 liberties.
#[inline(always)]
fn pairs_with_at_least<G: Grid>(
    chains: Bits<G>,
    [one, two, three, _]: [Bits<G>; 4],
) -> [Bits<G>; 4] {
    let ends = chains - chains.beside_once_and_twice()[1];
    let pairs = ends & ends.beside();
    // A stone's only neighbour in `pairs` is its partner.
    let (partner_one, partner_two) = ((pairs & one).beside(), (pairs & two).beside());
    let partner_three = (pairs & three).beside();
    [
        pairs,
        pairs & (one | partner_one),
        pairs & (two | partner_two | (one & partner_one)),
        pairs & (three | partner_three | (two & partner_one) | (one & partner_two)),
    ]
}

#[inline(always)]
fn classify<G: Grid>([black, white, empty]: [Bits<G>; 3]) -> LibertyClasses {
    let g = empty.grid;
    let counts @ [one, two, three, four] = beside_at_least(empty);
    let joined = [black & black.beside(), white & white.beside()];
    let single = (black | white) - (joined[0] | joined[1]);
    let roomy = Bits::flood_both([with_four(black, counts), with_four(white, counts)], joined);

    // Class 0 collects chains without liberties, so that filing a chain takes no branch.
    let mut classes = [
        g.nothing(),
        (single & one) - two,
        (single & two) - three,
        (single & three) - four,
        (single & four) | roomy[0] | roomy[1],
    ];
    let mut rest = [joined[0] - roomy[0], joined[1] - roomy[1]];
    // No pair that is left has four liberties.
    for chains in &mut rest {
        let [pairs, one, two, three] = pairs_with_at_least(*chains, counts);
        classes[1] = classes[1] | (one - two);
        classes[2] = classes[2] | (two - three);
        classes[3] = classes[3] | three;
        *chains = *chains - pairs;
    }
    // A chain of each colour at a time, so that the CPU can work on both floods at once.
    while !(rest[0] | rest[1]).is_empty() {
        let chains = Bits::patch_both([rest[0].one_point(), rest[1].one_point()], rest);
        for color in 0..2 {
            let class = &mut classes[(chains[color].beside & empty).count().min(4)];
            *class = *class | chains[color].points;
            rest[color] = rest[color] - chains[color].points;
        }
    }
    LibertyClasses([classes[1].store(), classes[2].store(), classes[3].store(), classes[4].store()])
}
