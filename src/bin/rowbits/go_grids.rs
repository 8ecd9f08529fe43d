//! Sets of points of a Go game, to draw or to list.

use rowbits::go::{Game, Point, PointSet, Size};
use rowbits::{AnyBackend, Color};
use serde_json::Value;

use crate::arguments::Show;
use crate::draw::{self, Cell};

/// Sets to draw, each with its symbol; the first that holds a point wins.
pub struct Grid {
    pub key: &'static str,
    pub caption: &'static str,
    pub show: Option<Show>,
    pub layers: Vec<(PointSet, Cell)>,
}

impl Grid {
    pub fn cell(&self, point: Point) -> Cell {
        let layer = self.layers.iter().find(|(points, _)| points.contains(point));
        layer.map_or(draw::stone(None), |&(_, cell)| cell)
    }

    /// A string for each row, from the top.
    pub fn json(&self, size: Size) -> Value {
        let symbols: Vec<char> = size.iter().map(|point| self.cell(point).0).collect();
        symbols.chunks(size.width()).map(String::from_iter).collect()
    }
}

pub fn grids(backend: AnyBackend, game: &Game) -> [Grid; 7] {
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

pub fn names(size: Size, points: PointSet) -> Vec<String> {
    size.iter().filter(|&at| points.contains(at)).map(|at| size.name(at).to_string()).collect()
}
