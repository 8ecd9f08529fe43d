//! Writing GGF.

use alloc::{format, string::String};

use super::{Margin, Outcome, Record, Variant};
use crate::Color;
use crate::othello::SquareSet;

impl Record {
    /// The game as one line of GGF, with its start, its variant, and its result with any cause. The scores of
    /// a board's moves are left out.
    ///
    /// ```
    /// use rowbits::othello::{Game, Margin, Outcome, Square};
    /// use rowbits::{Color, records::othello::Record};
    ///
    /// let mut game = Game::new();
    /// game.play("f5".parse::<Square>()?)?;
    /// game.set_outcome(Some(Outcome::Win(Color::Black, Margin::Resignation)));
    /// let ggf = Record::from_game(&game).to_ggf();
    /// assert!(ggf.starts_with("(;GM[Othello]TY[8]RE[+64:r]") && ggf.ends_with("B[f5];)"));
    /// assert_eq!(ggf.parse::<Record>()?.outcome(), game.outcome());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_ggf(&self) -> String {
        let mark = |disc: Option<Color>| disc.map_or('-', |color| ['*', 'O'][color as usize]);
        let (start, side) = (self.start(), mark(Some(self.start().to_move())));
        let cells: String =
            (!SquareSet::EMPTY).iter().map(|square| mark(start.get(square))).collect();
        let moves: String = self
            .pairs()
            .map(|(position, mv)| format!("{}[{mv}]", ['B', 'W'][position.to_move() as usize]))
            .collect();
        let variant = match self.variant() {
            Some(Variant::Anti) => "a",
            Some(Variant::Komi) => "k",
            None => "",
        };
        format!("(;GM[Othello]TY[8{variant}]{}BO[8 {cells} {side}]{moves};)", self.ggf_result())
    }

    /// `RE` has Black's lead, and after a colon the cause of a result that counts no discs.
    fn ggf_result(&self) -> String {
        match (self.lead(), self.outcome()) {
            (Some(lead), _) => format!("RE[{lead:+}]"),
            (None, Some(Outcome::Win(winner, margin))) => {
                let result = match margin {
                    Margin::Resignation => "64:r",
                    Margin::Time => "64:t",
                    Margin::Agreement => "64:s",
                    // No board ends in an odd lead, so this reads back as a win without a margin.
                    _ => "1",
                };
                format!("RE[{}{result}]", ['+', '-'][winner as usize])
            }
            (None, Some(Outcome::Draw)) => "RE[+0:s]".into(),
            (None, None) => String::new(),
        }
    }
}
