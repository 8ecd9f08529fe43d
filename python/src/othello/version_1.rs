//! What the first version of the pickles had beside a game's bytes.

use rowbits::Color;
use rowbits::othello::{Game, Margin, Outcome};
use rowbits::records::othello::Record;

/// The game with a result as text: that of a transcript, such as `34-30` or `0-1`, or the latter with GGF's
/// cause after it, as in `0-1:t`.
pub fn with_result(mut game: Game, result: &str) -> Option<Game> {
    let Some((verdict, cause)) = result.split_once(':') else {
        let line = format!("{} {result}", Record::from_game(&game));
        return line.parse().ok().as_ref().map(Record::game);
    };
    let winner = Color::ALL[["1-0", "0-1"].iter().position(|&known| known == verdict)?];
    let margins = [("r", Margin::Resignation), ("t", Margin::Time), ("s", Margin::Agreement)];
    let (_, margin) = margins.into_iter().find(|&(known, _)| known == cause)?;
    game.set_outcome(Some(Outcome::Win(winner, margin)));
    Some(game)
}
