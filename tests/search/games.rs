//! Both games as the plain search sees them: whole values, through the public calls.

use rowbits::go::{self, Encoder, Ending, Sample};
use rowbits::search::Games;
use rowbits::{AnyBackend, Channels, Color, Outputs, Symmetry, othello};

/// One row of every buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub planes: Vec<u8>,
    pub feature_bits: Vec<u32>,
    pub legal: Vec<u8>,
    pub white_to_move: u8,
}

pub trait Game: Clone {
    type Batch: Games<MoveError: std::fmt::Debug>;

    fn batch(games: &[Self], b: AnyBackend) -> Self::Batch;
    /// What its place holds after it has ended.
    fn restarted(&self) -> Self;
    fn after(&self, action: usize) -> Self;
    /// For the player to move, if the last move has ended the game.
    fn end_value(&self) -> Option<f64>;
    /// The lead of the player to move, in a game that has ended.
    fn end_score(&self) -> f32;
    /// The mean of the board's sides.
    fn side(&self) -> f32;
    /// None if the symmetry changes the board's shape.
    fn input(&self, symmetry: Symmetry) -> Option<Input>;
    fn priors(&self, logits: &[f32]) -> Vec<f32>;
}

#[derive(Clone)]
pub struct Go {
    pub game: go::Game,
    pub encoder: Encoder,
    pub channels: Channels,
    pub move_limit: usize,
}

impl Go {
    pub fn new(width: usize, height: usize, rules: go::Rules, encoder: Encoder) -> Self {
        let size = go::Size::new(width, height).unwrap();
        let rules = rules.with_encore(rules.encore() || rules.scoring() == go::Scoring::Territory);
        let game = go::Game::with_rules(go::Position::new(size), rules);
        Self { game, encoder, channels: Channels::First, move_limit: 2 * size.area() }
    }

    pub fn small() -> Self {
        Self::new(5, 5, go::Rules::TROMP_TAYLOR, Encoder::AlphaGoZero)
    }

    fn size(&self) -> go::Size {
        self.game.position().size()
    }
}

impl Game for Go {
    type Batch = go::Batch;

    fn batch(games: &[Self], b: AnyBackend) -> go::Batch {
        let Self { game, encoder, channels, move_limit } = &games[0];
        let batch =
            go::Batch::try_new(games.len(), game.positions()[0], game.rules(), *encoder, *channels)
                .unwrap();
        let mut batch = batch.with_move_limit(*move_limit).with_backend(b);
        for (index, go) in games.iter().enumerate() {
            batch.set_game(index, &go.game).unwrap();
        }
        batch
    }

    fn restarted(&self) -> Self {
        Self { game: go::Game::with_rules(self.game.positions()[0], self.game.rules()), ..*self }
    }

    fn after(&self, action: usize) -> Self {
        let mut next = self.clone();
        next.game.play(go::Move::from_index(self.size(), action).unwrap()).unwrap();
        next
    }

    fn end_value(&self) -> Option<f64> {
        match self.game.ending() {
            Some(Ending::NoResult) => Some(0.0),
            None if self.game.moves().len() < self.move_limit => None,
            _ => {
                let score = self.game.score();
                let blacks = f64::from(score.partial_cmp(&0.0).unwrap() as i8);
                Some(if self.game.position().to_move() == Color::Black { blacks } else { -blacks })
            }
        }
    }

    fn end_score(&self) -> f32 {
        self.game.score().abs() * self.end_value().unwrap() as f32
    }

    fn side(&self) -> f32 {
        (self.size().width() + self.size().height()) as f32 / 2.0
    }

    fn input(&self, symmetry: Symmetry) -> Option<Input> {
        let (size, positions) = (self.size(), self.game.positions());
        let (sets, features) = match self.encoder {
            Encoder::AlphaGoZero => {
                (Sample::alphago_zero(positions).unwrap().sets().to_vec(), vec![])
            }
            Encoder::LeelaZero => (Sample::leela_zero(positions).unwrap().sets().to_vec(), vec![]),
            _ => {
                let input = go::KataGo::with_capacity(4).encode(&self.game);
                (input.sample().sets().to_vec(), input.features().to_vec())
            }
        };
        let layout = go::Layout::new(size, self.channels);
        let (mut planes, mut legal) = (vec![0; sets.len() * size.area()], vec![0; size.area() + 1]);
        layout.write(&[Sample::new(size, sets).under(symmetry)], &mut planes).ok()?;
        layout.write_legal(size, symmetry, &self.game.legal_moves(), &mut legal).unwrap();
        let white_to_move = (self.game.position().to_move() == Color::White).into();
        Some(Input {
            planes,
            feature_bits: features.into_iter().map(f32::to_bits).collect(),
            legal,
            white_to_move,
        })
    }

    fn priors(&self, logits: &[f32]) -> Vec<f32> {
        let (layout, mut priors) = (go::Layout::new(self.size(), self.channels), logits.to_vec());
        layout
            .priors(self.size(), Symmetry::Identity, &self.game.legal_moves(), logits, &mut priors)
            .unwrap();
        priors
    }
}

#[derive(Clone)]
pub struct Othello(pub othello::Position, pub Channels);

impl Othello {
    pub const START: Self = Self(othello::Position::START, Channels::First);
}

impl Game for Othello {
    type Batch = othello::Batch;

    fn batch(games: &[Self], b: AnyBackend) -> othello::Batch {
        let mut batch = othello::Batch::try_new(games.len(), games[0].1).unwrap().with_backend(b);
        for (index, game) in games.iter().enumerate() {
            batch.set_position(index, &game.0).unwrap();
        }
        batch
    }

    fn restarted(&self) -> Self {
        Self(othello::Position::START, self.1)
    }

    fn after(&self, action: usize) -> Self {
        let mut next = self.clone();
        next.0.play(othello::Move::from_index(action).unwrap()).unwrap();
        next
    }

    fn end_value(&self) -> Option<f64> {
        self.0.is_over().then(|| self.0.board().final_score().signum().into())
    }

    fn end_score(&self) -> f32 {
        self.0.board().final_score() as f32
    }

    fn side(&self) -> f32 {
        8.0
    }

    fn input(&self, symmetry: Symmetry) -> Option<Input> {
        let (layout, mut planes, mut legal) =
            (othello::Layout::new(self.1), vec![0; 192], vec![0; 65]);
        layout.write(&[self.0.board().transformed(symmetry)], &mut planes).unwrap();
        layout.write_legal(symmetry, self.0.board(), &mut legal).unwrap();
        Some(Input {
            planes,
            feature_bits: vec![],
            legal,
            white_to_move: (self.0.to_move() == Color::White).into(),
        })
    }

    fn priors(&self, logits: &[f32]) -> Vec<f32> {
        let (layout, mut priors) = (othello::Layout::new(self.1), vec![0.0; 65]);
        layout.priors(Symmetry::Identity, self.0.legal_moves(), logits, &mut priors).unwrap();
        priors
    }
}

/// The game after up to this many random moves, none of which ends it.
pub fn advanced<G: Game>(mut game: G, moves: usize, random: &mut fastrand::Rng) -> G {
    for _ in 0..moves {
        let legal = game.input(Symmetry::Identity).unwrap().legal;
        let actions: Vec<_> = (0..legal.len()).filter(|&action| legal[action] == 1).collect();
        game = Some(game.after(random.choice(actions).unwrap()))
            .filter(|next| next.end_value().is_none())
            .unwrap_or(game);
    }
    game
}

/// Buffers for some rows, which start with a number that no input has.
pub struct Buffers {
    rows: usize,
    planes: Vec<u8>,
    features: Vec<f32>,
    legal: Vec<u8>,
    white_to_move: Vec<u8>,
}

impl Buffers {
    pub fn new(game: &impl Game, rows: usize) -> Self {
        let Input { planes, feature_bits, legal, .. } = game.input(Symmetry::Identity).unwrap();
        Self {
            rows,
            planes: vec![7; rows * planes.len()],
            features: vec![7.0; rows * feature_bits.len()],
            legal: vec![7; rows * legal.len()],
            white_to_move: vec![7; rows],
        }
    }

    pub fn outputs(&mut self) -> Outputs<'_> {
        let outputs = Outputs::new().planes(&mut self.planes).features(&mut self.features);
        outputs.legal(&mut self.legal).white_to_move(&mut self.white_to_move)
    }

    pub fn inputs(&self, rows: usize) -> Vec<Input> {
        let part = |len: usize, row: usize| row * len / self.rows..(row + 1) * len / self.rows;
        let input = |row: usize| Input {
            planes: self.planes[part(self.planes.len(), row)].to_vec(),
            feature_bits: self.features[part(self.features.len(), row)]
                .iter()
                .map(|x| x.to_bits())
                .collect(),
            legal: self.legal[part(self.legal.len(), row)].to_vec(),
            white_to_move: self.white_to_move[row],
        };
        (0..rows).map(input).collect()
    }
}
