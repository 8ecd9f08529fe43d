//! What a network should learn, for a whole game and for one of its moves.

use rowbits::{Color, Symmetry};

/// What the samples of one game share, all from Black's side. `Set` is the game's set of points.
#[derive(Clone)]
pub struct Facts<Move, Set> {
    /// The extra `game`.
    pub id: i64,
    pub moves: Vec<(Color, Move)>,
    /// 1, 0 or -1.
    pub outcome: Option<i8>,
    /// After komi.
    pub score: Option<f32>,
    /// What White gets.
    pub komi: f32,
    /// Black's points and White's, on the last board.
    pub owned: Option<[Set; 2]>,
}

/// The numbers of one sample, from the side of the player to move and under its symmetry.
#[derive(Clone, Copy, Default)]
pub struct Target {
    pub symmetry: Symmetry,
    pub action: u16,
    pub next_action: Option<u16>,
    pub is_whites: bool,
    pub outcome: Option<i8>,
    pub score: Option<f32>,
    pub komi: f32,
    pub game: i64,
}

impl<Move: Copy, Set: Copy> Facts<Move, Set> {
    /// Those of move `number`, from 0, with the mover's points and the opponent's. `action` turns a
    /// move by `symmetry`.
    pub fn at(
        &self,
        number: usize,
        symmetry: Symmetry,
        action: impl Fn(Move) -> usize,
    ) -> (Target, Option<[Set; 2]>) {
        let (player, mv) = self.moves[number];
        let reply = self.moves.get(number + 1).filter(|(next, _)| *next != player);
        let is_whites = player == Color::White;
        // A subtraction, because negating would give -0.
        let own = |blacks: f32| if is_whites { 0.0 - blacks } else { blacks };
        let target = Target {
            symmetry,
            action: action(mv) as u16,
            next_action: reply.map(|&(_, mv)| action(mv) as u16),
            is_whites,
            outcome: self.outcome.map(|blacks| if is_whites { -blacks } else { blacks }),
            score: self.score.map(own),
            komi: own(0.0 - self.komi),
            game: self.id,
        };
        (target, self.owned.map(|owned| [player, !player].map(|color| owned[color as usize])))
    }
}
