//! Every kernel as a pass over its inputs, for timing.
//!
//! A name that the peer benchmark has too stands for the same job there.

#[path = "batches.rs"]
mod batches;

use std::hint::black_box;

use rowbits::go::{self, Direction, Game, Plane, Point, Position, RowBoard, RowPlanes, Size};
use rowbits::{AnyBackend, Backend, Channels, Color, F16, Symmetry, Task, othello, runs};

use crate::games;

/// The number of tracked boards to ask about.
const TRACKED: usize = 20;

pub struct Inputs {
    whole: Vec<Game>,
    mid: Vec<Game>,
    finished: Vec<Position>,
    stones: Vec<(Position, Point)>,
    rows: Vec<(RowBoard, Point, RowPlanes)>,
    /// Which tracked board to ask, and about which point.
    asked: Vec<(usize, Point)>,
    turns: Vec<(othello::Board, othello::Square)>,
    /// With eight empty squares.
    endgames: Vec<othello::Board>,
    weights: go::Weights,
    features: othello::Patterns,
    /// Both players' indices before a move, its square and its flips.
    updates: Vec<([othello::Indices; 2], othello::Square, othello::SquareSet)>,
    scripts: batches::Scripts,
}

impl Inputs {
    /// At most `limit` of each kind.
    pub fn new(limit: usize) -> Self {
        let mut whole = games::go_games();
        whole.truncate(limit);
        let cut = |moves| games::cut(&whole, moves, limit);
        let (mid, finished) = (cut(Some(150)), games::positions(&cut(None)));
        let positions = games::positions(&mid);
        let stones = games::random_stones(&positions, 4).into_iter();
        let stones: Vec<_> = stones.map(|(index, point)| (positions[index], point)).collect();
        let mut random = fastrand::Rng::with_seed(3);
        let with_seeds = |&(position, point): &(Position, Point)| {
            let rows = RowBoard::from(*position.board());
            let seed =
                |plane| rows.planes().points(plane).pick(random.u64(..)).into_iter().collect();
            (rows, point, RowPlanes::from_sets(&Plane::ALL.map(seed)))
        };
        let rows = stones.iter().map(with_seeds).collect();
        // These answers cost little but their branches. A branch predictor can learn a few thousand
        // by heart in one copy of a loop and not in another, so the list is far longer.
        let any_question = |_| {
            let point = Size::S19.point_at(random.usize(..361)).expect("a point");
            (random.usize(..TRACKED.min(mid.len())), point)
        };
        let asked = (0..250 * limit).map(any_question).collect();
        whole.truncate(limit.div_ceil(4));
        let weights =
            go::Weights::new(|pattern| u16::from(!pattern.is_eye(Color::Black))).near_last_move(10);
        let (turns, features) =
            (games::othello_moves(limit.div_ceil(2)), othello::Patterns::standard());
        let updates = turns
            .iter()
            .map(|&(board, at)| {
                ([board, board.passed()].map(|view| features.indices(view)), at, board.flips(at))
            })
            .collect();
        let scripts = batches::Scripts::new();
        Self {
            whole,
            mid,
            finished,
            stones,
            rows,
            asked,
            turns,
            endgames: games::othello_endgames(8, limit.div_ceil(4)),
            weights,
            features,
            updates,
            scripts,
        }
    }
}

/// Takes a kernel's name and a pass, which returns how many operations it did.
pub type Visitor<'a> = &'a mut dyn FnMut(&str, &mut dyn FnMut() -> usize);

pub struct EachKernel<'a>(pub &'a Inputs, pub Visitor<'a>);

impl Task for EachKernel<'_> {
    type Output = ();

    fn run<B: Backend>(self, b: B) {
        let Self(inputs, visit) = self;
        let Inputs { whole, mid, finished, stones, rows, turns, weights, features, .. } = inputs;
        macro_rules! pass {
            ($name:literal, $operations:expr) => {
                visit($name, &mut || {
                    b.run(
                        #[inline(always)]
                        || $operations,
                    )
                })
            };
        }
        macro_rules! each {
            ($inputs:expr => |$input:pat_param| $($name:literal: $work:expr;)*) => {$(
                pass!($name, {
                    for input in &$inputs[..] {
                        #[allow(unused_variables)]
                        let $input = black_box(input);
                        black_box(&$work);
                    }
                    $inputs.len()
                });
            )*};
        }

        let size = Size::S19;
        each! { stones => |(position, point)|
            "set-shift": position.board().occupied().shifted_with(b, size, Direction::North);
            "set-dilate": position.board().occupied().dilated_with(b, size);
            "set-shift-by": position.board().occupied().shifted_by_with(b, size, 2, -1);
            "set-erode": position.board().occupied().eroded_with(b, size);
            "set-flood": position.board().occupied().flood_with(b, &(*point).into());
            "set-components": position.board().empty().components_with(b).next();
            "go-chain": position.board().chain_with(b, *point);
            "go-reach": position.board().reach_with(b);
            "go-area": position.board().area_with(b);
            "go-eyes": position.board().eyes_with(b, Color::Black);
            "go-atari": position.board().in_atari_with(b);
            "go-liberty-count": position.board().liberty_count_with(b, *point, 2);
            "go-adjacent-enemies": position.board().adjacent_enemies_with(b, *point);
            "go-legal": position.legal_moves_with(b);
            "go-liberties": position.board().liberty_classes_with(b);
            "rows-from-sets": RowBoard::from(*position.board());
        }
        each! { rows => |(board, point, seeds)|
            "rows-bitwise": (*board.planes() ^ *seeds).complement_with(b, size);
            "rows-reverse": board.planes().colors_reversed_with(b);
            "rows-shift": board.planes().shifted_with(b, size, Direction::North);
            "rows-dilate": board.planes().dilated_with(b, size);
            "rows-counts": board.planes().counts_with(b);
            "rows-hash": board.planes().row_hash();
            "rows-chain": board.chain_with(b, *point);
            "rows-reach": board.reach_with(b);
            "rows-area": board.area_with(b);
            "go-flood3": board.planes().flood_with(b, seeds);
        }
        each! { finished => |position|
            "go-pass-alive": position.pass_alive_with(b);
            "go-territory": position.territory_with(b, &go::PointSet::EMPTY);
        }
        let (layout, mut input) = (go::Layout::new(size, Channels::First), vec![0f32; 17 * 361]);
        each! { mid => |game|
            "go-ladders": game.position().ladders_with(b);
            "go-planes": go::Sample::alphago_zero(game.positions())
                .and_then(|sample| layout.write_with(b, &[sample], black_box(&mut input)));
        }
        let last = go::Layout::new(size, Channels::Last);
        let (mut halves, mut mask) = (vec![F16::default(); 17 * 361], [false; 362]);
        let logits: Vec<_> =
            (0..362u16).map(|action| f32::from(action * 37 % 100) / 10.0).collect();
        let half_logits: Vec<_> =
            (0..362).map(|action| F16(F16::ONE.0 + action * 37 % 3000)).collect();
        let mut priors = [0.0; 362];
        let any_symmetry = |game: &Game| Symmetry::ALL[game.position().key() as usize % 8];
        each! { mid => |game|
            "go-planes-last": go::Sample::alphago_zero(game.positions())
                .and_then(|sample| last.write_with(b, &[sample], black_box(&mut input)));
            "go-planes-turned": go::Sample::alphago_zero(game.positions()).and_then(|sample| {
                layout.write_with(b, &[sample.under(any_symmetry(game))], black_box(&mut input))
            });
            "go-planes-f16": go::Sample::alphago_zero(game.positions())
                .and_then(|sample| layout.write_with(b, &[sample], black_box(&mut halves)));
            "go-legal-mask": {
                let points = game.position().board().empty();
                layout.write_legal_with(b, size, any_symmetry(game), &points, black_box(&mut mask))
            };
            "go-priors-upright": {
                let points = game.position().board().empty();
                layout.priors_with(b, size, Symmetry::Identity, &points, &logits, black_box(&mut priors))
            };
            "go-priors-f16": {
                let points = game.position().board().empty();
                layout.priors_with(b, size, any_symmetry(game), &points, &half_logits, black_box(&mut priors))
            };
            "go-game-score": game.score_with(b);
        }
        let under_superko = |game: &Game| {
            let mut game = game.clone();
            game.set_rules(go::Rules::CHINESE_OGS).expect("no encore");
            game
        };
        let keyed: Vec<_> = mid.iter().take(TRACKED).map(under_superko).collect();
        each! { keyed => |game|
            "go-cache-key": game.cache_key_with(b, 0);
            "go-cache-key-7": game.cache_key_with(b, 7);
        }
        // These take no back end, or replay their moves on the detected one.
        if b.name() == AnyBackend::detect().name() {
            let (mut indices, mut copy) = ([0i32; 361], mid[0].clone());
            each! { mid => |game|
                "go-game-pack": Game::unpack(&game.pack());
                "set-indices": game.position().board().empty().write_indices(size, black_box(&mut indices));
                "go-policy-from": layout.policy_from_network(size, black_box(Symmetry::Identity), &logits, black_box(&mut priors));
                "go-policy-to": layout.policy_to_network(size, black_box(Symmetry::Identity), &logits, black_box(&mut priors));
                "go-policy-from-turned": layout.policy_from_network(size, any_symmetry(game), &logits, black_box(&mut priors));
                "go-policy-to-turned": layout.policy_to_network(size, any_symmetry(game), &logits, black_box(&mut priors));
            }
            let mut spare = Some(keyed[0].branch(400).detach());
            each! { keyed => |game|
                "go-game-copy": { copy.clone_from(game); &copy };
                "go-game-set-komi": black_box(&mut copy).set_komi(black_box(6.5));
                "go-game-set-rules": { copy.clone_from(game); copy.set_rules(go::Rules::AGA) };
                "go-branch-rebase": { spare = spare.take().map(|spare| spare.rebase(game).detach()); &spare };
            }
            let branches: Vec<_> = keyed.iter().map(|game| game.branch(400)).collect();
            let mut branch = branches[0].clone();
            each! { branches => |source| "go-branch-copy": { branch.clone_from(source); &branch }; }
        }
        let mut katago = go::KataGo::with_capacity(4);
        macro_rules! along_games {
            (|$game:ident| $($name:literal: $work:expr;)*) => {$(
                pass!($name, {
                    for record in whole {
                        let mut $game = Game::with_rules(record.positions()[0], go::Rules::TROMP_TAYLOR);
                        for &(color, mv) in record.moves() {
                            black_box(($game.play_as_with(b, color, mv).is_ok(), &$work));
                        }
                    }
                    whole.iter().map(|game| game.moves().len()).sum()
                });
            )*};
        }
        along_games! { |game|
            "go-game-play": game.ending();
            "go-game-superko": game.legal_moves_with(b);
            "go-katago-encode": katago.encode_with(b, &game);
        }
        batches::visit_each(b, &inputs.scripts, mid, visit);

        let mut patterns = [go::Pattern::default(); 361];
        each! { stones => |(position, point)|
            "point-neighbors": point.neighbors(size).filter_map(|at| go::Move::Play(at).index(size)).sum::<usize>();
            "set-first": position.board().occupied().without(*point).first();
            "go-pattern": position.board().pattern(*point);
            "go-patterns": position.patterns_with(b, black_box(&mut patterns));
            "go-move-liberties": position.moves_by_liberties_with(b, Color::Black);
            "go-move-captures": position.moves_by_captures_with(b, Color::Black);
        }
        let boards: Vec<_> =
            mid.iter().take(TRACKED).map(|game| go::TrackedBoard::new(game.position())).collect();
        let beside: Vec<_> =
            inputs.asked.iter().map(|&(index, point)| (&boards[index], point)).collect();
        each! { beside => |&(board, point)|
            "tracked-chain": board.chain(point).map(|chain| (chain.stone_count(), chain.last_liberty()));
            "tracked-enemies": board.chain(point).map(|chain| chain.adjacent_enemies().count());
            "tracked-beside": board.chains_beside(point).count();
            "tracked-legal": (board.is_legal(Color::Black, point), board.is_eye(Color::Black, point));
            "tracked-self-atari": board.is_self_atari_with(b, Color::Black, point);
            "tracked-captures": board.capture_count(Color::Black, point);
            "tracked-pattern": board.pattern(point);
        }
        let mut board = boards[0].clone();
        each! { boards => |source|
            "tracked-copy": { board.clone_from(source); &board };
            "tracked-chains": source.chains().map(go::TrackedChain::liberty_count).sum::<usize>();
            "tracked-atari": source.in_atari();
            "tracked-liberties": source.liberty_classes();
        }
        each! { finished => |position| "tracked-convert": { board.restore_with(b, position); &board }; }
        each! { finished[..8] => |position| "go-dead-stones-end": position.dead_stones_with(b, 0); }
        each! { mid[..2] => |game| "go-dead-stones": game.position().dead_stones_with(b, 0); }
        macro_rules! along_tracked {
            (|$before:ident, $color:ident, $mv:ident| $($name:literal: $work:expr;)*) => {$(
                pass!($name, {
                    for game in whole {
                        board.restore_with(b, &game.positions()[0]);
                        #[allow(unused_variables)]
                        for ($before, &($color, $mv)) in game.positions().iter().zip(game.moves()) {
                            black_box((board.play_as_with(b, $color, $mv).is_ok(), &$work));
                        }
                    }
                    whole.iter().map(|game| game.moves().len()).sum()
                });
            )*};
        }
        along_tracked! { |before, color, mv|
            "tracked-changed": board.changed_patterns_with(b);
            "tracked-undo-redo": { board.restore_with(b, before); board.play_as_with(b, color, mv) };
        }
        let mut seed = 0;
        let mut next_seed = || {
            seed += 1;
            seed
        };
        let mut games = [go::Playout::default(); 16];
        pass!("go-weighted-9", {
            go::Playouts::new(next_seed()).weighted(weights).run_with(
                b,
                &Position::new(Size::S9),
                &mut games,
            );
            games.iter().map(go::Playout::moves).sum()
        });
        pass!("go-replay", {
            for game in whole {
                let mut position = game.positions()[0];
                for &(color, mv) in game.moves() {
                    black_box(position.play_as_with(b, color, mv).is_ok());
                }
            }
            whole.iter().map(|game| game.moves().len()).sum()
        });

        pass!(
            "go-playout-19",
            go::Playouts::new(next_seed()).one_with(b, &Position::new(size)).moves()
        );
        // Too few to keep 32 lanes busy to the end. The peer benchmark has a large batch.
        let mut batch = [go::Playout::default(); 64];
        pass!("go-batch-9-of-64", {
            go::Playouts::new(next_seed()).run_with(b, &Position::new(Size::S9), &mut batch);
            batch.iter().map(go::Playout::moves).sum()
        });

        let table = vec![1; features.weight_count()];
        let checked = othello::Weights::new(features, &table[..]).expect("one each");
        each! { turns => |&(board, square)|
            "runs-one": runs::run_at(board.occupied().bits(), square.index() as u32 ^ 1);
            "runs-many": runs::runs_touching(board.occupied().bits(), board.own().bits());
            "othello-moves": board.legal_moves_with(b);
            "othello-flips": board.flips_unchecked_with(b, square);
            "othello-both-stable": board.stable_with(b);
            "othello-own-stable": board.own_stable_with(b);
            "othello-after-flips": board.after_flips(square, board.opponent());
            "othello-last-flip-mid": board.last_flip_count_with(b, square);
            "othello-priors": othello::Layout::new(Channels::First).priors_with(
                b, Symmetry::ALL[square.index() % 8], board.empty(), &logits[..65], black_box(&mut priors[..65]),
            );
            "othello-parity": board.odd_quadrants();
            "othello-shift": board.own().shifted(othello::Compass::NorthEast);
            "othello-patterns": features.indices_with(b, board);
            "othello-children": board.children_with(b).map(|child| child.mobility()).min();
        }
        each! { inputs.updates => |(both, square, flips)|
            "othello-patterns-update": features.after_with(b, &both[0], othello::Side::Own, *square, *flips);
            "othello-patterns-update-both": features.after_both_with(b, both, *square, *flips);
            "othello-evaluate": features.evaluate_with(b, &both[0], &table);
            "othello-value": checked.value_with(b, &both[0]);
            "othello-child-value": features.child_value_with(b, &both[0], othello::Side::Own, *square, *flips, &checked);
        }
        let mut solver = othello::Solver::new(1 << 16).expect("memory").with_backend(b);
        macro_rules! solving {
            ($($name:literal: $call:ident $(, $window:expr)?;)*) => {$(
                pass!($name, {
                    // Or the table would know the answers from the pass before.
                    solver.clear();
                    for &board in &inputs.endgames {
                        black_box(&solver.$call(board, $($window,)? othello::SolveLimits::NONE));
                    }
                    inputs.endgames.len()
                });
            )*};
        }
        solving! {
            "othello-solve-8": solve;
            "othello-solve-8-outcome": outcome;
            "othello-solve-8-moves": move_values;
            "othello-solve-8-line": line;
            "othello-solve-8-above": bounds, othello::Window::above(4);
        }
        let (boards, moves): (Vec<_>, Vec<_>) =
            turns.iter().map(|&(board, square)| (board, othello::Move::Play(square))).unzip();
        let (mut legal, mut played) =
            (vec![othello::SquareSet::EMPTY; boards.len()], boards.clone());
        pass!("othello-batch-moves", {
            othello::Board::legal_moves_each_with(b, &boards, black_box(&mut legal))
                .map_or(0, |()| boards.len())
        });
        pass!("othello-batch-play", {
            played.copy_from_slice(&boards);
            othello::Board::play_each_unchecked_with(b, black_box(&mut played), &moves)
                .map_or(0, |()| boards.len())
        });
        let mut indices = vec![0; 46 * boards.len()];
        pass!("othello-batch-patterns", {
            features
                .indices_each_with(b, &boards, black_box(&mut indices))
                .map_or(0, |()| boards.len())
        });
        pass!(
            "othello-playout-one",
            othello::Playouts::new(next_seed()).one_with(b, &othello::Position::START).moves()
        );
        pass!("othello-perft-leaf", black_box(othello::Board::START).perft_with(b, 6) as usize);
        let mut batch = [othello::Playout::default(); 256];
        pass!("othello-playouts", {
            othello::Playouts::new(next_seed()).run_with(b, &othello::Position::START, &mut batch);
            batch.iter().map(othello::Playout::moves).sum()
        });
    }
}
