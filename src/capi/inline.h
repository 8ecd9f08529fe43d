/* The shortest direct calls take less time than calling them does, so the macros below compile them into the
 * caller. The answers are the library's, whose own functions are still there: for a pointer to one, and for a
 * name in parentheses. Nothing that is named rowbits_private is for your use. */

#if defined(__GNUC__)
#define rowbits_private_inline __attribute__((always_inline)) inline
#else
#define rowbits_private_inline inline
#endif

/* This is C, whatever style a program's own warnings ask of its code. */
#if defined(__GNUC__)
#pragma GCC diagnostic push
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wold-style-cast"
#else
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#endif
#endif

/* Tables are written as a formula, which these repeat for consecutive numbers. */
#define rowbits_private_8(f, n) f((n)), f((n + 1)), f((n + 2)), f((n + 3)), f((n + 4)), f((n + 5)), f((n + 6)), f((n + 7))
#define rowbits_private_32(f, n) \
  rowbits_private_8(f, n), rowbits_private_8(f, n + 8), rowbits_private_8(f, n + 16), rowbits_private_8(f, n + 24)
#define rowbits_private_64(f) rowbits_private_32(f, 0), rowbits_private_32(f, 32)
#define rowbits_private_96(f, n) rowbits_private_32(f, n), rowbits_private_32(f, n + 32), rowbits_private_32(f, n + 64)
#define rowbits_private_points(f)                                                                                 \
  rowbits_private_96(f, 0), rowbits_private_96(f, 96), rowbits_private_96(f, 192), rowbits_private_96(f, 288), \
      rowbits_private_96(f, 384), rowbits_private_96(f, 480), rowbits_private_96(f, 576)

/* The start of a tracked board. Its cells lie in rows of 22, inside a border. A cell's label has its chain's
 * number in the low nine bits, then two for its colour, and then bit 11 if it is an empty point. */
struct rowbits_private_tracked {
  uint64_t skipped[4096];
  uint16_t labels[576];
  uint16_t twice_the_liberties[512];
};

/* A point's label, or one of the border if its column is beyond 20. */
static rowbits_private_inline const uint16_t *rowbits_private_label(const rowbits_go_tracked *board,
                                                                    rowbits_go_point point) {
#define rowbits_private_cell(code) (code % 32 < 21 ? 32 + code / 32 * 22 + code % 32 : 31)
  static const uint16_t cells[21 * 32] = {rowbits_private_points(rowbits_private_cell)};
  return ((const struct rowbits_private_tracked *)board)->labels + cells[point];
}

static rowbits_private_inline bool rowbits_private_is_point(rowbits_go_point point) {
  return point >= 0 && point < 21 * 32;
}

static rowbits_private_inline bool rowbits_private_touches_empty(const uint16_t *label) {
  return ((label[-22] | label[-1] | label[1] | label[22]) & 1 << 11) != 0;
}

#define rowbits_go_direct_tracked_color(...) rowbits_private_color(__VA_ARGS__)
static rowbits_private_inline rowbits_color rowbits_private_color(const rowbits_go_tracked *board,
                                                                  rowbits_go_point point) {
  if (!board || !rowbits_private_is_point(point)) return ROWBITS_EMPTY;
  return *rowbits_private_label(board, point) >> 9 & 3;
}

#define rowbits_go_direct_tracked_liberty_count(...) rowbits_private_liberty_count(__VA_ARGS__)
static rowbits_private_inline int32_t rowbits_private_liberty_count(const rowbits_go_tracked *board,
                                                                    rowbits_go_point point) {
  if (!board || !rowbits_private_is_point(point)) return 0;
  const uint16_t *counts = ((const struct rowbits_private_tracked *)board)->twice_the_liberties;
  return counts[*rowbits_private_label(board, point) & 511] >> 1;
}

/* Most empty points have an empty neighbour, which settles these two questions. The library answers the rest. */
#define rowbits_go_direct_tracked_is_legal(...) rowbits_private_is_legal(__VA_ARGS__)
static rowbits_private_inline bool rowbits_private_is_legal(const rowbits_go_tracked *board, rowbits_color color,
                                                            rowbits_go_point point) {
  if (!board || !rowbits_private_is_point(point)) return false;
  const uint16_t *label = rowbits_private_label(board, point);
  if (!(*label & 1 << 11)) return false;
  if (rowbits_private_touches_empty(label)) return color == ROWBITS_BLACK || color == ROWBITS_WHITE;
  return (rowbits_go_direct_tracked_is_legal)(board, color, point);
}

#define rowbits_go_direct_tracked_is_eye(...) rowbits_private_is_eye(__VA_ARGS__)
static rowbits_private_inline bool rowbits_private_is_eye(const rowbits_go_tracked *board, rowbits_color color,
                                                          rowbits_go_point point) {
  if (!board || !rowbits_private_is_point(point)) return false;
  const uint16_t *label = rowbits_private_label(board, point);
  if (rowbits_private_touches_empty(label) || !(*label & 1 << 11)) return false;
  return (rowbits_go_direct_tracked_is_eye)(board, color, point);
}

#define rowbits_go_direct_set_contains(...) rowbits_private_contains(__VA_ARGS__)
static rowbits_private_inline bool rowbits_private_contains(const rowbits_go_set *set, rowbits_go_point point) {
  /* By point: its byte, and its bit there as a mask, which is 0 if the column is beyond 20. */
#define rowbits_private_bit(code) (code / 32 % 2 * 256 + code / 64 % 4 * 64 + (code / 256 * 21 + code % 32) % 64)
#define rowbits_private_place(code) {rowbits_private_bit(code) / 8, (code % 32 < 21) << rowbits_private_bit(code) % 8}
  static const uint8_t places[21 * 32][2] = {rowbits_private_points(rowbits_private_place)};
  /* Its first byte is 7 where a word's highest byte comes first, and otherwise 0. */
  const uint64_t order = UINT64_C(0x0706050403020100);
  if (!set || !rowbits_private_is_point(point)) return false;
  return (((const unsigned char *)set)[places[point][0] ^ *(const unsigned char *)&order] & places[point][1]) != 0;
}

/* Othello's moves and flips inline if you define ROWBITS_INLINE_OTHELLO beforehand, and the compiler may use AVX2,
 * as with -march=native. With GCC, also pass -fno-tree-slp-vectorize. Otherwise it may reload a board that is
 * passed by value as one vector, which stalls, and loses far more than inlining wins.
 *
 * The four lanes are the row, the column and the two diagonals. src/othello/kernel/rays.rs explains the steps. */
#if defined(ROWBITS_INLINE_OTHELLO) && defined(__AVX2__) && (defined(__x86_64__) || defined(_M_X64))

#define rowbits_othello_direct_after_flips(...) rowbits_private_after_flips(__VA_ARGS__)
static rowbits_private_inline rowbits_othello_board rowbits_private_after_flips(rowbits_othello_board board,
                                                                                int32_t square, uint64_t flips) {
  const rowbits_othello_board after = {board.opponent ^ flips, board.own | flips | UINT64_C(1) << (square & 63)};
  return after;
}

/* The squares past one, to the edge: east, south, south-east and south-west, and then the opposite ways. */
#define rowbits_private_a UINT64_C(0x0101010101010101)
#define rowbits_private_right(at) (rowbits_private_a * (0xFE << at % 8 & 0xFF))
#define rowbits_private_left(at) (rowbits_private_a * (0x7F >> (7 - at % 8)))
#define rowbits_private_e(at) (UINT64_C(0xFE) << at & rowbits_private_right(at))
#define rowbits_private_s(at) (UINT64_C(0x0101010101010100) << at)
#define rowbits_private_se(at) (UINT64_C(0x8040201008040200) << at & rowbits_private_right(at))
#define rowbits_private_sw(at) (UINT64_C(0x0002040810204080) << at & rowbits_private_left(at))
#define rowbits_private_w(at) (UINT64_C(0x7F00000000000000) >> (63 - at) & rowbits_private_left(at))
#define rowbits_private_n(at) (UINT64_C(0x0080808080808080) >> (63 - at))
#define rowbits_private_nw(at) (UINT64_C(0x0040201008040201) >> (63 - at) & rowbits_private_left(at))
#define rowbits_private_ne(at) (UINT64_C(0x0102040810204000) >> (63 - at) & rowbits_private_right(at))

static rowbits_private_inline __m256i rowbits_private_splat(uint64_t word) {
  return _mm256_set1_epi64x((long long)word);
}

static rowbits_private_inline __m256i rowbits_private_steps(long long count) {
  return _mm256_setr_epi64x(count, 8 * count, 9 * count, 7 * count);
}

static rowbits_private_inline __m256i rowbits_private_up(__m256i discs, long long count) {
  return _mm256_sllv_epi64(discs, rowbits_private_steps(count));
}

static rowbits_private_inline __m256i rowbits_private_down(__m256i discs, long long count) {
  return _mm256_srlv_epi64(discs, rowbits_private_steps(count));
}

static rowbits_private_inline uint64_t rowbits_private_union(__m256i first, __m256i second) {
  const __m256i four = _mm256_or_si256(first, second);
  const __m128i two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
  return (uint64_t)_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two)));
}

#define rowbits_othello_direct_legal_moves(...) rowbits_private_legal_moves(__VA_ARGS__)
static rowbits_private_inline uint64_t rowbits_private_legal_moves(rowbits_othello_board board) {
  const long long inner = 0x7E7E7E7E7E7E7E7E;
  const __m256i own = rowbits_private_splat(board.own), next = rowbits_private_up(own, 1);
  const __m256i prey = _mm256_and_si256(rowbits_private_splat(board.opponent), _mm256_setr_epi64x(inner, -1, inner, inner));
  const __m256i pairs = _mm256_and_si256(prey, rowbits_private_down(prey, 1));
  const __m256i triples = _mm256_and_si256(pairs, rowbits_private_down(prey, 2));
  __m256i up = rowbits_private_up(_mm256_and_si256(next, prey), 1);
  __m256i down = _mm256_and_si256(prey, rowbits_private_down(own, 1));
  up = _mm256_or_si256(up, rowbits_private_up(_mm256_and_si256(_mm256_or_si256(next, up), pairs), 2));
  down = _mm256_or_si256(down, _mm256_and_si256(pairs, rowbits_private_down(_mm256_or_si256(own, down), 2)));
  up = _mm256_or_si256(up, rowbits_private_up(_mm256_and_si256(up, triples), 3));
  down = _mm256_or_si256(down, _mm256_and_si256(triples, rowbits_private_down(down, 3)));
  return rowbits_private_union(up, rowbits_private_down(down, 1)) & ~(board.own | board.opponent);
}

#define rowbits_othello_direct_mobility(...) rowbits_private_mobility(__VA_ARGS__)
static rowbits_private_inline int32_t rowbits_private_mobility(rowbits_othello_board board) {
  return (int32_t)_mm_popcnt_u64(rowbits_private_legal_moves(board));
}

#define rowbits_othello_direct_flips(...) rowbits_private_flips(__VA_ARGS__)
static rowbits_private_inline uint64_t rowbits_private_flips(rowbits_othello_board board, int32_t square) {
#define rowbits_private_rays(at)                                                                    \
  {{rowbits_private_e(at), rowbits_private_s(at), rowbits_private_se(at), rowbits_private_sw(at), \
    rowbits_private_w(at), rowbits_private_n(at), rowbits_private_nw(at), rowbits_private_ne(at)}}
  static const union {
    uint64_t words[8];
    __m256i vectors[2];
  } rays[64] = {rowbits_private_64(rowbits_private_rays)};
  if (square < 0 || square > 63) return 0;
  const __m256i up = rays[square].vectors[0], down = rays[square].vectors[1], zero = _mm256_setzero_si256();
  const __m256i own = rowbits_private_splat(board.own), opponent = rowbits_private_splat(board.opponent);
  const __m256i later_stops = _mm256_add_epi64(_mm256_andnot_si256(opponent, up), _mm256_set1_epi64x(-1));
  const __m256i bracket = _mm256_andnot_si256(later_stops, _mm256_and_si256(up, own));
  const __m256i flips_up = _mm256_andnot_si256(_mm256_sub_epi64(_mm256_cmpeq_epi64(bracket, zero), bracket), up);
  const __m256i stops = _mm256_andnot_si256(opponent, down);
#if defined(__AVX512VL__) && defined(__AVX512CD__)
  const __m256i first = _mm256_srlv_epi64(_mm256_set1_epi64x(INT64_MIN), _mm256_lzcnt_epi64(stops));
  const __m256i from_first = _mm256_sub_epi64(zero, _mm256_and_si256(first, own));
  return rowbits_private_union(flips_up, _mm256_and_si256(_mm256_and_si256(down, opponent), from_first));
#else
  const __m256i behind = rowbits_private_down(stops, 1), nearest = _mm256_or_si256(stops, behind);
  const __m256i beyond = _mm256_or_si256(nearest, rowbits_private_down(nearest, 2));
  const __m256i bracketed = _mm256_and_si256(down, _mm256_cmpgt_epi64(_mm256_and_si256(down, own), behind));
  return rowbits_private_union(flips_up,
                               _mm256_andnot_si256(rowbits_private_down(beyond, 4), _mm256_andnot_si256(beyond, bracketed)));
#endif
}

#endif /* ROWBITS_INLINE_OTHELLO */

#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
