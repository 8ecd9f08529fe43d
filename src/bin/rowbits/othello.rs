//! The `rowbits othello` commands.

use std::path::PathBuf;

use rowbits::othello::{Board, Playout, Playouts, Position, Square, SquareSet};
use rowbits::records::othello::{self, Reader};
use rowbits::{AnyBackend, Color};
use serde_json::json;

use crate::arguments::Batch;
use crate::draw;
use crate::output::{Failure, Output, Place};
use crate::work::{Tally, report_perft};

pub fn analyze(backend: AnyBackend, files: &[PathBuf], output: &mut Output) -> Result<(), Failure> {
    output.for_each_game(
        files,
        |path| othello::files(path),
        Reader::new,
        |output, place, record| {
            let mut position = record.end();
            if position.legal_moves_with(backend).is_empty() {
                position.pass();
            }
            let is_over = position.board().is_over_with(backend);
            if let Some([black, white]) = record.result().filter(|_| is_over) {
                let stated = i64::from(black) - i64::from(white);
                if ![position.final_score(), position.disc_difference()]
                    .map(i64::from)
                    .contains(&stated)
                {
                    output.warn(
                        place,
                        format_args!("the moves do not give the stated {black}-{white}"),
                    );
                }
            }
            report(backend, place, &position, is_over, output)
        },
    )
}

fn report(
    backend: AnyBackend,
    place: &Place,
    position: &Position,
    is_over: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    let (legal, stable) =
        (position.legal_moves_with(backend), position.board().stable_with(backend));
    let names = |set: SquareSet| set.iter().map(|square| square.to_string()).collect::<Vec<_>>();
    let row = |y| (0..8).filter_map(move |x| Square::new(x, y));
    let [black, white] = Color::ALL.map(|color| position.discs(color).len());
    let json = || {
        let symbols = |y| row(y).map(|square| draw::stone(position.get(square)).0).collect();
        place.json(json!({
            "board": (0..8).map(symbols).collect::<Vec<String>>(),
            "to_move": (!is_over).then(|| position.to_move().to_string()),
            "black": black,
            "white": white,
            "score": is_over.then(|| position.final_score()),
            "legal": names(legal),
            "stable": names(stable),
        }))
    };
    output.report(json, || {
        let cell =
            |at| if legal.contains(at) { ('+', draw::MARK) } else { draw::stone(position.get(at)) };
        let board: String = (0..8).map(|y| draw::row(y + 1, row(y).map(cell))).collect();
        let turn = if is_over {
            match position.final_score() {
                0 => "Game over: a draw".into(),
                lead => format!("Game over: {}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
            }
        } else {
            let player = draw::capitalized(position.to_move());
            format!("{player} to move\nLegal (drawn as +): {}", draw::list(&names(legal)))
        };
        format!(
            "{place} ({backend} back end)\n\n   a b c d e f g h{board}\n{turn}\n\
             Discs: Black (X) {black}, White (O) {white}\nStable: {}",
            draw::list(&names(stable))
        )
    })
}

pub fn perft(backend: AnyBackend, depth: u8, output: &mut Output) -> Result<(), Failure> {
    // No game has a pass or an end within five moves, so these subtrees miss nothing.
    let split = depth.min(5);
    let mut roots = vec![Board::START];
    for _ in 0..split {
        let children = roots.iter().flat_map(|board| board.children_with(backend));
        roots = children.map(|child| child.board()).collect();
    }
    report_perft(&roots, |root| root.perft_with(backend, depth - split), output)
}

pub fn playouts(backend: AnyBackend, batch: &Batch, output: &mut Output) -> Result<(), Failure> {
    let tally = Tally::of(batch, |first, count| {
        let mut games = vec![Playout::default(); count];
        Playouts::new(batch.seed).starting_at(first).run_with(
            backend,
            &Position::START,
            &mut games,
        );
        let mut tally = Tally::default();
        games.iter().for_each(|game| tally.add(game.moves(), game.score(), 0.0));
        tally
    })?;
    output.report(|| tally.json(), || tally.text())
}
