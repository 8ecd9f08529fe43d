//! Who won a Go game, as text and as JSON.

use rowbits::Color;
use rowbits::go::{Count, Game, Margin, Outcome, Position, Rules, Scoring};
use serde_json::{Value, json};

use crate::draw;
use crate::go_grids::{Grid, names};

/// A game's count, with estimated dead stones.
pub struct Counted {
    count: Count,
    /// The position once they are off.
    cleared: Position,
    /// What the rules count for each side.
    points: Grid,
    /// If nobody names the rules, the count that Japanese ones would give.
    by_territory: Option<Count>,
}

impl Counted {
    pub fn new(game: &Game, are_rules_unknown: bool) -> Result<Self, String> {
        let text = |error: &dyn std::error::Error| error.to_string();
        let count = game.count(None).map_err(|error| text(&error))?;
        let cleared = game.position().without_dead(&count.dead()).map_err(|error| text(&error))?;
        let is_area = game.rules().scoring() == Scoring::Area;
        let counted = |color| if is_area { count.owned(color) } else { count.territory(color) };
        let layers = Color::ALL.map(|color| (counted(color), draw::stone(Some(color)))).into();
        let caption = if is_area { "Area" } else { "Territory" };
        let mut by_territory = None;
        if are_rules_unknown {
            let mut japanese = game.clone();
            japanese.set_rules(Rules::JAPANESE).map_err(|error| text(&error))?;
            by_territory = Some(japanese.count(&count.dead()).map_err(|error| text(&error))?);
        }
        Ok(Self {
            count,
            cleared,
            points: Grid { key: "counted", caption, show: None, layers },
            by_territory,
        })
    }

    pub fn lead(&self) -> f32 {
        self.count.lead()
    }

    pub fn add_json(&self, object: &mut Value) {
        let size = self.cleared.size();
        object["final_score"] = decimal(self.lead()).into();
        object["count"] = count_json(&self.count);
        if let Some(other) = &self.by_territory {
            object["count_by_territory"] = count_json(other);
        }
        object["dead"] = names(size, self.count.dead()).into();
        object["dead_area"] = self.cleared.board().area().into();
        object[self.points.key] = self.points.json(size);
    }

    /// The `stones` with the dead ones marked, and the points that count.
    pub fn boards(&self, stones: &Grid) -> String {
        let (size, dead) = (self.cleared.size(), self.count.dead());
        let marked =
            |point| if dead.contains(point) { ('#', draw::MARK) } else { stones.cell(point) };
        format!(
            "\n\nStones estimated to be dead (drawn as #): {}\n{}\n\n{} without them:\n{}",
            draw::list(&names(size, dead)),
            draw::go_board(size, marked),
            self.points.caption,
            draw::go_board(size, |point| self.points.cell(point)),
        )
    }

    pub fn sums(&self, preset: Option<&str>) -> String {
        // A further line is the note on assumed rules, which has been given as a warning.
        let lines = |count: &Count| -> String {
            count.to_string().lines().take(3).map(|line| format!("\n  {line}")).collect()
        };
        match (&self.by_territory, preset) {
            (Some(other), _) => format!(
                "\nThe record names no rules. Counted by area:{}\nCounted by territory:{}",
                lines(&self.count),
                lines(other)
            ),
            (None, Some(name)) => format!("\nCounted under {name} rules:{}", lines(&self.count)),
            (None, None) => format!("\nCounted under the game's rules:{}", lines(&self.count)),
        }
    }
}

/// The number as it prints. Merely widened, a komi of 6.1 would be 6.099999904632568.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

fn count_json(count: &Count) -> Value {
    let mut object = json!({ "lead": decimal(count.lead()) });
    for color in Color::ALL {
        let parts = count.parts(color);
        object[color.to_string()] = json!({
            "stones": parts.stones,
            "territory": parts.territory,
            "prisoners": parts.prisoners,
            "komi": decimal(parts.komi),
            "handicap_bonus": parts.handicap_bonus,
            "button": parts.button,
            "tax": parts.tax,
            "total": decimal(parts.total()),
        });
    }
    object
}

pub fn outcome_json(outcome: Outcome) -> Value {
    json!({
        "winner": outcome.winner().map(|color| color.to_string()),
        "margin": outcome.margin(),
        "reason": outcome.reason().to_string(),
    })
}

pub fn in_words(outcome: Outcome) -> String {
    let Outcome::Win(winner, margin) = outcome else {
        return if outcome == Outcome::Draw { "a draw" } else { "no result" }.into();
    };
    let how = match margin {
        Margin::Points(points) => format!("by {points}"),
        Margin::Resignation => "by resignation".into(),
        Margin::Time => "on time".into(),
        Margin::Forfeit => "by forfeit".into(),
        _ => "by an unknown margin".into(),
    };
    format!("{} won {how} ({outcome})", draw::capitalized(winner))
}
