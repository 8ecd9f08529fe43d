//! A replay buffer's samples against the game as it stood.

use rowbits::Outputs;
use rowbits::go::{Encoder, Game, KataGo, Layout};
use rowbits::search::{Episode, GameResult};
use rowbits::train::{Options, ReplayBuffer};
use rowbits::{Channels, Symmetry};

pub fn check_sample(game: &Game, katago: &mut KataGo, seed: u64) {
    let (size, moves) = (game.position().size(), game.moves().len());
    let (area, mut buffer) = (size.area(), ReplayBuffer::new(moves));
    // Each row's value is its move's number.
    let policy = vec![1.0 / (area + 1) as f32; moves * (area + 1)];
    let values = (0..moves).map(|number| number as f32).collect();
    let episode =
        Episode::new(game.clone(), policy, values, GameResult::Draw).expect("a row a move");
    buffer.add(&episode).expect("distributions");
    let options = Options::new(1).with_encoder(Encoder::KataGo).with_scores(false);
    let Ok(samples) = buffer.sample(options, seed) else { return assert_eq!(moves, 0) };
    let (mut planes, mut features, mut legal) =
        (vec![0u8; 22 * area], [0.0; 19], vec![0u8; area + 1]);
    let outputs = Outputs::new().planes(&mut planes).features(&mut features).legal(&mut legal);
    samples.write(outputs).expect("one row");

    let number = samples.targets()[0].root_value.expect("it is from a buffer") as usize;
    let input = katago.encode(&game.at(number).expect("one of its moves"));
    let (layout, mut expected) =
        (Layout::new(size, Channels::First), (planes.clone(), legal.clone()));
    layout.write(&[input.sample()], &mut expected.0).expect("one row");
    layout
        .write_legal(size, Symmetry::Identity, &input.legal_moves(), &mut expected.1)
        .expect("one row");
    assert_eq!(((planes, legal), &features[..]), (expected, input.features()));
}
