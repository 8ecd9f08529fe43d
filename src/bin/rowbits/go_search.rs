//! `rowbits go perft` and `rowbits go playouts`.

use rowbits::go::{Game, Move, Playout, Playouts, Position, Rules, Size};
use rowbits::{AnyBackend, Color};
use serde_json::json;

use crate::arguments::{GoPerft, GoPlayouts};
use crate::output::{Failure, Output};
use crate::work::{Tally, report_perft};
use crate::{draw, go_replay};

pub fn perft(backend: AnyBackend, options: &GoPerft, output: &mut Output) -> Result<(), Failure> {
    let game =
        Game::with_rules(Position::new(options.size), options.rules.applied_to(Rules::BASIC));
    let (roots, depth) = match options.depth.checked_sub(1) {
        Some(depth) => {
            let after = |mv| {
                let mut next = game.clone();
                next.play_with(backend, mv).is_ok().then_some(next)
            };
            (
                options.size.iter().map(Move::Play).chain([Move::Pass]).filter_map(after).collect(),
                depth,
            )
        }
        None => (vec![game], 0),
    };
    report_perft(&roots, |root| root.perft_with(backend, depth), output)
}

pub fn playouts(
    backend: AnyBackend,
    options: &GoPlayouts,
    output: &mut Output,
) -> Result<(), Failure> {
    let (start, recorded_komi) = match &options.from {
        Some(path) => {
            let (record, replay) = go_replay::first_game(backend, path, options.moves, output)?;
            (*replay.game().position(), record.komi())
        }
        None => (Position::new(options.size.unwrap_or(Size::S19)), None),
    };
    let (size, komi) = (start.size(), options.komi.or(recorded_komi).unwrap_or(7.5));
    if let Some(asked) = options.size.filter(|&asked| asked != size) {
        return Err(format!("--size {asked}: the board in the file is {size}").into());
    }

    let tally = Tally::of(&options.batch, |first, count| {
        let mut games = vec![Playout::default(); count];
        Playouts::new(options.batch.seed).starting_at(first).run_with(backend, &start, &mut games);
        let mut tally = Tally::default();
        tally.ownership = vec![0; size.area()];
        for game in &games {
            tally.add(game.moves(), game.score(), komi);
            for (color, sign) in Color::ALL.into_iter().zip([1, -1]) {
                for index in game.owned(color).iter().filter_map(|point| size.index(point)) {
                    tally.ownership[index] += sign;
                }
            }
        }
        tally
    })?;

    let ownership: Vec<f64> = tally.ownership.iter().map(|&sum| tally.mean(sum)).collect();
    let json = || {
        let mut object = tally.json();
        object["komi"] = json!(komi);
        object["mean_area"] = json!(tally.mean_score());
        object["ownership"] = json!(ownership.chunks(size.width()).collect::<Vec<_>>());
        object
    };
    output.report(json, || {
        let map =
            draw::go_board(size, |at| shade(size.index(at).map_or(0.0, |index| ownership[index])));
        format!(
            "{}\nMean area {:+.2}, komi {komi}\n\n\
             Ownership: X above 0.6, x above 0.2, o below -0.2, O below -0.6\n{map}",
            tally.text(),
            tally.mean_score()
        )
    })
}

fn shade(ownership: f64) -> draw::Cell {
    let (symbol, style) =
        draw::stone(Some(if ownership > 0.0 { Color::Black } else { Color::White }));
    match ownership.abs() {
        ..=0.2 => draw::stone(None),
        ..=0.6 => (symbol.to_ascii_lowercase(), style),
        _ => (symbol, style),
    }
}
