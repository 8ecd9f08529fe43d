//! Estimating which stones are dead at the end of a game.
//!
//! A chain is dead if its opponent usually ends up owning its points. Light playouts misjudge that:
//! they ignore ataris, break every seki, and let a big eye become two. The policy here does not.

use super::move_limit;
use crate::common::random::SplitMix;
use crate::go::{Move, Point, PointSet, Position, TrackedBoard};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// Where some chain's fate stays unclear, playouts stop after this many moves in all.
const MOVES: usize = 60_000;
const MOST_GAMES: i32 = 750;
/// The moves after which a double ko or a triple ko repeats.
const CYCLE: usize = 6;

impl Position {
    /// Estimates the dead chains at the end of a game, for [`without_dead`](Self::without_dead).
    /// Stones in seki count as alive.
    ///
    /// What is [pass-alive](Self::pass_alive) is certain, and playouts vote on the rest until each
    /// chain's fate is clear, with each player starting half. A seed gives the same estimate on every
    /// back end, but another release may improve it.
    ///
    /// ```
    /// use rowbits::go::Position;
    ///
    /// let position: Position = "
    ///     . . X O . .
    ///     O . X O . .
    ///     . . X O . .
    ///     X X X O O O
    ///     . . X O . ."
    ///     .parse()?;
    /// let dead = position.dead_stones(1);
    /// assert_eq!(dead, position.size().parse_point("A4")?.into());
    /// assert_eq!(position.without_dead(&dead)?.board().area(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Method
    ///
    /// In each playout, each doubtful stone gets a vote: dead if the opponent ends up with its point,
    /// and otherwise alive. A chain is clear once the margin of votes, averaged over its stones, exceeds
    /// three times the square root of the games played. That takes ten games at least. If some chain
    /// stays unclear, as in an unfinished game, voting stops after 750 games or about 60,000 moves.
    ///
    /// The playouts answer ataris, by taking a ko if need be, and take the vital point of a big eye. To
    /// keep a seki, they give up several stones only inside a group's last eye space, and they do not
    /// fill an eye-like point if that joins nothing or leaves two liberties. In a playout that never
    /// ends, as with a double ko, the stones that keep coming back count as alive.
    #[must_use]
    pub fn dead_stones(&self, seed: u64) -> PointSet {
        self.dead_stones_with(AnyBackend::detect(), seed)
    }

    /// [`dead_stones`](Self::dead_stones) on back end `b`.
    #[must_use]
    pub fn dead_stones_with<B: Backend>(&self, b: B, seed: u64) -> PointSet {
        estimate(Sealed::erased(b), self, seed)
    }
}

fn estimate(b: AnyBackend, position: &Position, seed: u64) -> PointSet {
    let start = Position { ko: None, passes: 0, suicide: false, ..*position };
    let certain = start.pass_alive_with(b);
    let settled = certain.owned(Color::Black) | certain.owned(Color::White);
    let doubtful = position.board.stones.map(|stones| stones - settled);
    let votes = vote(b, &start, &doubtful, seed);
    let mut dead = PointSet::EMPTY;
    for color in Color::ALL {
        dead |= position.board.stones(color) & certain.territory(!color);
        for chain in doubtful[color as usize].components_with(b) {
            if votes.against(&chain) > 0 {
                dead |= chain;
            }
        }
    }
    dead
}

struct Votes {
    /// By a stone's bit number: the playouts in which the opponent got its point, minus the others.
    margins: [i32; 512],
    games: i32,
}

impl Votes {
    fn against(&self, chain: &PointSet) -> i32 {
        chain.iter().map(|stone| self.margins[stone.bit()]).sum()
    }

    /// Whether chance is unlikely to explain the chain's margin. Tossed coins would give one with a
    /// standard deviation of the root of the games, and this asks for three times that.
    fn is_clear(&self, chain: &PointSet) -> bool {
        i64::from(self.against(chain)).pow(2)
            > 9 * i64::from(self.games) * (chain.len() as i64).pow(2)
    }
}

/// Plays pairs of games, one started by each player, until the fate of each `doubtful` chain is clear.
fn vote(b: AnyBackend, start: &Position, doubtful: &[PointSet; 2], seed: u64) -> Votes {
    let (mut votes, mut moves) = (Votes { margins: [0; 512], games: 0 }, 0);
    let start = TrackedBoard::new(start);
    let mut board = start.clone();
    let chains = || doubtful.iter().flat_map(|stones| stones.components_with(b));
    while votes.games < MOST_GAMES && moves < MOVES && !chains().all(|chain| votes.is_clear(&chain))
    {
        for starter in Color::ALL {
            board.clone_from(&start);
            board.set_to_move(starter);
            let (played, in_cycle) =
                play_out(b, &mut board, SplitMix::for_game(seed, votes.games as u64));
            let end = board.position().board();
            let reach = end.reach_with(b);
            for color in Color::ALL {
                let lost =
                    (end.stones(!color) | reach.territory(!color)) - in_cycle[color as usize];
                for stone in doubtful[color as usize] {
                    votes.margins[stone.bit()] += if lost.contains(stone) { 1 } else { -1 };
                }
            }
            (votes.games, moves) = (votes.games + 1, moves + played);
        }
    }
    votes
}

/// Returns the number of moves. In a cycle, such as a double ko, a stone comes back as often as it
/// is taken. So it also returns the points that each colour held there.
fn play_out(
    b: AnyBackend,
    board: &mut TrackedBoard,
    mut random: SplitMix,
) -> (usize, [PointSet; 2]) {
    let (mut moves, mut cycles, limit) = (0, Cycles::default(), move_limit(board.size()));
    while !board.position().is_over() && moves < limit {
        let is_open = |point: &Point| !cycles.frozen.contains(*point);
        let answer = board.last_play().and_then(|last| {
            let urgent = escape(b, board, last).or_else(|| vital_point(b, board, last));
            urgent.or_else(|| contact_reply(b, board, &mut random)).filter(is_open)
        });
        let point = answer.or_else(|| {
            board.pick_empty_where(random.next(), |board, point| {
                is_open(&point) && (is_plain_move(b, board, point) || is_sacrifice(b, board, point))
            })
        });
        let played = board.play_with(b, point.map_or(Move::Pass, Move::Play));
        debug_assert!(played.is_ok());
        moves += 1;
        if let Some(kos) = point.zip(board.position().ko()) {
            cycles.note_ko(board, kos);
        }
        // A cycle without a ko shows only by reaching the limit.
        if moves + CYCLE > limit {
            for (held, stones) in cycles.held.iter_mut().zip(board.position().board.stones) {
                *held |= stones;
            }
        }
    }
    (moves, cycles.held)
}

/// Finds kos that go round for ever, and freezes them, so that the rest of the board gets played out.
#[derive(Default)]
struct Cycles {
    /// The latest ko captures, newest first: the position's key, the capturing stone and the taken one.
    captures: [Option<(u64, (Point, Point))>; CYCLE],
    /// Where nobody plays any more.
    frozen: PointSet,
    held: [PointSet; 2],
}

impl Cycles {
    fn note_ko(&mut self, board: &TrackedBoard, ko: (Point, Point)) {
        let key = board.position().key();
        if let Some(age) = self.captures.iter().flatten().position(|&(earlier, _)| earlier == key) {
            for &(_, (stone, taken)) in self.captures[..=age].iter().flatten() {
                let kos = PointSet::from(stone).with(taken);
                self.frozen |= kos;
                self.held.iter_mut().for_each(|held| *held |= kos);
                // A chain that needed the ko to leave atari must not be captured for want of it.
                for chain in board.chains_beside(stone).filter(|chain| chain.liberty_count() <= 2) {
                    self.frozen |= chain.liberties();
                }
            }
        }
        self.captures.rotate_right(1);
        self.captures[0] = Some((key, ko));
    }
}

/// Legal, in no own eye, no self-atari, and no needless connection.
fn is_plain_move(b: AnyBackend, board: &TrackedBoard, point: Point) -> bool {
    let color = board.to_move();
    board.is_legal(color, point)
        && !board.is_eye(color, point)
        && !board.is_self_atari_with(b, color, point)
        && !is_needless_connection(b, board, point)
}

/// Whether the move fills a point among own stones, of which none is in atari, and joins nothing or
/// leaves just two liberties. Such a point looks like a false eye, but a group in seki lives by it.
fn is_needless_connection(b: AnyBackend, board: &TrackedBoard, point: Point) -> bool {
    let color = board.to_move();
    let is_safe_friend = |at| board.get(at) == Some(color) && board.liberty_count(at) > 1;
    if !point.neighbors(board.size()).all(is_safe_friend) {
        return false;
    }
    let mut chains = board.chains_beside(point).map(|chain| chain.id());
    let first = chains.next();
    chains.all(|id| Some(id) == first)
        || board.liberties_after_with(b, color, point).is_ok_and(|count| count <= 2)
}

/// Whether the move is a self-atari that is worth playing: it captures, it throws in one stone, or
/// the opponent is left with only one eye by capturing it.
fn is_sacrifice(b: AnyBackend, board: &TrackedBoard, point: Point) -> bool {
    let color = board.to_move();
    if !board.is_legal(color, point)
        || board.is_eye(color, point)
        || !board.is_self_atari_with(b, color, point)
    {
        return false;
    }
    let friends = board.chains_beside(point).filter(|chain| chain.color() == color);
    let shape = friends.fold(PointSet::from(point), |shape, chain| shape | chain.stones());
    board.capture_count(color, point) > 0
        || shape.len() == 1
        || center(b, board, shape).is_some() && is_only_eye_space(b, board, shape)
}

/// Whether the enemy chains around `shape` have no liberty away from it. Otherwise they would live
/// by capturing it, and giving it up would only lose a seki.
fn is_only_eye_space(b: AnyBackend, board: &TrackedBoard, shape: PointSet) -> bool {
    let space = shape.dilated_with(b, board.size());
    let enemies = space & board.position().board().stones(!board.to_move());
    enemies.iter().filter_map(|at| board.chain(at)).all(|chain| chain.liberties().is_subset(&space))
}

/// Saves a chain that the last move put in atari, by a capture if it can. A capturing stone that
/// does not join the chain may be left in atari itself: in a double ko, that is the only defence.
fn escape(b: AnyBackend, board: &TrackedBoard, last: Point) -> Option<Point> {
    let color = board.to_move();
    board.chains_beside(last).filter(|chain| chain.color() == color).find_map(|chain| {
        let liberty = chain.last_liberty()?;
        let captures = chain.adjacent_enemies().filter_map(|enemy| enemy.last_liberty());
        let is_safe = |&point: &Point| {
            let after = board.liberties_after_with(b, color, point);
            after.is_ok_and(|count| count > 1 || point != liberty)
        };
        captures.chain([liberty]).find(is_safe)
    })
}

/// If the last move has enclosed a small eye space, the point at which to reduce it to one eye.
fn vital_point(b: AnyBackend, board: &TrackedBoard, last: Point) -> Option<Point> {
    let (color, size) = (board.to_move(), board.size());
    let own = board.position().board().stones(color);
    let enclosed = *board.empty() - own.dilated_with(b, size);
    last.neighbors(size).filter(|&point| enclosed.contains(point)).find_map(|point| {
        let space = board.empty().flood_with(b, &point.into());
        let is_big_eye = space.len() >= 3 && space.is_subset(&enclosed);
        is_big_eye.then(|| center(b, board, space))?.filter(|&point| board.is_legal(color, point))
    })
}

/// The vital point of an eye space that a stone there reduces to one eye. It is next to every other
/// point of the shape, as in the straight and bent three, the pyramid four and the crossed five. Or
/// it is next to all but one, which completes a 2x2 square with it, as in the square four, the
/// bulky five and the flowered six.
fn center(b: AnyBackend, board: &TrackedBoard, shape: PointSet) -> Option<Point> {
    if shape.len() > 6 {
        return None;
    }
    shape.iter().find(|&point| {
        let cross = PointSet::from(point).dilated_with(b, board.size()) & shape;
        let rest = shape - cross;
        rest.is_empty()
            || rest.len() == 1 && (rest.neighbors_with(b, board.size()) & cross).len() == 2
    })
}

/// Three times in four, a move near the last one where the two colours touch.
fn contact_reply(b: AnyBackend, board: &TrackedBoard, random: &mut SplitMix) -> Option<Point> {
    if random.next().is_multiple_of(4) {
        return None;
    }
    let touching = |color| board.position().board().stones(color).dilated_with(b, board.size());
    let mut near = board.changed_patterns_with(b) & touching(Color::Black) & touching(Color::White);
    loop {
        let point = near.pick(random.next())?;
        if is_plain_move(b, board, point) {
            return Some(point);
        }
        near.remove(point);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A playout that spent its moves on the kos would leave every other stone looking alive.
    #[test]
    fn the_board_around_a_double_ko_is_played_out() {
        let position: Position = "
            . . . . . . . . . . . . . . .
            . . X . . . . . . X X . . . .
            . . . . . . . . . . . . . . .
            O O O O O O O O O O O O O O O
            O O O O O O O O X X O X X O O
            O O O O O O O X X X X X X O O
            O O O O O O O X X X O X X O O
            O O O O O X X X O O O O X X O
            O X X X O X . X O O O O O X X
            O O X X X X X . X O . O . O X"
            .parse()
            .unwrap();
        for game in (0..40).step_by(2) {
            let mut board = TrackedBoard::new(&position);
            play_out(AnyBackend::detect(), &mut board, SplitMix::for_game(1, game));
            assert!(board.position().is_over(), "game {game}");
        }
    }
}
