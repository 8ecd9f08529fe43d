//! What the search's targets need of each game.

use rowbits::go::{self, Encoder, Rules, Size};
use rowbits::search::{Games, Search, SearchError};
use rowbits::{AnyBackend, Channels, Color, Outputs, othello};

use crate::numbers::Bytes;

/// The elements of one row.
#[derive(Clone, Copy)]
pub struct Widths {
    pub planes: usize,
    pub features: usize,
    pub actions: usize,
}

pub trait Subject: Games<MoveError: std::fmt::Debug> {
    fn new(b: AnyBackend, games: usize, bytes: &mut Bytes<'_>) -> (Self, Widths);

    fn observe_all(&self, outputs: Outputs<'_>);

    fn step_alone(&mut self, actions: &[usize]);
    /// The key of each leaf that waits.
    fn keys(&self, search: &Search<Self>) -> Vec<u64>;
    fn solving(search: Search<Self>, _empty: usize) -> Result<Search<Self>, SearchError> {
        Ok(search)
    }

    /// Puts another game in a place.
    fn replace(&mut self, game: usize, bytes: &mut Bytes<'_>);
}

/// The same calls on two types.
macro_rules! observe_and_step {
    () => {
        fn observe_all(&self, outputs: Outputs<'_>) {
            self.observe(outputs).expect("the right lengths");
        }

        fn step_alone(&mut self, actions: &[usize]) {
            self.step(actions, Outputs::new()).expect("legal actions");
        }
    };
}

impl Subject for go::Batch {
    fn keys(&self, search: &go::Search) -> Vec<u64> {
        let mut games = go::LeafGames::new();
        (0..search.games().len()).map(|row| games.key(search, self, row).expect("a leaf")).collect()
    }

    fn new(b: AnyBackend, games: usize, bytes: &mut Bytes<'_>) -> (Self, Widths) {
        // Small boards reach endings and superko, and cost little.
        let [width, height] = [(); 2].map(|()| bytes.pick(&[1, 2, 2, 3, 3, 4, 5, 7, 9, 19, 21]));
        let size = Size::new(width, height).expect("a size");
        let rules = bytes.pick(&Rules::presets().map(|(_, rules)| rules).collect::<Vec<_>>());
        let encoder = bytes.pick(&[Encoder::AlphaGoZero, Encoder::LeelaZero, Encoder::KataGo]);
        let channels = bytes.pick(&[Channels::First, Channels::Last]);
        let batch = Self::try_new(games, go::Position::new(size), rules, encoder, channels)
            .unwrap()
            .with_backend(b)
            .with_move_limit(bytes.pick(&[2 * size.area(), 1, 3, 6, usize::MAX]))
            .with_late_restart(bytes.flag());
        let (planes, features) = (encoder.planes() * size.area(), encoder.features());
        (batch, Widths { planes, features, actions: size.area() + 1 })
    }

    observe_and_step!();

    fn replace(&mut self, game: usize, bytes: &mut Bytes<'_>) {
        match bytes.below(3) {
            0 => self.reset(game),
            1 => self.copy(game, bytes.below(self.len())),
            _ => {
                // These moves may end the game, or go on after its end.
                let (mut longer, size) = (self.game(game).expect("a game"), self.start().size());
                for _ in 0..bytes.below(12) {
                    let mv = go::Move::from_index(size, bytes.below(size.area() + 1));
                    _ = longer.play(mv.expect("an action"));
                }
                self.set_game(game, &longer)
            }
        }
        .expect("games of the batch");
    }
}

impl Subject for othello::Batch {
    fn keys(&self, search: &othello::Search) -> Vec<u64> {
        (0..search.games().len()).map(|row| search.leaf_key(self, row).expect("a leaf")).collect()
    }

    fn solving(search: othello::Search, empty: usize) -> Result<othello::Search, SearchError> {
        search.with_solve_empty(empty)
    }

    fn new(b: AnyBackend, games: usize, bytes: &mut Bytes<'_>) -> (Self, Widths) {
        let batch = Self::try_new(games, bytes.pick(&[Channels::First, Channels::Last])).unwrap();
        let widths = Widths { planes: 3 * 64, features: 0, actions: 65 };
        (batch.with_backend(b).with_late_restart(bytes.flag()), widths)
    }

    observe_and_step!();

    fn replace(&mut self, game: usize, bytes: &mut Bytes<'_>) {
        match bytes.below(3) {
            0 => self.reset(game).expect("a game"),
            1 => self.copy(game, bytes.below(self.len())).expect("two games"),
            _ => {
                let (own, empty) = (bytes.word(), bytes.word());
                let board = othello::Board::new(own & !empty, !own & !empty).expect("no overlap");
                let position = othello::Position::from_board(board, bytes.pick(&Color::ALL));
                assert_eq!(self.set_position(game, &position).is_err(), board.is_over());
            }
        }
    }
}
