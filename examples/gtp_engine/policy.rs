//! How the engine plays a game out: ataris, then good shape near the last move, then anything sensible.

use fastrand::Rng;
use rowbits::go::{Content, Move, Pattern, Point, TrackedBoard, TrackedChain};
use rowbits::{Color, Symmetry};

/// Hanes, cuts and edge fights after Gelly, Wang, Munos and Teytaud's MoGo, for either colour. The
/// move is `*`, `x` is anything but `X`, `o` anything but `O`, and `#` is off the board.
const SHAPES: [&str; 13] = [
    "XOX .*. ???",
    "XO. .*. ?.?",
    "XO? X*. x.?",
    ".O. X*. ...",
    "XO? O*o ?o?",
    "XO? O*X ???",
    "?X? O*O ooo",
    "OX? o*O ???",
    "X.? O*? ###",
    "OX? X*O ###",
    "?X? x*O ###",
    "?XO x*x ###",
    "?OX X*O ###",
];

pub struct Policy {
    /// By a pattern's code without its atari bits.
    is_shape: Vec<bool>,
}

impl Policy {
    pub fn new() -> Self {
        let mut is_shape = vec![false; 1 << 16];
        for pattern in (0..1 << 16).filter_map(Pattern::from_code) {
            if SHAPES.iter().any(|shape| matches(shape, pattern)) {
                for image in Symmetry::ALL.map(|symmetry| pattern.transformed(symmetry)) {
                    is_shape[image.code() as usize] = true;
                    is_shape[image.colors_reversed().code() as usize] = true;
                }
            }
        }
        Self { is_shape }
    }

    pub fn is_shape(&self, pattern: Pattern) -> bool {
        self.is_shape[usize::from(pattern.code() as u16)]
    }

    pub fn choose(&self, board: &mut TrackedBoard, random: &mut Rng) -> Move {
        let color = board.to_move();
        if let Some(last) = board.last_play() {
            let urgent = if random.u8(..10) > 0 { answer_atari(board, last) } else { None };
            if let Some(point) = urgent.or_else(|| self.shape_near(board, random)) {
                return point.into();
            }
        }
        // Some self-ataris must stay possible, or no eye space could be reduced to one eye.
        let (may_sacrifice, draw) = (random.bool(), random.u64(..));
        let is_small = |board: &TrackedBoard, point| {
            let friends = board.chains_beside(point).filter(|chain| chain.color() == color);
            friends.map(TrackedChain::stone_count).sum::<usize>() < 5
        };
        let is_sensible = |board: &TrackedBoard, point, may_sacrifice| {
            board.is_legal(color, point)
                && !board.is_eye(color, point)
                && (!board.is_self_atari(color, point) || may_sacrifice && is_small(board, point))
        };
        let point = board.pick_empty_where(draw, |board, at| is_sensible(board, at, may_sacrifice));
        let point = point
            .or_else(|| board.pick_empty_where(draw, |board, at| is_sensible(board, at, true)));
        point.map_or(Move::Pass, Move::Play)
    }

    fn shape_near(&self, board: &TrackedBoard, random: &mut Rng) -> Option<Point> {
        let mut shapes = board.changed_patterns();
        for point in shapes {
            if !board.pattern(point).is_some_and(|pattern| self.is_shape(pattern))
                || !is_safe(board, point)
            {
                shapes.remove(point);
            }
        }
        shapes.pick(random.u64(..)).filter(|_| random.u8(..20) > 0)
    }
}

/// Saves a chain that the last move put in atari, or takes the last move's own chain.
fn answer_atari(board: &TrackedBoard, last: Point) -> Option<Point> {
    let endangered = board.chains_beside(last).filter(|chain| chain.color() == board.to_move());
    let capture = board.chain(last).and_then(TrackedChain::last_liberty);
    endangered.flat_map(rescues).chain(capture).find(|&point| is_safe(board, point))
}

/// For a chain in atari: the captures of its neighbours, then its liberty.
pub fn rescues(chain: TrackedChain<'_>) -> impl Iterator<Item = Point> {
    chain.last_liberty().into_iter().flat_map(move |liberty| {
        chain.adjacent_enemies().filter_map(TrackedChain::last_liberty).chain([liberty])
    })
}

/// Legal, and no self-atari unless it captures.
fn is_safe(board: &TrackedBoard, point: Point) -> bool {
    let color = board.to_move();
    board.is_legal(color, point)
        && (!board.is_self_atari(color, point) || board.capture_count(color, point) > 0)
}

fn matches(shape: &str, pattern: Pattern) -> bool {
    let symbols = shape.chars().filter(|&symbol| symbol != ' ');
    symbols.zip(pattern.rows().as_flattened()).all(|(symbol, &content)| match symbol {
        'X' => content == Color::Black.into(),
        'O' => content == Color::White.into(),
        'x' => content != Color::Black.into(),
        'o' => content != Color::White.into(),
        '.' => content == Content::Empty,
        '#' => content == Content::OffBoard,
        _ => true,
    })
}
