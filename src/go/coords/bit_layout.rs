//! Where a point lies in the 512 bits of a point set.
//!
//! Word `w` holds rows `w`, `w + 8` and `w + 16` as 21-bit fields. The even words come first and
//! form one half, the odd words the other, so half of all vertical steps stay in their lane.
//!
//! C programs have this layout compiled in, from `src/capi/inline.h`, so it may change only with the minor version.

/// The longest side of a board, and the width of a field.
pub(crate) const SIDE: usize = 21;
pub(crate) const MAX_AREA: usize = SIDE * SIDE;
pub(crate) const FIELD: u64 = (1 << SIDE) - 1;

/// Column 0 of all three fields.
pub(crate) const FIRST_COLUMN: u64 = 1 | 1 << SIDE | 1 << (2 * SIDE);
/// Column 20 of all three fields. On narrower boards it is the gap that keeps rows apart.
pub(crate) const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);

/// The word that holds row `y`, and the row's first bit in it.
#[inline(always)]
pub(crate) const fn row_place(y: usize) -> (usize, usize) {
    (y % 2 * 4 + y % 8 / 2, y / 8 * SIDE)
}

/// The bit number of each row's column 0.
pub(crate) static ROW_STARTS: [u16; SIDE] = {
    let mut starts = [0; SIDE];
    let mut y = 0;
    while y < SIDE {
        let (word, shift) = row_place(y);
        starts[y] = (64 * word + shift) as u16;
        y += 1;
    }
    starts
};

/// `[x, y]` by bit number.
pub(crate) static COORDINATES: [[u8; 2]; 512] = {
    let mut coordinates = [[0; 2]; 512];
    let mut index = 0;
    while index < MAX_AREA {
        let (x, y) = (index % SIDE, index / SIDE);
        coordinates[ROW_STARTS[y] as usize + x] = [x as u8, y as u8];
        index += 1;
    }
    coordinates
};

/// A table that starts on a cache line, so that no vector in it straddles two.
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

/// The first `height` rows, by height. 32 entries let a mask stand in for a bounds check.
pub(crate) static TOP_ROWS: Aligned<[[u64; 8]; 32]> = {
    let mut masks = [[0; 8]; 32];
    let mut y = 0;
    while y < SIDE {
        let (word, shift) = row_place(y);
        masks[y + 1] = masks[y];
        masks[y + 1][word] |= FIELD << shift;
        y += 1;
    }
    Aligned(masks)
};

/// Each row with the rows above and below it.
pub(crate) static ROWS_AROUND: [[u64; 8]; 32] = {
    let mut masks = [[0; 8]; 32];
    let mut index = 0;
    while index < 8 * SIDE {
        let (y, word) = (index / 8, index % 8);
        let end = if y + 1 < SIDE { y + 2 } else { SIDE };
        masks[y][word] = TOP_ROWS.0[end][word] ^ TOP_ROWS.0[y.saturating_sub(1)][word];
        index += 1;
    }
    masks
};

/// The first `width` columns of all three fields.
#[inline(always)]
pub(crate) const fn left_columns(width: usize) -> u64 {
    (FIRST_COLUMN << width) - FIRST_COLUMN
}

/// A board's *landing* is where its points can get to by moving `(dx, dy)`. After such a move, that one mask
/// drops the points that left the board, those that came from outside it, and those that leaked in from
/// another field. This is its number of rows, from the top.
#[inline(always)]
pub(crate) const fn landing_rows(height: usize, dy: i32) -> usize {
    if dy < 0 { height.saturating_sub(dy.unsigned_abs() as usize) } else { height }
}

/// The columns of a [landing](landing_rows), in all three fields.
#[inline(always)]
pub(crate) const fn landing_columns(width: usize, dx: i32) -> u64 {
    let kept = left_columns(width.saturating_sub(dx.unsigned_abs() as usize));
    if dx < 0 { kept } else { kept.wrapping_shl(dx.unsigned_abs()) }
}

/// [`landing_columns`] at `[dx + 21][width]`, for `dx` from -21 to 21.
pub(crate) static LANDING_COLUMNS: [[u64; 32]; 2 * SIDE + 1] = {
    let mut masks = [[0; 32]; 2 * SIDE + 1];
    let mut index = 0;
    while index < masks.len() * SIDE {
        let (line, width) = (index / SIDE, index % SIDE + 1);
        masks[line][width] = landing_columns(width, line as i32 - SIDE as i32);
        index += 1;
    }
    masks
};

/// Seven zeros, the word 1, seven zeros, the word 2, and so on for each power of two. Any eight
/// consecutive words are thus a set of one point, and where they start decides which of them holds
/// its bit.
static SINGLE_BITS: [u64; 64 * 8 + 7] = {
    let mut words = [0; 64 * 8 + 7];
    let mut bit = 0;
    while bit < 64 {
        words[8 * bit + 7] = 1 << bit;
        bit += 1;
    }
    words
};

/// The set with one bit. Loading it beats storing a word and reloading it as a vector, which stalls.
#[inline(always)]
pub(crate) const fn single_bit(bit: usize) -> &'static [u64; 8] {
    match SINGLE_BITS.split_at(bit % 64 * 8 + 7 - bit / 64 % 8).1.first_chunk() {
        Some(window) => window,
        None => unreachable!(),
    }
}

/// Repeats a statement for each number, so that its shifts are constants. The optimiser would not
/// unroll a loop this long.
macro_rules! unrolled {
    ($index:ident in [$($number:literal)*] $body:block) => {$({
        let $index: usize = $number;
        $body
    })*};
}
pub(crate) use unrolled;
