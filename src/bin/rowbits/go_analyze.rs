//! `rowbits go analyze`.

use rowbits::go::{Chain, Count, Point, Rules};
use rowbits::records::go::{self, Reader, Record, Replay, ReplayOptions};
use rowbits::{AnyBackend, Color};
use serde_json::{Value, json};

use crate::arguments::{GoAnalyze, RuleSet, Show};
use crate::draw;
use crate::go_grids::{Grid, grids, names};
use crate::go_replay::replay;
use crate::go_result::{self, Counted};
use crate::output::{Failure, Output, Place, printable};

pub fn run(backend: AnyBackend, options: &GoAnalyze, output: &mut Output) -> Result<(), Failure> {
    output.for_each_game(
        &options.files,
        |path| go::files(path),
        Reader::new,
        |output, place, record| {
            let at = options.at.as_ref().map(|name| {
                record.size().parse_point(name).map_err(|error| format!("--at {name}: {error}"))
            });
            let at = at.transpose()?;
            let named = named_rules(options.rule_set, &record, place, output);
            let mut how = ReplayOptions::new().backend(backend);
            if named.is_some() || options.rules.are_given() {
                how = how.rules(options.rules.applied_to(named.unwrap_or(Rules::BASIC)));
            }
            let replay = replay(&record, how, options.moves, place, output)?;
            let game = replay.game();
            let preset = named.and_then(|_| game.rules().with_encore(false).name());
            let chain = at.map(|at| (at, game.position().board().chain_with(backend, at)));
            let counted = (options.dead || game.ending().is_some())
                .then(|| Counted::new(game, named.is_none()));
            let counted = counted.transpose()?;
            if counted.is_some() && named.is_none() {
                output.warn(place, format_args!("{} (--rules japanese)", Count::ASSUMED_RULES));
            }
            let (grids, takes_dead_off) = (grids(backend, game), options.dead);
            let analysis = Analysis {
                backend,
                place,
                record,
                replay,
                preset,
                chain,
                counted,
                takes_dead_off,
                grids,
            };
            output.report(|| analysis.json(), || analysis.text(&options.show))
        },
    )
}

/// The rules that the caller or the record names, if either does.
fn named_rules(asked: RuleSet, record: &Record, place: &Place, output: &Output) -> Option<Rules> {
    let RuleSet::Preset(preset) = asked else {
        if let Some(name) = record.property("RU").filter(|_| record.rules().is_none()) {
            output.warn(place, format_args!("RU \"{name:.40}\": these rules are unknown"));
        }
        return record.rules();
    };
    Some(preset)
}

struct Analysis<'a> {
    backend: AnyBackend,
    place: &'a Place,
    record: Record,
    replay: Replay,
    preset: Option<&'static str>,
    chain: Option<(Point, Chain)>,
    counted: Option<Counted>,
    /// Whether `score` is that of the board without its dead stones.
    takes_dead_off: bool,
    grids: [Grid; 7],
}

impl Analysis<'_> {
    fn json(&self) -> Value {
        let (game, position) = (self.replay.game(), self.replay.game().position());
        let (size, board) = (position.size(), position.board());
        let counted = self.counted.as_ref().filter(|_| self.takes_dead_off);
        let mut object = self.place.json(json!({
            "size": size.to_string(),
            "moves": self.replay.moves(),
            "to_move": position.to_move().to_string(),
            "ko": position.ko().map(|ko| size.name(ko).to_string()),
            "komi": go_result::decimal(game.rules().komi()),
            "handicap": game.handicap(),
            "result": self.record.result(),
            "rules": self.preset,
            "black": board.stones(Color::Black).len(),
            "white": board.stones(Color::White).len(),
            "area": board.area_with(self.backend),
            "score": go_result::decimal(counted.map_or_else(|| game.score_with(self.backend), Counted::lead)),
            "outcome": game.outcome().map(go_result::outcome_json),
        }));
        for grid in &self.grids {
            object[grid.key] = grid.json(size);
        }
        if let Some((_, chain)) = self.chain {
            let [stones, liberties] =
                [chain.stones(), chain.liberties()].map(|set| names(size, set));
            object["chain"] = json!({ "stones": stones, "liberties": liberties });
        }
        if let Some(counted) = &self.counted {
            counted.add_json(&mut object);
        }
        object
    }

    /// The board stands between blank lines just as the library prints it, so it reads back.
    fn text(&self, show: &[Show]) -> String {
        let position = self.replay.game().position();
        let (size, board) = (position.size(), position.board());
        let chain = self.chain.map(|(_, chain)| chain).unwrap_or_default();
        let mut text = format!("{}\n\n", self.title());
        text += &draw::go_board(size, |point| match self.grids[0].cell(point) {
            (symbol, style) if chain.stones().contains(point) => (symbol, style.invert()),
            _ if chain.liberties().contains(point) => ('+', draw::MARK),
            cell => cell,
        });
        text += &format!("\n{} to move", draw::capitalized(position.to_move()));
        text.extend(position.ko().map(|ko| format!(", ko at {}", size.name(ko))));

        if let Some((at, chain)) = self.chain {
            text += &format!("\n\nChain at {}: ", size.name(at));
            text += &board.get(at).map_or("none, the point is empty".into(), |color| {
                let [stones, liberties] = [chain.stones(), chain.liberties()]
                    .map(|set| format!("{}: {}", set.len(), draw::list(&names(size, set))));
                format!("{color}\n  stones    {stones}\n  liberties {liberties} (drawn as +)")
            });
        }
        let is_wanted = |name: Show| show.contains(&name) || show.contains(&Show::All);
        for grid in self.grids[1..].iter().filter(|grid| grid.show.is_none_or(is_wanted)) {
            text += &format!("\n\n{}:\n{}", grid.caption, draw::go_board(size, |at| grid.cell(at)));
        }

        text.extend(self.counted.as_ref().map(|counted| counted.boards(&self.grids[0])));

        let (reach, area) = (board.reach_with(self.backend), board.area_with(self.backend));
        text.push('\n');
        for color in Color::ALL {
            let (name, stones) = (draw::capitalized(color), board.stones(color).len());
            let (reached, alone) = (reach.count(color), reach.territory(color).len());
            text += &format!("\n{name}: stones {stones}, reach {reached}, territory {alone}");
        }
        let game = self.replay.game();
        text += &format!("\nArea score: {area:+}, with every stone alive and before komi");
        match &self.counted {
            Some(counted) => text += &counted.sums(self.preset),
            None => text += "\nThe game has not ended in passes. --dead counts it as it is",
        }
        text.extend(game.outcome().map(|outcome| {
            let source = if game.given_outcome().is_some() { ", as recorded" } else { "" };
            format!("\nOutcome{source}: {}", go_result::in_words(outcome))
        }));
        text
    }

    fn title(&self) -> String {
        let record = &self.record;
        let mut title =
            format!("{}: {}, after move {}", self.place, record.size(), self.replay.moves());
        if record.handicap() > 0 {
            title += &format!(", handicap {}", record.handicap());
        }
        title.extend(self.preset.map(|name| format!(", {name} rules")));
        title.extend(record.result().map(|result| format!(", result {}", printable(result))));
        title + &format!(" ({} back end)", self.backend)
    }
}
