//! Monte Carlo tree search with RAVE: a move also learns from the games in which it came later.

use fastrand::Rng;
use rowbits::Color;
use rowbits::go::{Game, Move, Point, PointSet, TrackedBoard};

use crate::policy::{Policy, rescues};

/// A node gets children at this many visits.
const EXPANSION: u32 = 3;
/// About the number of visits at which a move's own games count as much as its RAVE games.
const RAVE_HORIZON: f32 = 3000.0;

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: f32,
    games: f32,
}

impl Tally {
    fn add(&mut self, is_win: bool, games: f32) {
        self.wins += f32::from(is_win) * games;
        self.games += games;
    }
}

/// Its tallies are for the player who made `mv`.
struct Node {
    mv: Move,
    visits: u32,
    own: Tally,
    rave: Tally,
    children: Vec<Node>,
}

impl Node {
    fn new(mv: Move, prior: Tally) -> Self {
        Self { mv, visits: 0, own: prior, rave: Tally::default(), children: Vec::new() }
    }

    fn urgency(&self) -> f32 {
        let (own, rave) = (self.own, self.rave);
        let rave_share = 1.0 / (rave.games + own.games + own.games * rave.games / RAVE_HORIZON);
        (1.0 - rave_share * rave.games) * own.wins / own.games + rave_share * rave.wins
    }
}

struct Search<'a> {
    policy: &'a Policy,
    random: &'a mut Rng,
    board: TrackedBoard,
    /// The points that each colour played first, below the node being updated.
    first_plays: [PointSet; 2],
    komi: f64,
}

/// The most visited of the game's legal moves after this many playouts.
pub fn best_move(
    game: &Game,
    komi: f64,
    playouts: usize,
    policy: &Policy,
    random: &mut Rng,
) -> Move {
    let mut start = TrackedBoard::new(game.position());
    let last_play = game.moves().last().and_then(|(_, mv)| mv.point());
    start.set_last_play(last_play).expect("it was played on this board");
    let board = start.clone();
    let mut search = Search { policy, random, board, first_plays: Default::default(), komi };
    let mut root = Node::new(Move::Pass, Tally::default());
    root.children = search.children(game.legal_moves());
    for _ in 0..playouts {
        search.board.clone_from(&start);
        search.visit(&mut root);
    }
    root.children.iter().max_by_key(|child| child.visits).map_or(Move::Pass, |child| child.mv)
}

impl Search<'_> {
    /// Walks down to a leaf, plays it out, and returns the winner.
    fn visit(&mut self, node: &mut Node) -> Color {
        let color = self.board.to_move();
        node.visits += 1;
        if node.visits == EXPANSION && node.children.is_empty() && !self.board.position().is_over()
        {
            node.children = self.children(self.board.position().legal_moves());
        }
        let urgencies = node.children.iter_mut().map(|child| (child.urgency(), child));
        let Some((_, best)) = urgencies.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return self.play_out();
        };
        self.board.play(best.mv).expect("children are legal");
        let winner = self.visit(best);
        best.own.add(winner == color, 1.0);
        if let Move::Play(point) = best.mv {
            self.first_plays[color as usize].insert(point);
            self.first_plays[!color as usize].remove(point);
        }
        for child in &mut node.children {
            let came_first =
                child.mv.point().is_some_and(|at| self.first_plays[color as usize].contains(at));
            child.rave.add(winner == color, came_first.into());
        }
        winner
    }

    fn play_out(&mut self) -> Color {
        self.first_plays = Default::default();
        // Passes in the tree do not end it: the dead stones must still be taken.
        let mut passes = 0;
        for _ in 0..3 * self.board.size().area() {
            let (color, mv) =
                (self.board.to_move(), self.policy.choose(&mut self.board, self.random));
            self.board.play(mv).expect("the policy plays legal moves");
            passes = if mv == Move::Pass { passes + 1 } else { 0 };
            match mv {
                Move::Pass if passes == 2 => break,
                Move::Play(point) if !self.first_plays[!color as usize].contains(point) => {
                    self.first_plays[color as usize].insert(point);
                }
                _ => {}
            }
        }
        if f64::from(self.board.position().board().area()) > self.komi {
            Color::Black
        } else {
            Color::White
        }
    }

    /// Each move starts with imagined games, won or lost by what the whole-board kernels say of it.
    fn children(&mut self, legal: PointSet) -> Vec<Node> {
        let (board, position) = (&self.board, self.board.position());
        let (color, size, stones) = (position.to_move(), position.size(), position.board());
        let (captures, ladders) = (position.moves_by_captures(color), position.ladders());
        let self_ataris = position.moves_by_liberties(color).sets()[0];
        let savable = (stones.in_atari() & stones.stones(color)) - ladders.stones();
        let escapes: PointSet =
            savable.iter().filter_map(|at| board.chain(at)).flat_map(rescues).collect();
        let hopeless = (stones.in_atari() & stones.stones(color) & ladders.stones()).dilated(size);
        // Distance from the last move, where a step crosses a whole chain.
        let step = |points: PointSet| {
            let next = points.dilated(size);
            next | stones.stones(color).flood(&next) | stones.stones(!color).flood(&next)
        };
        let last = board.last_play().and_then(|at| board.chain(at));
        let one = step(last.map_or(PointSet::EMPTY, |chain| chain.stones()));
        let (two, three) = (step(one), step(step(one)));
        let settled = stones.occupied().dilated(size).dilated(size).dilated(size);

        let node = |point: Point| {
            let line = point
                .x()
                .min(point.y())
                .min(size.width() - 1 - point.x())
                .min(size.height() - 1 - point.y());
            let taken = captures.get(point).unwrap_or(0);
            let mut prior = Tally { wins: 5.0, games: 10.0 };
            for (applies, is_good, games) in [
                (taken > 0, true, 15.0),
                (taken > 1, true, 15.0),
                (escapes.contains(point), true, 20.0),
                (ladders.moves().contains(point), true, 10.0),
                (
                    board.pattern(point).is_some_and(|pattern| self.policy.is_shape(pattern)),
                    true,
                    10.0,
                ),
                (two.contains(point), true, 12.0),
                (three.contains(point), true, 8.0),
                (taken == 0 && (self_ataris | hopeless).contains(point), false, 20.0),
                (!settled.contains(point), line >= 2, 10.0),
            ] {
                prior.add(is_good, f32::from(applies) * games);
            }
            Node::new(point.into(), prior)
        };
        let mut children: Vec<Node> = (legal - stones.eyes(color)).iter().map(node).collect();
        children.push(Node::new(Move::Pass, Tally { wins: 1.0, games: 10.0 }));
        self.random.shuffle(&mut children);
        children
    }
}
