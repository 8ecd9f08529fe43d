//! Ladders: chains that are captured by a run of ataris.
//!
//! The attacker keeps the chain at one liberty. The defender extends, or captures a neighbour:
//!
//! ```text
//! . X X . .      . X X . .      . X X . .
//! X O . . .      X O O . .      X O O X .     and so on down the diagonal,
//! . X . . .      . X . . .      . X . . .     until the edge or a white stone
//! ```
//!
//! A node is five point sets in registers, so a move is a few set operations and nothing is ever
//! undone. Of the attacker's two ataris one usually lets the chain gain three liberties, and is
//! dropped unplayed. The search is then a straight line, which is why it is quick.

#[cfg(feature = "alloc")]
mod memory;
mod node;
mod search;

use crate::go::kernel::{Bits, Grid, on_grid};
use crate::go::{Point, PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};
#[cfg(feature = "alloc")]
pub(crate) use memory::LadderMemory;
use node::Node;
use search::Search;

/// The chains that ladders catch, and the moves that start them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ladders {
    pub(crate) stones: PointSet,
    moves: PointSet,
}

impl Ladders {
    /// The stones that are caught.
    #[inline]
    #[must_use]
    pub const fn stones(&self) -> PointSet {
        self.stones
    }

    /// The attacker's first moves that catch a chain with two liberties.
    #[inline]
    #[must_use]
    pub const fn moves(&self) -> PointSet {
        self.moves
    }
}

impl Position {
    /// Reads the ladder on the chain at `point`, whoever is to move.
    ///
    /// A chain with one liberty is read with the defender first, and one with two with the
    /// attacker first. Any other is not caught. The rules are simple ko without suicide: a ko is
    /// an escape and a double ko is a capture. A line deeper than 1.5 x area is an escape, and so
    /// is a search of over 25,000 moves.
    ///
    /// Moves are ordered by the position, but equally promising ones by where they lie. So a
    /// search that comes near that limit may end differently on a turned board, or in another
    /// release. No other result can.
    ///
    /// ```
    /// use rowbits::go::Position;
    ///
    /// let position: Position = "
    ///     . X X . . .
    ///     X O . . . .
    ///     . . . . . .
    ///     . . . . . ."
    ///     .parse()?;
    /// let size = position.size();
    /// let ladder = position.ladder(size.parse_point("B3")?);
    /// assert!(ladder.moves().contains(size.parse_point("B2")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn ladder(&self, point: Point) -> Ladders {
        self.ladder_with(AnyBackend::detect(), point)
    }

    /// [`ladder`](Self::ladder) on back end `b`.
    #[must_use]
    pub fn ladder_with<B: Backend>(&self, b: B, point: Point) -> Ladders {
        read(
            Sealed::erased(b),
            self,
            &[point.into(), self.board.occupied()],
            self.board.color_or_black(point),
            None,
        )
    }

    /// Reads every [`ladder`](Self::ladder). The stones are of both colours; the moves are those
    /// of the player to move.
    #[must_use]
    pub fn ladders(&self) -> Ladders {
        self.ladders_with(AnyBackend::detect())
    }

    /// [`ladders`](Self::ladders) on back end `b`.
    #[must_use]
    pub fn ladders_with<B: Backend>(&self, b: B) -> Ladders {
        whole_board(Sealed::erased(b), self)
    }
}

fn whole_board(b: AnyBackend, position: &Position) -> Ladders {
    let [one, two, ..] = *position.board.liberty_classes_with(b).sets();
    read(b, position, &[one | two, one], position.to_move.opponent(), None)
}

/// What reading one chain found, before any ko ban is applied.
#[derive(Clone, Copy, Debug)]
struct Reading {
    color: Color,
    chain: PointSet,
    /// Whether it is in atari and caught.
    is_lost: bool,
    /// The first moves that catch it, if it has two liberties.
    working: PointSet,
}

impl Ladders {
    #[inline(always)]
    fn add(&mut self, reading: &Reading, position: &Position, hunted: Color) {
        let working = reading.working - position.banned(!reading.color);
        if reading.is_lost || !working.is_empty() {
            self.stones |= reading.chain;
        }
        if reading.color == hunted {
            self.moves |= working;
        }
    }
}

/// Takes a reading, and the points that it depends on.
type Keeper<'a> = Option<&'a mut dyn FnMut(&Reading, &PointSet)>;

/// Reads the chains that hold a target, and collects the moves against those of colour `hunted`.
/// `weak` holds at least the stones in atari.
fn read(
    b: AnyBackend,
    position: &Position,
    [targets, weak]: &[PointSet; 2],
    hunted: Color,
    keeper: Keeper<'_>,
) -> Ladders {
    on_grid!(
        b: AnyBackend, position.size().is_full_width(),
        |g, position: &Position, targets: &PointSet, weak: &PointSet, hunted: Color, keeper: Keeper<'_>| -> Ladders {
            let (mut search, mut keeper) = (Search::new(g, position.size()), keeper);
            let mut found = Ladders::default();
            for color in Color::ALL {
                let sets @ [defender, ..] = position.board.load(g, color);
                let needs_every_move = color == hunted || keeper.is_some() || position.ko.is_some();
                let mut rest = g.load(targets) & defender;
                while !rest.is_empty() {
                    let chain = rest.one_point().patch(defender);
                    rest = rest - chain.points;
                    search.seen = chain.beside;
                    let root = Node::root(sets, chain, g.load(weak));
                    let (is_lost, working) = read_chain(&mut search, &root, needs_every_move);
                    let reading = Reading { color, chain: chain.points.store(), is_lost, working: working.store() };
                    found.add(&reading, position, hunted);
                    if let Some(keep) = &mut keeper {
                        keep(&reading, &footprint(search.seen, sets).store());
                    }
                }
            }
            found
        }
    )
}

/// A search plays only on points that it has `seen`, and looks no further than the chains on or
/// beside them, and those chains' liberties.
#[inline(always)]
fn footprint<G: Grid>(seen: Bits<G>, [own, enemy, empty]: [Bits<G>; 3]) -> Bits<G> {
    let board = own | enemy | empty;
    let near = (seen | (seen & board).beside()) & board;
    let chains = Bits::flood_both([near, near], [own, enemy]);
    let looked_at = near | chains[0] | chains[1];
    looked_at | looked_at.beside()
}

/// Whether the chain is in atari and caught, and the first moves found to catch it.
#[inline(always)]
fn read_chain<G: Grid>(
    search: &mut Search<G>,
    root: &Node<G>,
    needs_every_move: bool,
) -> (bool, Bits<G>) {
    let mut working = search.seen.grid.nothing();
    match root.liberties().count() {
        1 => return (search.catches(root), working),
        2 => {}
        _ => return (false, working),
    }
    let mut attacks = root.attacks();
    while !attacks.is_empty() && (needs_every_move || working.is_empty()) {
        let stone = attacks.one_point();
        attacks = attacks - stone;
        if let Some(after) = root.attacked(stone, true)
            && search.catches(&after)
        {
            working = working | stone;
        }
    }
    (false, working)
}
