//! `rowbits go analyze`.

use std::path::Path;

use rowbits::go::{Chain, Game, Point, PointSet, Rules, ScoreError, Scoring, Size};
use rowbits::records::go::{self, Reader, Record, Replay, ReplayOptions};
use rowbits::{AnyBackend, Color};
use serde_json::{Value, json};

use crate::arguments::{GoAnalyze, RuleSet, Show};
use crate::draw::{self, Cell};
use crate::output::{Failure, Output, Place, printable, sources};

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
            let chosen = chosen_rules(options.rule_set, &record, place, output);
            let rules = replay_options(chosen, options).backend(backend);
            let replay = replay(&record, rules, options.moves, place, output)?;
            let preset = chosen.and_then(|_| replay.game().rules().name());
            let chain = at.map(|at| (at, replay.game().position().board().chain_with(backend, at)));
            let grids = grids(backend, replay.game());
            let dead = options.dead.then(|| Count::new(backend, replay.game()));
            let dead = dead.transpose().map_err(|error| error.to_string())?;
            let analysis = Analysis { backend, place, record, replay, preset, chain, dead, grids };
            output.report(|| analysis.json(), || analysis.text(&options.show))
        },
    )
}

/// A game's count without the stones that are estimated to be dead.
struct Count {
    dead: PointSet,
    area: i32,
    /// What the rules count for each side.
    points: Grid,
    /// Black's lead by the rules, before komi.
    lead: f64,
}

impl Count {
    fn new(backend: AnyBackend, game: &Game) -> Result<Self, ScoreError> {
        let (position, rules) = (game.position(), game.rules());
        let dead = position.dead_stones_with(backend, 0);
        let symbols = Color::ALL.map(|color| draw::stone(Some(color)));
        let layers = game.final_points(&dead)?.into_iter().zip(symbols).collect();
        let caption = if rules.scoring() == Scoring::Area { "Area" } else { "Territory" };
        // The record's komi replaces the preset's. Without any, a lead is a number of half points.
        let lead = (2.0 * f64::from(game.final_score(&dead)? + rules.komi())).round() / 2.0;
        let area = position.without_dead(&dead)?.board().area_with(backend);
        Ok(Self { dead, area, points: Grid { key: "counted", caption, show: None, layers }, lead })
    }
}

fn chosen_rules(
    asked: Option<RuleSet>,
    record: &Record,
    place: &Place,
    output: &Output,
) -> Option<Rules> {
    let RuleSet::Preset(preset) = asked? else {
        if let Some(name) = record.property("RU").filter(|_| record.rules().is_none()) {
            output.warn(place, format_args!("RU \"{name:.40}\": these rules are unknown"));
        }
        return record.rules();
    };
    Some(preset)
}

fn replay_options(chosen: Option<Rules>, options: &GoAnalyze) -> ReplayOptions {
    let replay = chosen.map_or(ReplayOptions::new(), |rules| ReplayOptions::new().rules(rules));
    let replay = options.rules.ko_rule().map_or(replay, |ko| replay.ko_rule(ko));
    if options.rules.suicide { replay.suicide(true) } else { replay }
}

fn replay(
    record: &Record,
    options: ReplayOptions,
    moves: Option<usize>,
    place: &Place,
    output: &Output,
) -> Result<Replay, String> {
    record.warnings().iter().for_each(|warning| output.warn(place, warning));
    let options = moves.map_or(options, |moves| options.stop_after(moves));
    let replay = record.replay(options).map_err(|error| error.to_string())?;
    for warning in replay.warnings() {
        output.warn(place, format_args!("{warning}; played as recorded"));
    }
    Ok(replay)
}

/// A file's first game, played out.
pub fn first_game(
    backend: AnyBackend,
    path: &Path,
    moves: Option<usize>,
    output: &Output,
) -> Result<(Record, Replay), String> {
    let mut sources = sources(path, |path| go::files(path));
    let (file, source) = sources.next().ok_or("there is no game")?;
    let place = Place::new(&file, 1);
    let read = || {
        let mut reader = Reader::new(source.map_err(|error| error.to_string())?);
        let record = reader.next().ok_or("there is no game")?.map_err(|error| error.to_string())?;
        if reader.next().is_some() {
            output.warn(&place, "the file has more games; only this one is used");
        } else if sources.next().is_some() {
            output.warn(&place, "the folder has more games; only this one is used");
        }
        let replay = replay(&record, ReplayOptions::new().backend(backend), moves, &place, output)?;
        Ok((record, replay))
    };
    read().map_err(|error: String| format!("{place}: {error}"))
}

/// Sets to draw, each with its symbol; the first that holds a point wins.
struct Grid {
    key: &'static str,
    caption: &'static str,
    show: Option<Show>,
    layers: Vec<(PointSet, Cell)>,
}

impl Grid {
    fn cell(&self, point: Point) -> Cell {
        let layer = self.layers.iter().find(|(points, _)| points.contains(point));
        layer.map_or(draw::stone(None), |&(_, cell)| cell)
    }
}

fn grids(backend: AnyBackend, game: &Game) -> [Grid; 7] {
    let (position, board) = (game.position(), game.position().board());
    let reach = board.reach_with(backend);
    let (alive, ladders) = (position.pass_alive_with(backend), position.ladders_with(backend));
    let by_color = |points: &dyn Fn(Color) -> PointSet| {
        Color::ALL.map(|color| (points(color), draw::stone(Some(color)))).to_vec()
    };
    let marked = |points| vec![(points, ('#', draw::MARK))];
    let shared = reach.points(Color::Black) & reach.points(Color::White);
    let reach =
        [vec![(shared, ('*', draw::MARK))], by_color(&|color| reach.points(color))].concat();
    let classes = *board.liberty_classes_with(backend).sets();
    let liberties = classes.into_iter().zip("123+".chars()).flat_map(|(class, symbol)| {
        Color::ALL.map(|color| (class & board.stones(color), (symbol, draw::style(color))))
    });
    let grid = |key, show, caption, layers| Grid { key, caption, show, layers };
    [
        grid("board", None, "", by_color(&|color| board.stones(color))),
        grid("reach", None, "Empty points that reach X Black only, O White only, * both", reach),
        grid("legal", Some(Show::Legal), "Legal moves", marked(game.legal_moves_with(backend))),
        grid("liberties", Some(Show::Liberties), "Liberties of each chain", liberties.collect()),
        grid(
            "pass_alive",
            Some(Show::PassAlive),
            "Pass-alive",
            by_color(&|color| alive.owned(color)),
        ),
        grid(
            "ladder_stones",
            Some(Show::LadderStones),
            "Caught in ladders",
            marked(ladders.stones()),
        ),
        grid(
            "ladder_moves",
            Some(Show::LadderMoves),
            "Working ladder moves",
            marked(ladders.moves()),
        ),
    ]
}

struct Analysis<'a> {
    backend: AnyBackend,
    place: &'a Place,
    record: Record,
    replay: Replay,
    preset: Option<&'static str>,
    chain: Option<(Point, Chain)>,
    dead: Option<Count>,
    grids: [Grid; 7],
}

fn names(size: Size, points: PointSet) -> Vec<String> {
    size.iter().filter(|&at| points.contains(at)).map(|at| size.name(at).to_string()).collect()
}

impl Analysis<'_> {
    fn json(&self) -> Value {
        let position = self.replay.game().position();
        let (size, board) = (position.size(), position.board());
        let mut object = self.place.json(json!({
            "size": size.to_string(),
            "moves": self.replay.moves(),
            "to_move": position.to_move().to_string(),
            "ko": position.ko().map(|ko| size.name(ko).to_string()),
            "komi": self.record.komi().unwrap_or(0.0),
            "handicap": self.record.handicap(),
            "result": self.record.result(),
            "rules": self.preset,
            "black": board.stones(Color::Black).len(),
            "white": board.stones(Color::White).len(),
            "area": board.area_with(self.backend),
        }));
        for grid in self.grids.iter().chain(self.dead.as_ref().map(|count| &count.points)) {
            let symbols: Vec<char> = size.iter().map(|point| grid.cell(point).0).collect();
            object[grid.key] = symbols.chunks(size.width()).map(String::from_iter).collect();
        }
        if let Some((_, chain)) = self.chain {
            let [stones, liberties] =
                [chain.stones(), chain.liberties()].map(|set| names(size, set));
            object["chain"] = json!({ "stones": stones, "liberties": liberties });
        }
        if let Some(Count { dead, area, lead, .. }) = self.dead {
            object["score"] = (lead - self.record.komi().unwrap_or(0.0)).into();
            (object["dead"], object["dead_area"]) = (names(size, dead).into(), area.into());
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

        if let Some(Count { dead, points, .. }) = &self.dead {
            let drawn = draw::go_board(size, |point| match self.grids[0].cell(point) {
                _ if dead.contains(point) => ('#', draw::MARK),
                cell => cell,
            });
            let list = draw::list(&names(size, *dead));
            text += &format!("\n\nStones estimated to be dead (drawn as #): {list}\n{drawn}");
            let drawn = draw::go_board(size, |point| points.cell(point));
            text += &format!("\n\n{} without them:\n{drawn}", points.caption);
        }

        let (reach, area) = (board.reach_with(self.backend), board.area_with(self.backend));
        text.push('\n');
        for color in Color::ALL {
            let (name, stones) = (draw::capitalized(color), board.stones(color).len());
            let (reached, alone) = (reach.count(color), reach.territory(color).len());
            text += &format!("\n{name}: stones {stones}, reach {reached}, territory {alone}");
        }
        let komi = self.record.komi().unwrap_or(0.0);
        let margin = |area: i32| draw::margin(f64::from(area) - komi);
        text += &format!(
            "\nArea score: {area:+}; with komi {komi} and every stone alive, {}",
            margin(area)
        );
        if let Some(Count { area, lead, .. }) = self.dead {
            text += &format!("\nWithout the dead stones: {area:+}; with komi, {}", margin(area));
            if let Some(name) = self.preset {
                text += &format!("\nUnder {name} rules: {}", draw::margin(lead - komi));
            } else if lead != f64::from(area) {
                text += &format!("\nUnder the game's rules: {}", draw::margin(lead - komi));
            }
        }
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
