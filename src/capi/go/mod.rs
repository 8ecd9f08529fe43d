//! Go for C.

mod batch;
mod branch;
mod direct;
mod game;
mod katago;
mod lists;
mod logits;
mod planes;
mod playouts;
mod position;
mod priors;
mod queries;
mod rules;
mod scores;
mod search;
mod self_play;
mod sets;
mod tracked;
mod types;
mod weighted;

// What the files of `each_game/` need to know of this game.
use batch::rowbits_go_batch as rowbits_any_batch;
use search::rowbits_go_search as rowbits_any_search;

macro_rules! symbol {
    ($name:literal) => {
        concat!("rowbits_go_", $name)
    };
}

#[allow(clippy::duplicate_mod, reason = "each game has these calls")]
#[path = "../each_game/search.rs"]
mod search_calls;
#[allow(clippy::duplicate_mod, reason = "each game has these calls")]
#[path = "../each_game/self_play.rs"]
mod self_play_calls;
