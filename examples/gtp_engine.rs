//! A small Go engine that speaks GTP: Monte Carlo tree search on rowbits' public API alone.
//!
//! `cargo run --release --example gtp_engine -- [PLAYOUTS_A_MOVE] [SEED]`

use std::error::Error;
use std::io::{self, BufRead, Write};

use rowbits::Color;
use rowbits::go::{Branch, Game, KoRule, Move, Playout, Playouts, PointSet, Position, Size};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove undo showboard list_stones captures all_legal";
/// Playouts at each leaf: enough to fill the vector lanes.
const BATCH: usize = 16;

struct Node {
    mv: Move,
    /// For the player who made `mv`.
    wins: f64,
    visits: f64,
    children: Vec<Node>,
}

impl Node {
    const fn new(mv: Move) -> Self {
        Self { mv, wins: 0.0, visits: 0.0, children: Vec::new() }
    }

    fn priority(&self, parent_visits: f64) -> f64 {
        (self.wins + 1.0) / (self.visits + 1.0)
            + 0.5 * (parent_visits.ln() / (self.visits + 1.0)).sqrt()
    }
}

struct Engine {
    game: Game,
    komi: f64,
    playouts: usize,
    random: fastrand::Rng,
}

impl Engine {
    /// Walks down to a leaf, plays it out, and returns how many games Black won.
    fn visit(&self, node: &mut Node, branch: &mut Branch<'_>, random: &mut fastrand::Rng) -> f64 {
        let position = *branch.position();
        let is_over = position.is_over() && !branch.moves().is_empty();
        if node.visits > 0.0 && node.children.is_empty() && !is_over {
            let sensible = branch.legal_moves() - position.board().eyes(position.to_move());
            node.children =
                sensible.iter().map(Move::Play).chain([Move::Pass]).map(Node::new).collect();
            random.shuffle(&mut node.children);
        }
        let visits = node.visits;
        let best = node
            .children
            .iter_mut()
            .max_by(|a, b| a.priority(visits).total_cmp(&b.priority(visits)));
        let wins = |area: i32| f64::from(f64::from(area) > self.komi);
        let black_wins = match best.filter(|child| branch.play(child.mv).is_ok()) {
            Some(child) => self.visit(child, branch, random),
            None if is_over => BATCH as f64 * wins(position.board().area()),
            None => {
                let mut games = [Playout::default(); BATCH];
                Playouts::new(random.u64(..)).run(&position, &mut games);
                games.iter().map(|game| wins(game.score())).sum()
            }
        };
        node.visits += BATCH as f64;
        node.wins +=
            if position.to_move() == Color::White { black_wins } else { BATCH as f64 - black_wins };
        black_wins
    }

    fn best_move(&mut self) -> Move {
        let (mut random, mut root) = (self.random.fork(), Node::new(Move::Pass));
        let mut branch = self.game.branch(500);
        for _ in 0..=self.playouts.div_ceil(BATCH) {
            self.visit(&mut root, &mut branch, &mut random);
            branch.clear();
        }
        let best = root.children.iter().max_by(|a, b| a.wins.total_cmp(&b.wins));
        best.map_or(Move::Pass, |child| child.mv)
    }

    fn answer(&mut self, words: &[&str]) -> Result<String, Box<dyn Error>> {
        let size = self.game.position().size();
        let names = |set: PointSet| {
            set.iter().map(|at| size.name(at).to_string()).collect::<Vec<_>>().join(" ")
        };
        let mut reply = String::new();
        match *words {
            ["protocol_version"] => reply += "2",
            ["name"] => reply += "rowbits",
            ["version"] => reply += env!("CARGO_PKG_VERSION"),
            ["known_command", name] => {
                reply = COMMANDS.split(' ').any(|known| known == name).to_string()
            }
            ["list_commands"] => reply = COMMANDS.replace(' ', "\n"),
            ["quit"] => {}
            ["boardsize", side] => {
                self.game = new_game(side.parse().map_err(|_| "unacceptable size")?)
            }
            ["clear_board"] => self.game = new_game(size),
            ["komi", komi] => self.komi = komi.parse()?,
            ["play", color, name] => {
                self.game
                    .play_as(color.parse()?, size.parse_move(name)?)
                    .map_err(|_| "illegal move")?;
            }
            ["genmove", color] => {
                self.game.set_to_move(color.parse()?);
                let mv = self.best_move();
                self.game.play(mv)?;
                reply = size.name(mv).to_string();
            }
            ["undo"] => _ = self.game.undo().ok_or("cannot undo")?,
            ["showboard"] => reply = format!("\n{}", self.game.position()),
            ["list_stones", color] => {
                reply = names(self.game.position().board().stones(color.parse()?))
            }
            ["captures", color] => {
                reply = self.game.position().prisoners(color.parse()?).to_string()
            }
            ["all_legal", color] => {
                let mut game = self.game.clone();
                game.set_to_move(color.parse()?);
                reply = names(game.legal_moves());
            }
            _ => return Err("unknown command".into()),
        }
        Ok(reply)
    }
}

fn new_game(size: Size) -> Game {
    Game::new(Position::new(size), KoRule::Simple)
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let (playouts, random) =
        (argument(1, 20_000)?, fastrand::Rng::with_seed(argument(2, 0)? as u64));
    let mut engine = Engine { game: new_game(Size::S19), komi: 7.5, playouts, random };
    for line in io::stdin().lock().lines() {
        let line = line?;
        let words: Vec<&str> = line.split('#').take(1).flat_map(str::split_whitespace).collect();
        let (id, words) = match words.split_first() {
            None => continue,
            Some((id, rest)) if id.parse::<u64>().is_ok() => (*id, rest),
            Some(_) => ("", &words[..]),
        };
        match engine.answer(words) {
            Ok(reply) => writeln!(io::stdout(), "={id} {reply}\n")?,
            Err(error) => writeln!(io::stdout(), "?{id} {error}\n")?,
        }
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}
