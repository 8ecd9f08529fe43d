//! Driving `go_game_board`, the Rust port of libego, by its fastest public calls.

use go_game_board::fast_random::FastRandom;
use go_game_board::{Board, Gammas, Hash3x3, Player, Sampler, Vertex};
use rowbits::Color;
use rowbits::go::{Game, Move, Point, Position, Size};

pub const PEER: &str = "go_game_board";

pub type Turn = (Player, Vertex);

pub fn vertex(point: Point) -> Vertex {
    Vertex::from_coords(point.y() as isize, point.x() as isize)
}

pub fn turn(color: Color, mv: Move) -> Turn {
    let player = if color == Color::Black { Player::Black } else { Player::White };
    (player, mv.point().map_or(Vertex::pass(), vertex))
}

/// The board at a game's start.
pub fn start(game: &Game) -> Board {
    let position = &game.positions()[0];
    let mut board = Board::with_size(position.size().width(), position.size().height());
    for color in Color::ALL {
        for point in position.board().stones(color) {
            let (player, vertex) = turn(color, point.into());
            board.play_legal(player, vertex);
        }
    }
    board.play_legal(turn(position.to_move().opponent(), Move::Pass).0, Vertex::pass());
    board
}

/// The board at a game's end.
pub fn end(game: &Game) -> Board {
    let mut board = start(game);
    for &(color, mv) in game.moves() {
        let (player, vertex) = turn(color, mv);
        board.play_legal(player, vertex);
    }
    board
}

/// A game as each side takes it. Copying the starting board is part of both sides' work.
pub struct Script {
    pub start: Position,
    pub moves: Vec<(Color, Move)>,
    pub peer_start: Board,
    pub peer_moves: Vec<Turn>,
}

pub fn script(game: &Game) -> Script {
    let moves = game.moves().to_vec();
    let peer_moves = moves.iter().map(|&(color, mv)| turn(color, mv)).collect();
    Script { start: game.positions()[0], moves, peer_start: start(game), peer_moves }
}

/// The baseline of jobs that no crate offers: one operation is 100 moves of real games.
pub fn yardstick(games: &[Game]) -> impl FnMut() -> usize + use<> {
    let (scripts, mut peer): (Vec<Script>, _) = (games.iter().map(script).collect(), Board::new());
    move || replay(&mut peer, &scripts) / 100
}

/// Plays every game, and returns the number of moves.
#[inline]
pub fn replay(peer: &mut Board, scripts: &[Script]) -> usize {
    let play = |script: &Script| {
        peer.load(&script.peer_start);
        for &(player, vertex) in &script.peer_moves {
            peer.play_legal(player, vertex);
            std::hint::black_box((peer.positional_hash(), peer.ko_vertex()));
        }
        script.peer_moves.len()
    };
    scripts.iter().map(play).sum()
}

/// The peer's own answers for each of its 3x3 pattern codes, looked up instead of recomputed. Bits
/// 0 and 1 are legality by player; bits 2 and 3 also rule out own eyes.
pub struct Patterns(Box<[u8; 1 << 20]>);

impl Patterns {
    pub fn new() -> Self {
        let flags = |pattern: Hash3x3| {
            let of = |player| {
                let is_legal = pattern.is_legal(player);
                (u8::from(is_legal) | u8::from(is_legal && !pattern.is_eyelike(player)) << 2)
                    << usize::from(player)
            };
            of(Player::Black) | of(Player::White)
        };
        let table: Box<[u8]> = (0..1 << 20).map(Hash3x3::from).map(flags).collect();
        Self(table.try_into().expect("one entry a code"))
    }

    #[inline]
    fn flags(&self, board: &Board, player: Player, vertex: Vertex) -> u8 {
        self.0[usize::from(board.hash3x3_at(vertex)) % (1 << 20)] >> usize::from(player)
    }

    #[inline]
    fn is_playable(&self, board: &Board, player: Player, vertex: Vertex) -> bool {
        vertex != board.ko_vertex() && self.flags(board, player, vertex) & 4 != 0
    }

    /// [`legal_mask`] from the table.
    #[inline]
    pub fn legal_mask(&self, board: &Board) -> [bool; 512] {
        mask(board, |player, vertex| self.flags(board, player, vertex) & 1 != 0)
    }
}

/// The whole legal mask, by vertex number, from the faster of the peer's two legality calls.
#[inline]
pub fn legal_mask(board: &Board) -> [bool; 512] {
    mask(board, |player, vertex| board.is_legal(player, vertex))
}

#[inline]
fn mask(board: &Board, is_legal: impl Fn(Player, Vertex) -> bool) -> [bool; 512] {
    let (player, mut mask) = (board.act_player(), [false; 512]);
    for index in 0..board.empty_vertex_count() {
        let vertex = board.empty_vertex(index);
        mask[usize::from(vertex) % 512] = is_legal(player, vertex);
    }
    mask[usize::from(board.ko_vertex()) % 512] = false;
    mask
}

/// Plays one light playout, and returns its number of moves.
pub fn playout(
    board: &mut Board,
    patterns: &Patterns,
    area: usize,
    random: &mut fastrand::Rng,
) -> usize {
    let mut untried = [Vertex::none(); 361];
    let (mut moves, mut passes) = (0, 0);
    while passes < 2 && moves < 3 * area {
        let player = board.act_player();
        let vertex = choose(board, patterns, player, random, &mut untried);
        passes = if vertex == Vertex::pass() { passes + 1 } else { 0 };
        board.play_legal(player, vertex);
        moves += 1;
    }
    std::hint::black_box(board.playout_score());
    moves
}

/// A uniform choice. The first two draws nearly always serve; only after them is the list copied, to draw
/// without replacement.
#[inline]
fn choose(
    board: &Board,
    patterns: &Patterns,
    player: Player,
    random: &mut fastrand::Rng,
    untried: &mut [Vertex; 361],
) -> Vertex {
    let mut below = |count: usize| ((u64::from(random.u32(..)) * count as u64) >> 32) as usize;
    let count = board.empty_vertex_count();
    for _ in 0..2 {
        let vertex = board.empty_vertex(below(count));
        if patterns.is_playable(board, player, vertex) {
            return vertex;
        }
    }
    for (index, slot) in untried[..count].iter_mut().enumerate() {
        *slot = board.empty_vertex(index);
    }
    for last in (0..count).rev() {
        let index = below(last + 1);
        let vertex = std::mem::replace(&mut untried[index], Vertex::none());
        if patterns.is_playable(board, player, vertex) {
            return vertex;
        }
        untried[index] = untried[last];
    }
    Vertex::pass()
}

/// The peer's own sampler, whose defaults are the job's weights.
pub struct Weighted {
    start: Board,
    board: Board,
    gammas: Gammas,
    sampler: Sampler,
    random: FastRandom,
    limit: usize,
}

impl Weighted {
    pub fn new(size: Size) -> Self {
        let (start, gammas) = (Board::with_size(size.width(), size.height()), Gammas::new());
        let (sampler, random) = (Sampler::new(&start, &gammas), FastRandom::new(123));
        Self { start, board: Board::new(), gammas, sampler, random, limit: 3 * size.area() }
    }

    /// Plays one game, and returns its number of moves.
    pub fn playout(&mut self) -> usize {
        self.board.load(&self.start);
        self.sampler.new_playout(&self.board, &self.gammas);
        let mut moves = 0;
        while !self.board.both_player_pass() && moves < self.limit {
            let vertex = self.sampler.sample_move(&self.board, &mut self.random);
            self.board.play_legal(self.board.act_player(), vertex);
            self.sampler.move_played(&self.board, &self.gammas);
            moves += 1;
        }
        std::hint::black_box(self.board.playout_score());
        moves
    }
}
