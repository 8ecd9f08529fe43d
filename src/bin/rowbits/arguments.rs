//! The command line. Doc comments here are the help text.

use std::time::Duration;
use std::{env, path::PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use rowbits::go::{KoRule, Rules, RulesError, Size};

use crate::output::printable;

/// SIMD board kernels for Go and Othello
#[derive(Parser)]
#[command(name = "rowbits", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Force a back end: scalar, portable, avx2, avx512 or neon
    #[arg(long, global = true, value_name = "NAME")]
    pub backend: Option<String>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

impl Arguments {
    /// Exits on a wrong argument. The message would echo it, so it comes from a printable copy.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            let printable = env::args_os().map(|argument| printable(argument.display()));
            Self::try_parse_from(printable).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Show the back end in use, and those that run here
    Info,
    /// Go, from 1x1 to 21x21
    #[command(subcommand)]
    Go(GoCommand),
    /// Othello
    #[command(subcommand)]
    Othello(OthelloCommand),
}

#[derive(Subcommand)]
pub enum GoCommand {
    /// Replay SGF records or read diagrams, and show chains, reach, score and tactics
    Analyze(GoAnalyze),
    /// Count the move sequences of a given length
    Perft(GoPerft),
    /// Play random games, and show who wins and who owns each point
    Playouts(GoPlayouts),
}

#[derive(Subcommand)]
pub enum OthelloCommand {
    /// Replay games or read boards, and show legal moves, stable discs and the score
    Analyze {
        /// Transcripts, OBF, PGN, GGF or WTHOR files, or folders of them; `-` or none reads standard input
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Find the final score of late positions under perfect play, and a best move
    ///
    /// The score is for the player to move, and the winner gets the empty squares. A GGF game's komi is not counted,
    /// and scores that a file states are not checked. A GGF anti game, which is won with fewer discs, is an error.
    ///
    /// Boards, and with --all a board's moves, are spread over the threads, each of which has a table of 16 MiB. When
    /// there are fewer of them than threads, several threads share one. Only the nodes, the seconds and what fits in a
    /// time limit depend on that.
    ///
    /// Results come in input order, each as soon as those before it are done, and memory does not grow with the input.
    /// The progress bar knows of the next 16,384 boards, and is not shown while boards are typed in.
    Solve(OthelloSolve),
    /// Count the move sequences of a given length
    Perft {
        /// The number of moves; a pass is one
        depth: u8,
    },
    /// Play random games from the start
    Playouts(Batch),
}

#[derive(Args)]
pub struct OthelloSolve {
    /// Transcripts, OBF, PGN, GGF or WTHOR files, or folders of them; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Solve the position after N moves, passes included [default: the end]
    ///
    /// Passes that a transcript leaves out count too. A game that ends sooner is an error.
    #[arg(long = "move", value_name = "N")]
    pub moves: Option<usize>,
    /// Find the value of every legal move
    ///
    /// Of equally good moves, it may name another first than a run without --all.
    #[arg(long)]
    pub all: bool,
    /// Find only whether it is a win, a draw or a loss, which is faster
    #[arg(long)]
    pub outcome: bool,
    /// Give each board, or with --all each move, this long; then print the bounds and the best move so far
    ///
    /// Running out of time is no error. With --all, the best move is then only one with the highest proved bound.
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub max_seconds: Option<Duration>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Refuse an unfinished board with more empty squares; each further one takes about twice as long
    /// [default: 28, or any with --max-seconds]
    #[arg(long, value_name = "E", value_parser = value_parser!(u8).range(..=64))]
    pub max_empty: Option<u8>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, 0 or more")
}

#[derive(Args)]
pub struct GoAnalyze {
    /// SGF files, folders of them, or diagrams; `-` or none reads standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Stop after N moves, passes included [default: the end]
    #[arg(long = "move", value_name = "N")]
    pub moves: Option<usize>,
    /// Show the chain on a point, such as Q16, and its liberties
    #[arg(long, value_name = "POINT")]
    pub at: Option<String>,
    /// Also draw these grids (JSON always has them all)
    #[arg(long, value_name = "GRID", value_delimiter = ',')]
    pub show: Vec<Show>,
    /// Estimate the dead stones, draw them and count the game [default: only if passes end it]
    #[arg(long)]
    pub dead: bool,
    /// A preset such as japanese, perhaps with changes as in japanese,komi=5.5; or `record` for each
    /// game's own. --ko and --suicide override it
    #[arg(long = "rules", value_name = "NAME", value_parser = rule_set, default_value = "record")]
    pub rule_set: RuleSet,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Clone, Copy)]
pub enum RuleSet {
    Preset(Rules),
    Record,
}

fn rule_set(name: &str) -> Result<RuleSet, String> {
    if name.eq_ignore_ascii_case("record") {
        return Ok(RuleSet::Record);
    }
    name.parse().map(RuleSet::Preset).map_err(|error| {
        let other = if error == RulesError::UnknownPreset { ", or record" } else { "" };
        format!("{error}{other}")
    })
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Show {
    Legal,
    Liberties,
    #[value(alias = "pass_alive")]
    PassAlive,
    #[value(alias = "ladder_stones")]
    LadderStones,
    #[value(alias = "ladder_moves")]
    LadderMoves,
    All,
}

#[derive(Args)]
pub struct RuleFlags {
    /// The ko rule [default: the record's, or else simple]
    #[arg(long, value_name = "RULE")]
    ko: Option<Ko>,
    /// Allow a chain of two or more stones to remove itself
    #[arg(long)]
    suicide: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Ko {
    Simple,
    Positional,
    Situational,
}

impl RuleFlags {
    pub const fn are_given(&self) -> bool {
        self.ko.is_some() || self.suicide
    }

    pub fn applied_to(&self, rules: Rules) -> Rules {
        let ko = self.ko.map_or(rules.ko(), |ko| match ko {
            Ko::Simple => KoRule::Simple,
            Ko::Positional => KoRule::Positional,
            Ko::Situational => KoRule::Situational,
        });
        rules.with_ko(ko).with_suicide(self.suicide || rules.allows_suicide())
    }
}

#[derive(Args)]
pub struct GoPerft {
    /// The number of moves; a pass is one
    pub depth: u8,
    /// The board's size
    #[arg(long, value_name = "WxH", default_value = "19x19")]
    pub size: Size,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Args)]
pub struct GoPlayouts {
    #[command(flatten)]
    pub batch: Batch,
    /// The size of the empty board to start from [default: 19x19]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Start from this file's first game or diagram; `-` reads standard input
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Start after N moves of that game [default: its end]
    #[arg(long = "move", value_name = "N", requires = "from")]
    pub moves: Option<usize>,
    /// The komi [default: an SGF record's, which is 0 without KM, or else 7.5]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = finite)]
    pub komi: Option<f64>,
}

#[derive(Args)]
pub struct Batch {
    /// The number of games
    #[arg(value_parser = value_parser!(u64).range(1..=1 << 48))]
    pub count: u64,
    /// The same seed gives the same games on any back end and number of threads
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}
