//! Depth-first ladder search in a few kilobytes of stack, however deep it goes.

use super::node::{Node, Outcome};
use crate::go::Size;
use crate::go::coords::bit_layout::MAX_AREA;
use crate::go::kernel::{Bits, Grid};
use crate::simd::Simd;

const MOVE_LIMIT: usize = 25_000;
const MAX_DEPTH: usize = MAX_AREA * 3 / 2;
/// How many of the latest choice points keep their boards. Older ones are replayed from the root.
const SNAPSHOTS: usize = 8;

/// A node at some depth, with the moves not yet tried there. The defender moves at even depths.
#[derive(Clone, Copy)]
struct Turn<G: Grid> {
    node: Node<G>,
    moves: Bits<G>,
    depth: usize,
}

enum Step<G: Grid> {
    Deeper(Turn<G>),
    Ended { caught: bool },
}

impl<G: Grid> Turn<G> {
    #[inline(always)]
    fn defenders(mut node: Node<G>, depth: usize) -> Self {
        let moves = node.defences();
        Self { node, moves, depth }
    }

    #[inline(always)]
    fn is_attackers(&self) -> bool {
        self.depth % 2 == 1
    }

    /// The most promising move left. Few turns have a choice.
    #[inline(always)]
    fn take_move(&mut self) -> Bits<G> {
        let stone = self.node.most_promising(self.moves, self.is_attackers());
        self.moves = self.moves - stone;
        stone
    }

    #[inline(always)]
    fn play(&self, stone: Bits<G>, seen: &mut Bits<G>) -> Step<G> {
        let depth = self.depth + 1;
        if self.is_attackers() {
            match self.node.attacked(stone, false) {
                Some(node) => Step::Deeper(Self::defenders(node, depth)),
                None => Step::Ended { caught: false },
            }
        } else {
            // The attacker's moves are liberties, which have been seen already.
            *seen = *seen | self.moves | stone;
            match self.node.defended(stone, seen) {
                Outcome::Continues(node, moves) if !moves.is_empty() => {
                    Step::Deeper(Self { node, moves, depth })
                }
                Outcome::Caught => Step::Ended { caught: true },
                _ => Step::Ended { caught: false },
            }
        }
    }
}

pub(super) struct Search<G: Grid> {
    grid: G,
    depth_limit: usize,
    /// Every move considered so far, and every point beside the hunted chain as it grew.
    pub(super) seen: Bits<G>,
    /// By depth: how many moves the current line has tried there.
    tried: [u16; MAX_DEPTH + 1],
    /// The depths of the current line that have moves left.
    choices: [u16; MAX_DEPTH + 1],
    snapshots: [Option<Turn<G>>; SNAPSHOTS],
}

impl<G: Grid> Search<G> {
    #[inline(always)]
    pub(super) fn new(grid: G, size: Size) -> Self {
        let (depth_limit, zeros) = (size.area() * 3 / 2, [0; MAX_DEPTH + 1]);
        Self {
            grid,
            depth_limit,
            seen: grid.nothing(),
            tried: zeros,
            choices: zeros,
            snapshots: [None; SNAPSHOTS],
        }
    }

    /// Whether a chain in atari is caught although its owner moves first.
    #[inline(always)]
    pub(super) fn catches(&mut self, root: &Node<G>) -> bool {
        self.grid.simd().enter_apart(
            #[inline(always)]
            move || self.run(root),
        )
    }

    #[inline(always)]
    fn run(&mut self, root: &Node<G>) -> bool {
        let start = Turn::defenders(*root, 0);
        let (mut turn, mut open_choices, mut moves_left) = (start, 0, MOVE_LIMIT);
        // The depth that the current line is being played again to, to rebuild a lost snapshot.
        let mut resume_at = None;
        self.tried[0] = 0;
        loop {
            let is_new = resume_at.is_none_or(|depth| turn.depth == depth);
            self.tried[turn.depth] += u16::from(is_new);
            let mut to_take = if resume_at.is_some() { self.tried[turn.depth] } else { 1 };
            let stone = loop {
                let stone = turn.take_move();
                to_take -= 1;
                if to_take == 0 {
                    break stone;
                }
            };
            if is_new {
                if moves_left == 0 {
                    return false;
                }
                (moves_left, resume_at) = (moves_left - 1, None);
                if !turn.moves.is_empty() {
                    self.choices[open_choices] = turn.depth as u16;
                    self.snapshots[open_choices % SNAPSHOTS] = Some(turn);
                    open_choices += 1;
                }
            }
            let caught = match turn.play(stone, &mut self.seen) {
                Step::Deeper(next) if next.depth < self.depth_limit => {
                    turn = next;
                    if resume_at.is_none() {
                        self.tried[turn.depth] = 0;
                    }
                    continue;
                }
                Step::Deeper(_) => false,
                Step::Ended { caught } => caught,
            };
            // The side that lost this line goes back to its latest untried move. The winner's later
            // choices are dropped, since it needs no better move than one that wins.
            let is_losers = |&depth: &u16| (depth % 2 == 0) == caught;
            let Some(latest) = self.choices[..open_choices].iter().rposition(is_losers) else {
                return caught;
            };
            open_choices = latest;
            let depth = usize::from(self.choices[latest]);
            match &self.snapshots[latest % SNAPSHOTS] {
                Some(snapshot) if snapshot.depth == depth => turn = *snapshot,
                _ => (turn, resume_at) = (start, Some(depth)),
            }
        }
    }
}
