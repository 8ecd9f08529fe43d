//! What a network should learn, for a whole game and for one of its moves.

use alloc::vec::Vec;

use crate::go::Size;
use crate::{Color, Symmetry};

/// What the end of a game tells. `Set` is the game's set of points.
#[derive(Clone, Copy)]
pub(super) struct Counted<Set> {
    /// Black's lead after komi.
    pub(super) score: Option<f32>,
    /// Black's points and White's, on the last board.
    pub(super) owned: Option<[Set; 2]>,
}

impl<Set: Copy> Counted<Set> {
    pub(super) const NOTHING: Self = Self { score: None, owned: None };

    /// Nothing unless the score gives Black's `outcome`. Otherwise something else than the board has decided
    /// the game.
    pub(super) fn explaining(self, outcome: Option<i8>) -> Self {
        let sign = |lead: f32| i8::from(lead > 0.0) - i8::from(lead < 0.0);
        let explains =
            self.score.is_some_and(|lead| lead.is_finite() && outcome == Some(sign(lead)));
        if explains { self } else { Self::NOTHING }
    }

    /// The points of this player, and the opponent's.
    pub(super) fn owned_by(&self, player: Color) -> Option<[Set; 2]> {
        self.owned.map(|owned| [player, !player].map(|color| owned[color as usize]))
    }
}

/// What the samples of one game share, all from Black's side.
pub(super) struct Facts<Move> {
    pub(super) id: i64,
    pub(super) size: Size,
    pub(super) moves: Vec<(Color, Move)>,
    /// 1, 0 or -1.
    pub(super) outcome: Option<i8>,
    /// What White gets.
    pub(super) komi: f32,
}

/// The numbers of one sample, from the side of the player to move and under the sample's symmetry.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The move that was played.
    pub action: u16,
    /// The opponent's reply, if the next move is one.
    pub next_action: Option<u16>,
    /// 1 for a win, -1 for a loss and 0 for a draw, if the game has a result.
    pub outcome: Option<i8>,
    /// The lead after komi, if the [end of the game](crate::go::Game::targets) gives one.
    pub score: Option<f32>,
    /// Whether [`write_ownership`](super::Samples::write_ownership) knows the owners of the last board.
    pub has_ownership: bool,
    /// What the search made of the position, in a sample from an episode.
    pub root_value: Option<f32>,
    /// The komi for White, and minus that for Black.
    pub komi: f32,
    /// The player to move.
    pub to_move: Color,
    /// How the board is turned.
    pub symmetry: Symmetry,
    /// The game's number: the one that a sampler was given, or the number of games that a buffer took before it.
    pub game: i64,
}

impl<Move: Copy> Facts<Move> {
    /// Those of move `number`, from 0. `action` turns a move by `symmetry`.
    pub(super) fn target<Set>(
        &self,
        counted: &Counted<Set>,
        number: usize,
        symmetry: Symmetry,
        action: impl Fn(Move) -> usize,
    ) -> Target {
        let (to_move, mv) = self.moves[number];
        let reply = self.moves.get(number + 1).filter(|(next, _)| *next != to_move);
        let is_whites = to_move == Color::White;
        // A subtraction, because negating would give -0.
        let own = |blacks: f32| if is_whites { 0.0 - blacks } else { blacks };
        Target {
            action: action(mv) as u16,
            next_action: reply.map(|&(_, mv)| action(mv) as u16),
            outcome: self.outcome.map(|blacks| if is_whites { -blacks } else { blacks }),
            score: counted.score.map(own),
            has_ownership: counted.owned.is_some(),
            root_value: None,
            komi: own(0.0 - self.komi),
            to_move,
            symmetry,
            game: self.id,
        }
    }
}
