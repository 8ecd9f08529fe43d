//! A Go engine that speaks GTP 2, on rowbits' public API alone. It plays by area scoring and
//! positional superko. This file has the protocol.
//!
//! `cargo run --release --example gtp_engine -- [PLAYOUTS_A_MOVE] [SEED]`

#[path = "gtp_engine/policy.rs"]
mod policy;
#[path = "gtp_engine/search.rs"]
mod search;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::str::FromStr;

use rowbits::Color;
use rowbits::go::{Board, Game, Move, ParsePointError, Point, PointSet, Position, Rules, Size};

use policy::Policy;

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi fixed_handicap place_free_handicap set_free_handicap play genmove undo \
    final_score final_status_list showboard list_stones captures all_legal";
const SYNTAX: &str = "syntax error";

/// An error is one of GTP's messages.
type Reply<T = String> = Result<T, &'static str>;

struct Engine {
    game: Game,
    komi: f64,
    playouts: usize,
    policy: Policy,
    random: fastrand::Rng,
}

impl Engine {
    fn answer(&mut self, words: &[&str]) -> Reply {
        let position = *self.game.position();
        let size = position.size();
        let names = |set: PointSet| {
            size.iter()
                .filter(|&at| set.contains(at))
                .map(|at| size.name(at).to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let chains = |set: PointSet| {
            let by_color =
                Color::ALL.map(|color| (set & position.board().stones(color)).components());
            by_color.into_iter().flatten().map(names).collect::<Vec<_>>().join("\n")
        };
        let is_known = |name: &str| COMMANDS.split(' ').any(|known| known == name);
        let mut reply = String::new();
        match *words {
            ["protocol_version"] => reply += "2",
            ["name"] => reply += "rowbits",
            ["version"] => reply += env!("CARGO_PKG_VERSION"),
            ["known_command", name] => reply = is_known(name).to_string(),
            ["list_commands"] => reply = COMMANDS.replace(' ', "\n"),
            ["quit"] => {}
            ["boardsize", side] => {
                let size =
                    Size::new(parse(side)?, parse(side)?).map_err(|_| "unacceptable size")?;
                self.game = new_game(Position::new(size));
            }
            ["clear_board"] => self.game = new_game(Position::new(size)),
            ["komi", komi] => {
                self.komi =
                    Some(parse(komi)?).filter(|komi: &f64| komi.is_finite()).ok_or(SYNTAX)?
            }
            ["fixed_handicap", count] => {
                let stones = star_points(size, parse(count)?).ok_or("invalid number of stones")?;
                reply = names(self.set_handicap(stones)?);
            }
            ["place_free_handicap", count] => {
                // GTP lets an engine place fewer stones than it was asked for.
                let count = Some(parse(count)?).filter(|count| (2..size.area()).contains(count));
                let counts = 2..=count.ok_or("invalid number of stones")?;
                let stones = counts.rev().find_map(|count| star_points(size, count));
                let anywhere = || size.iter().skip(size.area() / 2 - 1).take(2).collect();
                reply = names(self.set_handicap(stones.unwrap_or_else(anywhere))?);
            }
            ["set_free_handicap", ref vertices @ ..] => {
                let points = vertices.iter().map(|name| parse_move(size, name, "bad vertex list"));
                let stones: PointSet = points
                    .collect::<Reply<Vec<_>>>()?
                    .into_iter()
                    .filter_map(Move::point)
                    .collect();
                let is_valid =
                    stones.len() == vertices.len() && (2..size.area()).contains(&stones.len());
                self.set_handicap(is_valid.then_some(stones).ok_or("bad vertex list")?)?;
            }
            ["play", color, name] => {
                let (color, mv) = (parse(color)?, parse_move(size, name, "illegal move")?);
                self.game.play_as(color, mv).map_err(|_| "illegal move")?;
            }
            ["genmove", color] => reply = size.name(self.generate(parse(color)?)).to_string(),
            ["undo"] => _ = self.game.undo().ok_or("cannot undo")?,
            ["final_score"] => {
                reply = match self.score() {
                    0.0 => "0".into(),
                    lead => format!("{}+{}", if lead > 0.0 { 'B' } else { 'W' }, lead.abs()),
                }
            }
            ["final_status_list", "dead"] => reply = chains(position.dead_stones(0)),
            ["final_status_list", "alive"] => {
                reply = chains(position.board().occupied() - position.dead_stones(0))
            }
            ["final_status_list", "seki"] => {}
            ["showboard"] => reply = format!("\n{position}"),
            ["list_stones", color] => reply = names(position.board().stones(parse(color)?)),
            ["captures", color] => reply = position.prisoners(parse(color)?).to_string(),
            ["all_legal", color] => reply = names(self.turned_to(parse(color)?).legal_moves()),
            [name, ..] if is_known(name) => return Err(SYNTAX),
            _ => return Err("unknown command"),
        }
        Ok(reply)
    }

    fn generate(&mut self, color: Color) -> Move {
        let is_ahead =
            || if color == Color::Black { self.score() > 0.0 } else { self.score() < 0.0 };
        let mv = if self.game.moves().last() == Some(&(!color, Move::Pass)) && is_ahead() {
            Move::Pass
        } else {
            let (game, komi) = (self.turned_to(color), self.whites_bonus());
            search::best_move(&game, komi, self.playouts, &self.policy, &mut self.random)
        };
        self.game.play_as(color, mv).expect("the search gives a legal move");
        mv
    }

    fn turned_to(&self, color: Color) -> Game {
        let mut game = self.game.clone();
        game.set_to_move(color);
        game
    }

    /// Komi, and a point for each handicap stone.
    fn whites_bonus(&self) -> f64 {
        self.komi + f64::from(self.game.handicap())
    }

    /// Black's lead once the dead stones are off.
    fn score(&self) -> f32 {
        let mut game = self.game.clone();
        game.set_komi(self.komi.clamp(-1e9, 1e9) as f32).expect("a finite komi");
        game.final_score(None).expect("the estimate is whole chains")
    }

    fn set_handicap(&mut self, stones: PointSet) -> Reply<PointSet> {
        let position = self.game.position();
        if !position.board().occupied().is_empty() {
            return Err("board not empty");
        }
        let board = Board::from_stones(position.size(), stones, PointSet::EMPTY);
        let start = board.and_then(|board| Position::from_board(board, Color::White));
        self.game = new_game(start.map_err(|_| "bad vertex list")?);
        Ok(stones)
    }
}

fn new_game(start: Position) -> Game {
    Game::with_rules(start, Rules::CHINESE_OGS)
}

fn parse<T: FromStr>(word: &str) -> Reply<T> {
    word.parse().map_err(|_| SYNTAX)
}

fn parse_move(size: Size, name: &str, if_off_board: &'static str) -> Reply<Move> {
    size.parse_move(name)
        .map_err(|error| if error == ParsePointError::Malformed { SYNTAX } else { if_off_board })
}

/// GTP's fixed placement, where the size has one for this many stones.
fn star_points(size: Size, count: usize) -> Option<PointSet> {
    let side = size.width();
    let most = if side < 7 {
        0
    } else if side == 7 || side.is_multiple_of(2) {
        4
    } else {
        9
    };
    if !(2..=most).contains(&count) {
        return None;
    }
    let near = if side < 13 { 2 } else { 3 };
    let (far, mid) = (side - 1 - near, side / 2);
    let ring = [
        (near, far),
        (far, near),
        (near, near),
        (far, far),
        (near, mid),
        (far, mid),
        (mid, far),
        (mid, near),
    ];
    let center = (count > 4 && count % 2 == 1).then_some((mid, mid));
    let places = center.into_iter().chain(ring).take(count);
    places.map(|(x, y)| Point::new(x, y)).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let argument =
        |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let (playouts, random) =
        (argument(1, 10_000)?, fastrand::Rng::with_seed(argument(2, 0)? as u64));
    let game = new_game(Position::new(Size::S19));
    let mut engine = Engine { game, komi: 7.5, playouts, policy: Policy::new(), random };
    for line in io::stdin().lock().split(b'\n') {
        let mut line = String::from_utf8_lossy(&line?).replace('\t', " ");
        line.retain(|symbol| !symbol.is_ascii_control());
        let words: Vec<&str> = line.split('#').take(1).flat_map(str::split_whitespace).collect();
        let (id, words) = match words.split_first() {
            None => continue,
            Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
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
