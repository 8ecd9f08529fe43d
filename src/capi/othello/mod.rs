//! Othello for C.

mod batch;
mod board;
mod boards;
mod direct;
mod logits;
mod patterns;
mod planes;
mod search;
mod self_play;
mod solve;
mod types;

// What the files of `each_game/` need to know of this game.
use batch::rowbits_othello_batch as rowbits_any_batch;
use search::rowbits_othello_search as rowbits_any_search;

macro_rules! symbol {
    ($name:literal) => {
        concat!("rowbits_othello_", $name)
    };
}

#[allow(clippy::duplicate_mod, reason = "each game has these calls")]
#[path = "../each_game/search.rs"]
mod search_calls;
#[allow(clippy::duplicate_mod, reason = "each game has these calls")]
#[path = "../each_game/self_play.rs"]
mod self_play_calls;
