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

mod node;
mod search;

use crate::go::kernel::{Bits, Grid, on_grid_or_call};
use crate::go::{Point, PointSet, Position};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};
use node::Node;
use search::Search;

/// The chains that ladders catch, and the moves that start them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ladders {
    stones: PointSet,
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
    read(b, position, &[one | two, one], position.to_move.opponent())
}

/// Reads the chains that hold a target, and collects the moves against those of colour `hunted`.
/// `weak` holds at least the stones in atari.
fn read(
    b: AnyBackend,
    position: &Position,
    [targets, weak]: &[PointSet; 2],
    hunted: Color,
) -> Ladders {
    on_grid_or_call!(
        b: AnyBackend, position.size().is_full_width(),
        |g, position: &Position, targets: &PointSet, weak: &PointSet, hunted: Color| -> Ladders {
            let mut search = Search::new(g, position.size());
            let (mut stones, mut moves) = (g.nothing(), g.nothing());
            for color in Color::ALL {
                let [defender, attacker, empty] = position.board.load(g, color);
                let banned = g.load(&position.banned(color.opponent()));
                let mut rest = g.load(targets) & defender;
                while !rest.is_empty() {
                    let chain = rest.one_point().patch(defender);
                    rest = rest - chain.points;
                    let root = Node::root([defender, attacker, empty], chain, g.load(weak));
                    let (caught, working) = read_chain(&mut search, &root, banned, color == hunted);
                    if caught {
                        stones = stones | chain.points;
                    }
                    if color == hunted {
                        moves = moves | working;
                    }
                }
            }
            Ladders { stones: stones.store(), moves: moves.store() }
        }
    )
}

/// Whether the chain is caught, and the first moves found to catch it.
#[inline(always)]
fn read_chain<G: Grid>(
    search: &mut Search<G>,
    root: &Node<G>,
    banned: Bits<G>,
    find_every_move: bool,
) -> (bool, Bits<G>) {
    let mut working = banned.grid.nothing();
    match root.liberties().count() {
        1 => return (search.catches(root), working),
        2 => {}
        _ => return (false, working),
    }
    let mut attacks = root.attacks() - banned;
    while !attacks.is_empty() && (find_every_move || working.is_empty()) {
        let stone = attacks.one_point();
        attacks = attacks - stone;
        if let Some(after) = root.attacked(stone, true)
            && search.catches(&after)
        {
            working = working | stone;
        }
    }
    (!working.is_empty(), working)
}
