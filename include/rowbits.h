/*
 * rowbits: SIMD board kernels for Go and Othello. SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/capi by scripts/c_header.py; do not edit.
 *
 * Errors. A function that returns rowbits_status gives ROWBITS_OK or the reason for a refusal, and a
 * refused call changes nothing. Null pointers, bad sizes, bad points and buffers of the wrong length
 * are refused. Nothing unwinds into the caller. A batch, a search, a solver or a KataGo encoder
 * that is too large for memory is refused. Running out of memory anywhere else ends the process.
 *
 * Direct calls. Those with _direct_ in their name return their result, not a status. A bad point or
 * a null pointer gives 0, false or the value stated, and overlapping Othello discs give a result
 * that means nothing. None has undefined behaviour. The shortest compile into the caller: see the last
 * section.
 *
 * Ownership. Positions, sets, boards and all buffers are the caller's: plain values that work from
 * the stack, malloc and memcpy, and need no clean-up. No call keeps a pointer to them. Whatever
 * has a _new is the library's: release it with its _free, and branches before their game. Returned
 * text is static.
 *
 * Pointers. One that is not null must be valid for its type and length. An array of length 0 may be
 * null. An output set or position may be the same object as an input; arrays that overlap are
 * refused. Outputs need no initialising.
 *
 * Callbacks. One must return to the library: it must not throw, longjmp or end its thread. In C++,
 * catch inside it, as rowbits.hpp does.
 *
 * Threads. Any thread may call any function. Many may read one object at once (through a const
 * pointer), but none may use an object while another changes it. So search threads share a game, and
 * each makes and uses its own branch.
 *
 * Versions. Releases of one minor version keep these functions, constants and structs. Another may
 * break them: then the shared library has another name, and CHANGELOG.md has the upgrade steps. What
 * any release has packed opens in every later one. Reserved fields must be zero.
 */

/*
 * Index. Search for a section's number, with its brackets.
 *
 * Basics
 *   [1.1] Status codes
 *   [1.2] What both games share: back ends, colours, symmetries and buffer formats
 *
 * Go
 *   [2.1] Go's values as C holds them
 *   [2.2] Making, playing on and storing positions
 *   [2.3] Point sets, and their conversion to and from a caller's arrays
 *   [2.4] Point sets to and from lists
 *   [2.5] Queries, scores and tactics
 *   [2.6] Rule sets, and how games end
 *   [2.7] Games with history
 *   [2.8] Search branches on a shared game
 *   [2.9] Who won: the scores, counts, outcomes and phases of games and branches
 *   [2.10] Light playouts
 *   [2.11] What priors and scoring ask of a position: patterns, move classes and dead stones
 *   [2.12] The board that keeps its chains up to date
 *   [2.13] Weights, the sampler and weighted playouts
 *   [2.14] Direct calls for Go's shortest questions: no status, and a harmless answer to a bad argument
 *
 * Othello
 *   [3.1] Othello's values as C holds them
 *   [3.2] One Othello board
 *   [3.3] Othello's work on many boards: children, batches, perft and playouts
 *   [3.4] Direct calls for Othello's shortest kernels: no status, and everything in registers
 *   [3.5] Othello's pattern features
 *   [3.6] The exact solver
 *
 * Networks
 *   [4.1] Network inputs and outputs (Go)
 *   [4.2] KataGo's network input
 *   [4.3] From a network's logits to priors (Go)
 *   [4.4] Othello's network inputs and outputs
 *   [4.5] From a network's logits to priors (Othello)
 *   [4.6] What batches of both games share: their buffers, and ranges of their games
 *   [4.7] Batches of Go games
 *   [4.8] Batches of Othello games
 *
 * Tree search
 *   [5.1] A search's options as C holds them
 *   [5.2] Handing C what one game's search has found
 *   [5.3] What the searches of both games share
 *   [5.4] The search of a batch of Go games
 *   [5.5] The search of a batch of Othello games
 *
 * Self-play
 *   [6.1] Self-play's options and counts
 *   [6.2] The finished games of self-play
 *   [6.3] Self-play and its episodes (Go)
 *   [6.4] Self-play and its episodes (Othello)
 *
 * [7] Direct calls that inline
 */

#ifndef ROWBITS_H
#define ROWBITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(ROWBITS_INLINE_OTHELLO) && defined(__AVX2__) && (defined(__x86_64__) || defined(_M_X64))
#include <immintrin.h>
#endif

/* Warns where a result is ignored. Define it as nothing beforehand to turn that off. */
#ifndef ROWBITS_MUST_USE
#if defined(__GNUC__) || defined(__clang__)
#define ROWBITS_MUST_USE __attribute__((warn_unused_result))
#else
#define ROWBITS_MUST_USE
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/* =================================================================================================
 * [1.1] Status codes
 * ============================================================================================== */

/** ROWBITS_OK, or why a call was refused. Later releases may add codes. */
typedef int32_t rowbits_status;

#define ROWBITS_OK 0

#define ROWBITS_ERROR_POINTER 1

#define ROWBITS_ERROR_SIZE 2

#define ROWBITS_ERROR_POINT 3

#define ROWBITS_ERROR_LENGTH 4

#define ROWBITS_ERROR_ARGUMENT 5

#define ROWBITS_ERROR_UNINITIALIZED 6

#define ROWBITS_ERROR_BACKEND 7

#define ROWBITS_ERROR_OVERLAP 8

#define ROWBITS_ERROR_NO_LIBERTIES 9

#define ROWBITS_ERROR_NOT_A_KO 10

#define ROWBITS_ERROR_PACKED 11

#define ROWBITS_ERROR_DEAD_STONES 12

#define ROWBITS_ERROR_OCCUPIED 13

#define ROWBITS_ERROR_SUICIDE 14

#define ROWBITS_ERROR_KO 15

#define ROWBITS_ERROR_SUPERKO 16

#define ROWBITS_ERROR_NO_FLIPS 17

#define ROWBITS_ERROR_PASS 18

#define ROWBITS_ERROR_NO_MOVE 19

#define ROWBITS_ERROR_BRANCH_FULL 20

#define ROWBITS_ERROR_IN_USE 21

#define ROWBITS_ERROR_INTERNAL 22

#define ROWBITS_ERROR_ALIASED 23

#define ROWBITS_ERROR_MEMORY 24

#define ROWBITS_ERROR_LOGIT 25

#define ROWBITS_ERROR_NO_ACTION 26

#define ROWBITS_ERROR_VALUE 27

#define ROWBITS_ERROR_NO_LEAVES 28

#define ROWBITS_ERROR_NOT_SEARCHED 29

#define ROWBITS_ERROR_NODE_LIMIT 30

#define ROWBITS_ERROR_STOPPED 31

#define ROWBITS_ERROR_DETACHED 32

#define ROWBITS_ERROR_PASS_FOR_KO 33

#define ROWBITS_ERROR_TIME_LIMIT 34

#define ROWBITS_ERROR_SCORE 35

#define ROWBITS_ERROR_PUCT_OPTION 36

#define ROWBITS_ERROR_GUMBEL_OPTION 37

#define ROWBITS_ERROR_OTHELLO_OPTION 38

/** A status in words. The text is static, and any number has one. */
ROWBITS_MUST_USE const char *rowbits_status_message(rowbits_status status);

/* =================================================================================================
 * [1.2] What both games share: back ends, colours, symmetries and buffer formats
 * ============================================================================================== */

/** What a point or square holds. Where a player is meant, only black and white are allowed. */
typedef int32_t rowbits_color;

#define ROWBITS_EMPTY 0

#define ROWBITS_BLACK 1

#define ROWBITS_WHITE 2

/** The move that passes, in either game. */
#define ROWBITS_PASS -1

/** Stands where there is no point, as for the ko of most positions. */
#define ROWBITS_NONE -2

/** 0 to 7: a sum of these steps, taken in this order. Transposing swaps width and height. */
typedef int32_t rowbits_symmetry;

#define ROWBITS_TRANSPOSE 4

#define ROWBITS_MIRROR_X 1

#define ROWBITS_MIRROR_Y 2

/** A network buffer's element type, plus ROWBITS_CHANNELS_LAST if planes vary fastest. */
typedef int32_t rowbits_format;

/** A `float` of 0 or 1. */
#define ROWBITS_F32 0

/** A `uint8_t` of 0 or 1, which also serves for `int8_t` and `bool`. */
#define ROWBITS_U8 1

/** Eight elements a byte, lowest bit first. Each sample starts on a byte. */
#define ROWBITS_BITS 2

/** A `uint16_t` with the bits of an IEEE 754 half-precision 0 or 1. */
#define ROWBITS_F16 8

/** A `uint16_t` with the bits of a bfloat16 0 or 1. */
#define ROWBITS_BF16 9

#define ROWBITS_CHANNELS_LAST 16

#define ROWBITS_VERSION_MAJOR 0

#define ROWBITS_VERSION_MINOR 2

#define ROWBITS_VERSION_PATCH 0

/** The header's version as one number, to compare with `rowbits_version_number`. */
#define ROWBITS_VERSION_NUMBER (((ROWBITS_VERSION_MAJOR * 1000000) + (ROWBITS_VERSION_MINOR * 1000)) + ROWBITS_VERSION_PATCH)

/** The ROWBITS_VERSION_NUMBER that the library was built with. */
ROWBITS_MUST_USE uint32_t rowbits_version_number(void);

/** The library's version, as static text. */
ROWBITS_MUST_USE const char *rowbits_version(void);

/** The back end in use, as static text: "scalar", "portable", "avx2", "avx512" or "neon". */
ROWBITS_MUST_USE const char *rowbits_backend(void);

/**
 * Makes the whole process use the named back end, or the detected one for "auto". Results are the
 * same on all of them, so it is safe to call at any time.
 */
ROWBITS_MUST_USE rowbits_status rowbits_force_backend(const char *name);

/* =================================================================================================
 * [2.1] Go's values as C holds them
 * ============================================================================================== */

/** A point, made by ROWBITS_GO_POINT(x, y). Where a move is meant it may be ROWBITS_PASS. */
typedef int32_t rowbits_go_point;

/* The Go point in column x from the left and row y from the top, both from 0 to 20. Any other
 * coordinates give a value that every call refuses. */
#define ROWBITS_GO_POINT(x, y) rowbits_go_point_at(x, y)
static inline int32_t rowbits_go_point_at(int x, int y) {
  return x >= 0 && x <= 20 && y >= 0 && y <= 20 ? y * 32 + x : INT32_MIN;
}
/* The same as a constant expression, for case labels and static data. It evaluates its arguments
 * more than once. */
#define ROWBITS_GO_CONSTANT_POINT(x, y) \
  ((x) >= 0 && (x) <= 20 && (y) >= 0 && (y) <= 20 ? (int32_t)(y) * 32 + (int32_t)(x) : INT32_MIN)
#define ROWBITS_GO_X(point) ((point) % 32)
#define ROWBITS_GO_Y(point) ((point) / 32)

/**
 * A set of points. All zeros is the empty set; otherwise its layout is private. A call
 * that takes a board's size ignores the points that lie off that board.
 */
typedef struct rowbits_go_set {
  uint64_t opaque[8];
} rowbits_go_set;

/**
 * Stones, turn, ko, prisoners and hash. Copy it freely within one process, once
 * `rowbits_go_position_init` or another call has filled it in. Compare it with `rowbits_go_equal`,
 * not `memcmp`. To store it, pack it.
 */
typedef struct rowbits_go_position {
  uint64_t opaque[40];
} rowbits_go_position;

/* =================================================================================================
 * [2.2] Making, playing on and storing positions
 * ============================================================================================== */

/** The number of points on the largest board. */
#define ROWBITS_GO_MAX_POINTS 441

/** Bytes that hold any packed position of this release. */
#define ROWBITS_GO_MAX_PACKED 125

/** A position's facts other than its stones. */
typedef struct rowbits_go_info {
  int32_t width;
  int32_t height;
  rowbits_color to_move;
  /** The point banned to the player to move, or ROWBITS_NONE. */
  rowbits_go_point ko;
  /** How many of the last moves were passes: 0, 1, or 2 for two or more. */
  uint32_t passes;
  /** The stones that Black has taken, then those that White has. */
  uint32_t prisoners[2];
  bool suicide;
  /** The hash of the stones alone. Both hashes are the same in every release. */
  uint64_t stones_hash;
  /** The hash of the stones, the size, the player to move and the ko. It ignores passes. */
  uint64_t key;
  uint64_t reserved[4];
} rowbits_go_info;

/** An empty board with Black to move. `suicide` lets chains of two or more remove themselves. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_init(struct rowbits_go_position *position,
                                        int32_t width,
                                        int32_t height,
                                        bool suicide);

/** A position from width x height cells in reading order, each ROWBITS_EMPTY, _BLACK or _WHITE. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_from_cells(struct rowbits_go_position *position,
                                     int32_t width,
                                     int32_t height,
                                     bool suicide,
                                     const uint8_t *cells,
                                     size_t len,
                                     rowbits_color to_move);

/** Writes the cells that `rowbits_go_from_cells` reads. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_to_cells(const struct rowbits_go_position *position,
                                   uint8_t *cells,
                                   size_t len);

/** Reads a position's facts. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_info(const struct rowbits_go_position *position,
                                        struct rowbits_go_info *info);

/** Gives the turn to a player. A change lifts the ko ban. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_set_to_move(struct rowbits_go_position *position,
                                               rowbits_color color);

/** Bans a ko to the player to move, or lifts the ban with ROWBITS_NONE. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_set_ko(struct rowbits_go_position *position,
                                          rowbits_go_point ko);

/** Sets the number of stones that a player has taken. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_set_prisoners(struct rowbits_go_position *position,
                                                 rowbits_color color,
                                                 uint32_t count);

/** Sets whether chains of two or more may remove themselves. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_set_suicide(struct rowbits_go_position *position,
                                               bool allowed);

/**
 * Plays a move for the player to move, under simple ko. `removed`, which may be null, gets the
 * captured stones, or after a suicide the mover's own.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_play(struct rowbits_go_position *position,
                               rowbits_go_point mv,
                               struct rowbits_go_set *removed);

/** `rowbits_go_play` for either player. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_play_as(struct rowbits_go_position *position,
                                  rowbits_color color,
                                  rowbits_go_point mv,
                                  struct rowbits_go_set *removed);

/** `rowbits_go_play`, even if the move retakes a ko or is suicide. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_play_unchecked(struct rowbits_go_position *position,
                                         rowbits_go_point mv,
                                         struct rowbits_go_set *removed);

/** The status that `rowbits_go_play` would return. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_check(const struct rowbits_go_position *position,
                                rowbits_go_point mv);

/** The position's image under a symmetry. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_transform(const struct rowbits_go_position *position,
                                    rowbits_symmetry symmetry,
                                    struct rowbits_go_position *out);

/** The position with the players exchanged: stones, prisoners and turn. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_colors_reversed(const struct rowbits_go_position *position,
                                          struct rowbits_go_position *out);

/**
 * The least key among the position's eight images. `symmetry`, which may be null, gives that image.
 * Like `rowbits_go_key`, it ignores passes.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_canonical_key(const struct rowbits_go_position *position,
                                        uint64_t *key,
                                        rowbits_symmetry *symmetry);

/** Writes the stored form, which every later release reads on every target, and its length. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_pack(const struct rowbits_go_position *position,
                                        uint8_t *bytes,
                                        size_t capacity,
                                        size_t *len);

/** Reads and checks the stored form. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_position_unpack(struct rowbits_go_position *position,
                                          const uint8_t *bytes,
                                          size_t len);

/** Writes a diagram. 2048 bytes hold any. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_print(const struct rowbits_go_position *position,
                                char *text,
                                size_t capacity);

/**
 * The transposition key, as in `rowbits_go_info`. It ignores passes: a game that two passes have
 * ended has the key that it had before them. To cache answers, use `rowbits_go_game_cache_key`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_key(const struct rowbits_go_position *position,
                              uint64_t *key);

/** Whether the last two moves were passes. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_is_over(const struct rowbits_go_position *position,
                                  bool *is_over);

/** Whether two positions have the same stones and the same facts. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_equal(const struct rowbits_go_position *a,
                                const struct rowbits_go_position *b,
                                bool *equal);

/* =================================================================================================
 * [2.3] Point sets, and their conversion to and from a caller's arrays
 * ============================================================================================== */

typedef int32_t rowbits_go_direction;

#define ROWBITS_GO_NORTH 0

#define ROWBITS_GO_EAST 1

#define ROWBITS_GO_SOUTH 2

#define ROWBITS_GO_WEST 3

/** Reads a GTP name such as "Q16", or "pass". */
ROWBITS_MUST_USE
rowbits_status rowbits_go_parse_move(int32_t width,
                                     int32_t height,
                                     const char *name,
                                     rowbits_go_point *mv);

/** Writes a move's GTP name. Five bytes hold any. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_move_name(int32_t width,
                                    int32_t height,
                                    rowbits_go_point mv,
                                    char *name,
                                    size_t capacity);

/** Adds a point to a set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_insert(struct rowbits_go_set *set,
                                     rowbits_go_point point);

/** Takes a point out of a set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_remove(struct rowbits_go_set *set,
                                     rowbits_go_point point);

/** Whether a set holds a point. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_contains(const struct rowbits_go_set *set,
                                       rowbits_go_point point,
                                       bool *contains);

/** The number of points in a set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_count(const struct rowbits_go_set *set,
                                    size_t *count);

/**
 * The first point that `rowbits_go_set_to_points` lists, such as a chain's last liberty, or
 * ROWBITS_NONE. It need not be the first in reading order.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_first(const struct rowbits_go_set *set,
                                    rowbits_go_point *point);

/** Whether every point of `a` is in `b`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_is_subset(const struct rowbits_go_set *a,
                                        const struct rowbits_go_set *b,
                                        bool *is_subset);

/** A member chosen uniformly by 64 random bits, of which the high ones decide, or ROWBITS_NONE. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_pick(const struct rowbits_go_set *set,
                                   uint64_t random,
                                   rowbits_go_point *point);

/** The points in both sets. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_and(const struct rowbits_go_set *a,
                                  const struct rowbits_go_set *b,
                                  struct rowbits_go_set *out);

/** The points in either set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_or(const struct rowbits_go_set *a,
                                 const struct rowbits_go_set *b,
                                 struct rowbits_go_set *out);

/** The points in just one of the sets. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_xor(const struct rowbits_go_set *a,
                                  const struct rowbits_go_set *b,
                                  struct rowbits_go_set *out);

/** The points in `a` and not in `b`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_minus(const struct rowbits_go_set *a,
                                    const struct rowbits_go_set *b,
                                    struct rowbits_go_set *out);

/** The points of a board that are not in the set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_complement(const struct rowbits_go_set *set,
                                         int32_t width,
                                         int32_t height,
                                         struct rowbits_go_set *out);

/** The set moved one step. North is towards y = 0. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_shift(const struct rowbits_go_set *set,
                                    int32_t width,
                                    int32_t height,
                                    rowbits_go_direction direction,
                                    struct rowbits_go_set *out);

/**
 * The set moved `dx` columns to the right and `dy` rows down. Negative distances go left and up.
 * Points that start or end off the board are dropped.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_shift_by(const struct rowbits_go_set *set,
                                       int32_t width,
                                       int32_t height,
                                       int32_t dx,
                                       int32_t dy,
                                       struct rowbits_go_set *out);

/** The set and its neighbours. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_dilate(const struct rowbits_go_set *set,
                                     int32_t width,
                                     int32_t height,
                                     struct rowbits_go_set *out);

/** The set's points whose neighbours are all in the set too. The edge of the board wears nothing away. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_erode(const struct rowbits_go_set *set,
                                    int32_t width,
                                    int32_t height,
                                    struct rowbits_go_set *out);

/** The points of `region` that are joined within it to one of `seeds`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_flood(const struct rowbits_go_set *region,
                                    const struct rowbits_go_set *seeds,
                                    struct rowbits_go_set *out);

/** The set's image under a symmetry of the board. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_transform(const struct rowbits_go_set *set,
                                        int32_t width,
                                        int32_t height,
                                        rowbits_symmetry symmetry,
                                        struct rowbits_go_set *out);

/** Writes the set as a diagram, with X for its points. 2048 bytes hold any. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_print(const struct rowbits_go_set *set,
                                    int32_t width,
                                    int32_t height,
                                    char *text,
                                    size_t capacity);

/** The points whose cell equals `value`. There are width x height cells, in reading order. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_from_cells(int32_t width,
                                         int32_t height,
                                         const uint8_t *cells,
                                         size_t len,
                                         uint8_t value,
                                         struct rowbits_go_set *out);

/** Writes 1 or 0 to each of width x height cells, in reading order. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_to_cells(const struct rowbits_go_set *set,
                                       int32_t width,
                                       int32_t height,
                                       uint8_t *cells,
                                       size_t len);

/** The set with these rows, from the top. Bit x of a row is column x. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_from_rows(const uint32_t *rows,
                                        size_t len,
                                        struct rowbits_go_set *out);

/** Writes the first `len` rows, which must hold the whole set. 21 always do. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_to_rows(const struct rowbits_go_set *set,
                                      uint32_t *rows,
                                      size_t len);

/* =================================================================================================
 * [2.4] Point sets to and from lists
 * ============================================================================================== */

/** The set of a list of points. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_from_points(const rowbits_go_point *points,
                                          size_t len,
                                          struct rowbits_go_set *out);

/** Lists a set's points, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any set. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_to_points(const struct rowbits_go_set *set,
                                        rowbits_go_point *points,
                                        size_t capacity,
                                        size_t *count);

/**
 * Lists y * width + x for each point, in rising order: its place in a policy, and its action. Points
 * off the board are left out, and the pass is not added. A capacity of width x height holds any set.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_to_indices(const struct rowbits_go_set *set,
                                         int32_t width,
                                         int32_t height,
                                         int32_t *indices,
                                         size_t capacity,
                                         size_t *count);

/** Lists a set's connected parts, in no stated order. A capacity of 221 holds any list. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_set_components(const struct rowbits_go_set *set,
                                         struct rowbits_go_set *parts,
                                         size_t capacity,
                                         size_t *count);

/* =================================================================================================
 * [2.5] Queries, scores and tactics
 * ============================================================================================== */

/** What White gets under area scoring for a handicap of N stones. */
typedef int32_t rowbits_go_compensation;

#define ROWBITS_GO_COMPENSATION_NONE 0

#define ROWBITS_GO_COMPENSATION_N 1

#define ROWBITS_GO_COMPENSATION_N_MINUS_ONE 2

/** One colour's stones, or the empty points. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_points(const struct rowbits_go_position *position,
                                 rowbits_color color,
                                 struct rowbits_go_set *out);

/** Every point where the player to move may play, under simple ko. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_legal_moves(const struct rowbits_go_position *position,
                                      struct rowbits_go_set *out);

/** The chain on a point and its liberties; both are empty without a stone. Either may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_chain(const struct rowbits_go_position *position,
                                rowbits_go_point point,
                                struct rowbits_go_set *stones,
                                struct rowbits_go_set *liberties);

/** The liberties of the chain on a point, but at most `cap`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_liberty_count(const struct rowbits_go_position *position,
                                        rowbits_go_point point,
                                        size_t cap,
                                        size_t *count);

/** The liberties that a legal move's chain would have. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_liberties_after(const struct rowbits_go_position *position,
                                          rowbits_go_point point,
                                          size_t *count);

/** All stones of the enemy chains that touch the chain on a point. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_adjacent_enemies(const struct rowbits_go_position *position,
                                           rowbits_go_point point,
                                           struct rowbits_go_set *out);

/**
 * The eight points around a point in reading order, two bits each from the low end: 0 empty,
 * 1 black, 2 white, 3 off the board.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_pattern(const struct rowbits_go_position *position,
                                  rowbits_go_point point,
                                  uint16_t *pattern);

/** The points that a light playout treats as a player's eyes. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_eyes(const struct rowbits_go_position *position,
                               rowbits_color color,
                               struct rowbits_go_set *out);

/** The stones of both colours whose chains have one liberty. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_in_atari(const struct rowbits_go_position *position,
                                   struct rowbits_go_set *out);

/** Writes four sets: the stones with 1, 2, 3, and more liberties. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_liberty_classes(const struct rowbits_go_position *position,
                                          struct rowbits_go_set *four_sets);

/** The empty points joined through empty points to Black's stones, and to White's. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_reach(const struct rowbits_go_position *position,
                                struct rowbits_go_set *black,
                                struct rowbits_go_set *white);

/** The Tromp-Taylor score without komi: Black minus White. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_area(const struct rowbits_go_position *position,
                               int32_t *area);

/** Black's margin by area, after komi and handicap compensation. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_area_score(const struct rowbits_go_position *position,
                                     double komi,
                                     uint32_t handicap,
                                     rowbits_go_compensation compensation,
                                     double *score);

/**
 * The territory under Japanese rules, without points in seki and those that must be filled. `dead`
 * holds whole chains. The output is two sets, Black's first.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_territory(const struct rowbits_go_position *position,
                                    const struct rowbits_go_set *dead,
                                    struct rowbits_go_set *two_territories);

/**
 * Benson's pass-alive stones, and those with their territory, under the position's suicide rule.
 * Each output is two sets, Black's first, and may be null.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_pass_alive(const struct rowbits_go_position *position,
                                     struct rowbits_go_set *two_stones,
                                     struct rowbits_go_set *two_owned);

/** The chain on a point if a ladder catches it, and the first moves that do. Either may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_ladder(const struct rowbits_go_position *position,
                                 rowbits_go_point point,
                                 struct rowbits_go_set *stones,
                                 struct rowbits_go_set *moves);

/** All stones that ladders catch, and the working moves of the player to move. Either may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_ladders(const struct rowbits_go_position *position,
                                  struct rowbits_go_set *stones,
                                  struct rowbits_go_set *moves);

/* =================================================================================================
 * [2.6] Rule sets, and how games end
 * ============================================================================================== */

typedef int32_t rowbits_go_ko_rule;

#define ROWBITS_GO_KO_SIMPLE 0

#define ROWBITS_GO_KO_POSITIONAL 1

#define ROWBITS_GO_KO_SITUATIONAL 2

/** What the players count at the end. */
typedef int32_t rowbits_go_scoring;

#define ROWBITS_GO_SCORING_AREA 0

#define ROWBITS_GO_SCORING_TERRITORY 1

/** Which surrounded points do not count: none, those in seki, or those and two for each other group. */
typedef int32_t rowbits_go_tax;

#define ROWBITS_GO_TAX_NONE 0

#define ROWBITS_GO_TAX_SEKI 1

#define ROWBITS_GO_TAX_ALL 2

/** How the last move ended a game. Later releases may add codes. */
typedef int32_t rowbits_go_ending;

#define ROWBITS_GO_NOT_ENDED 0

#define ROWBITS_GO_TWO_PASSES 1

/** Under simple ko: a pass by a player who has passed on the same board before. */
#define ROWBITS_GO_REPEATED_PASS 2

/** Under simple ko: the same board and player for the third time since the latest pass. */
#define ROWBITS_GO_NO_RESULT 3

/** A rule set. Start from a preset, with `rowbits_go_rules_parse`. */
typedef struct rowbits_go_rules {
  rowbits_go_ko_rule ko;
  /** 0 or 1. */
  int32_t suicide;
  rowbits_go_scoring scoring;
  rowbits_go_tax tax;
  rowbits_go_compensation handicap_bonus;
  /** 0 or 1. */
  int32_t friendly_pass;
  /** Any finite number. */
  float komi;
  /**
   * 0 or 1: under territory scoring, KataGo's two cleanup phases come before the end. A batch
   * always plays them.
   */
  int32_t encore;
  /** 0 or 1: the first pass is worth half a point, and counts towards no ending. */
  int32_t button;
  /** 0 or 1: under area scoring every stone lives, as in Tromp-Taylor rules. */
  int32_t plain_scoring;
  uint32_t reserved[6];
} rowbits_go_rules;

/**
 * Reads a preset's name and any changes to it, such as "japanese" or "chinese,komi=7".
 * `rowbits_go_rules_parse_error` explains a refusal.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_rules_parse(const char *description,
                                      struct rowbits_go_rules *out);

/**
 * Writes why `rowbits_go_rules_parse` refuses a description, with the bad part quoted, or "" if it accepts
 * it. 512 bytes are always enough.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_rules_parse_error(const char *description,
                                            char *out,
                                            size_t capacity);

/** Writes the text that `rowbits_go_rules_parse` reads, and its zero. 256 bytes are always enough. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_rules_text(const struct rowbits_go_rules *rules,
                                     char *out,
                                     size_t capacity);

/* =================================================================================================
 * [2.7] Games with history
 * ============================================================================================== */

/**
 * A line of play with undo and superko. While it has branches, it refuses to change or be freed:
 * free them first, or see `rowbits_go_branch_detach`.
 */
typedef struct rowbits_go_game rowbits_go_game;

/** The most moves that any encoder looks back, for `rowbits_go_game_cache_key`. */
#define ROWBITS_GO_RECENT_MOVES 7

/** A move and who made it. */
typedef struct rowbits_go_move {
  rowbits_color color;
  /** A point, or ROWBITS_PASS. */
  rowbits_go_point point;
} rowbits_go_move;

/**
 * Makes a game with the rules and the history of `source`, and no branches. Free it with
 * `rowbits_go_game_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_new_copy(const struct rowbits_go_game *source,
                                        struct rowbits_go_game **game);

/** Makes `game` a copy of `source`. It allocates only if `game` lacks the room. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_copy(struct rowbits_go_game *game,
                                    const struct rowbits_go_game *source);

/** Frees a game that has no branches. Null is allowed. */
extern rowbits_status rowbits_go_game_free(struct rowbits_go_game *game);

/** `rowbits_go_play`, under the game's ko rule. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_play(struct rowbits_go_game *game,
                                    rowbits_go_point mv,
                                    struct rowbits_go_set *removed);

/** `rowbits_go_play_as`, under the game's ko rule. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_play_as(struct rowbits_go_game *game,
                                       rowbits_color color,
                                       rowbits_go_point mv,
                                       struct rowbits_go_set *removed);

/** `rowbits_go_play_unchecked`, which ignores superko too. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_play_unchecked(struct rowbits_go_game *game,
                                              rowbits_go_point mv,
                                              struct rowbits_go_set *removed);

/** Takes the last move back. */
ROWBITS_MUST_USE rowbits_status rowbits_go_game_undo(struct rowbits_go_game *game);

/** Gives the turn to a player. It is no move, and cannot be undone. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_set_to_move(struct rowbits_go_game *game,
                                           rowbits_color color);

/** The status that `rowbits_go_game_play` would return for the move itself. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_check(const struct rowbits_go_game *game,
                                     rowbits_go_point mv);

/** The legal points, exact under the game's ko rule. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_legal_moves(const struct rowbits_go_game *game,
                                           struct rowbits_go_set *out);

/** Copies the current position. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_position(const struct rowbits_go_game *game,
                                        struct rowbits_go_position *out);

/** Copies the latest positions, at most `capacity`, with the current one last. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_recent(const struct rowbits_go_game *game,
                                      struct rowbits_go_position *out,
                                      size_t capacity,
                                      size_t *count);

/** Lists the moves from the first on. With null and a `capacity` of 0 it writes only their number. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_moves(const struct rowbits_go_game *game,
                                     struct rowbits_go_move *moves,
                                     size_t capacity,
                                     size_t *count);

/**
 * A key for a cache of a network's answers. Games and branches with equal keys have the same legal
 * moves, ending and score. Unlike `rowbits_go_key` it covers passes, superko bans, the rules and
 * komi, the handicap bonus, the button, the encore, and prisoners where they count. It also covers
 * the last `recent_moves` moves and their boards. Pass ROWBITS_GO_RECENT_MOVES, and equal keys have
 * the same input under every encoder. Fewer let more transpositions share a key.
 * The values may change between releases, so do not store them.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_cache_key(const struct rowbits_go_game *game,
                                         size_t recent_moves,
                                         uint64_t *key);

/** The number of lines of `depth` moves, from 0 to 255. A pass is a move, and two end a line. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_perft(const struct rowbits_go_game *game,
                                     int32_t depth,
                                     uint64_t *nodes);

/**
 * Starts a game from a copy of `start`. The suicide rule of `rules` replaces the position's. Free
 * the game with `rowbits_go_game_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_new_with_rules(const struct rowbits_go_position *start,
                                              const struct rowbits_go_rules *rules,
                                              struct rowbits_go_game **game);

/** Copies the game's rules. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_rules(const struct rowbits_go_game *game,
                                     struct rowbits_go_rules *out);

/** Sets the komi to any finite number. */
ROWBITS_MUST_USE rowbits_status rowbits_go_game_set_komi(struct rowbits_go_game *game, float komi);

/**
 * Makes this the game that its moves would have been under `rules`, with their komi. Moves that they forbid stay. A
 * change of ko, suicide, button or encore plays the game again, and allocates. It is refused with
 * ROWBITS_ERROR_PASS_FOR_KO if a move is a pass for ko under only one of the two rule sets.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_set_rules(struct rowbits_go_game *game,
                                         const struct rowbits_go_rules *rules);

/** How the last move ended the game, if it did. A further move reopens the game. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_ending(const struct rowbits_go_game *game,
                                      rowbits_go_ending *out);

/**
 * Writes the rules, the start, the moves and a given outcome as bytes that every later release reads, and their
 * number to `len`. With null and a `capacity` of 0 it writes only that number.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_pack(const struct rowbits_go_game *game,
                                    uint8_t *bytes,
                                    size_t capacity,
                                    size_t *len);

/** Makes a game from what `rowbits_go_game_pack` wrote. Free it with `rowbits_go_game_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_unpack(const uint8_t *bytes,
                                      size_t len,
                                      struct rowbits_go_game **game);

/* =================================================================================================
 * [2.8] Search branches on a shared game
 * ============================================================================================== */

/**
 * One thread's moves on top of a shared game. Making it allocates about 270 bytes for each move of
 * its depth, and as much again if it plays an encore. Its moves allocate nothing. Keep it from one
 * search to the next with `rowbits_go_branch_detach` and `rowbits_go_branch_rebase`.
 */
typedef struct rowbits_go_branch rowbits_go_branch;

/**
 * Starts a branch from the game's current position, with room for `max_depth` moves (65535 at
 * most). It allocates all of that room now. Free it with `rowbits_go_branch_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_new(const struct rowbits_go_game *game,
                                     size_t max_depth,
                                     struct rowbits_go_branch **branch);

/** `rowbits_go_branch_new` with the encore on, whether or not the game has it. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_new_with_encore(const struct rowbits_go_game *game,
                                                 size_t max_depth,
                                                 struct rowbits_go_branch **branch);

/**
 * Makes a branch with the game, the depth and the moves of `source`. Free it with
 * `rowbits_go_branch_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_new_copy(const struct rowbits_go_branch *source,
                                          struct rowbits_go_branch **branch);

/**
 * Gives `branch`, which may be detached, the game, the depth and the moves of `source`. It
 * allocates only if `branch` lacks the room.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_copy(struct rowbits_go_branch *branch,
                                      const struct rowbits_go_branch *source);

/**
 * Lets go of the game, which may change or be freed once all its branches have. The branch keeps
 * its memory. Until it is rebased or copied into, any other use but freeing it is refused with
 * ROWBITS_ERROR_DETACHED. Detaching twice is allowed.
 */
ROWBITS_MUST_USE rowbits_status rowbits_go_branch_detach(struct rowbits_go_branch *branch);

/**
 * Drops the branch's moves, and starts it from the current position and the rules of any game. It
 * keeps its depth, and the encore if it was made with it. It allocates only to hold a longer encore
 * than it has had room for. For a real move: detach every branch, play on the game, and rebase them.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_rebase(struct rowbits_go_branch *branch,
                                        const struct rowbits_go_game *game);

/** Frees a branch. Null is allowed. */
extern rowbits_status rowbits_go_branch_free(struct rowbits_go_branch *branch);

/** `rowbits_go_game_play` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_play(struct rowbits_go_branch *branch,
                                      rowbits_go_point mv,
                                      struct rowbits_go_set *removed);

/** `rowbits_go_game_play_as` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_play_as(struct rowbits_go_branch *branch,
                                         rowbits_color color,
                                         rowbits_go_point mv,
                                         struct rowbits_go_set *removed);

/** Takes the branch's last move back. */
ROWBITS_MUST_USE rowbits_status rowbits_go_branch_undo(struct rowbits_go_branch *branch);

/** Takes all of the branch's moves back. */
ROWBITS_MUST_USE rowbits_status rowbits_go_branch_clear(struct rowbits_go_branch *branch);

/** `rowbits_go_game_check` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_check(const struct rowbits_go_branch *branch,
                                       rowbits_go_point mv);

/** `rowbits_go_game_legal_moves` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_legal_moves(const struct rowbits_go_branch *branch,
                                             struct rowbits_go_set *out);

/** Copies the branch's current position. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_position(const struct rowbits_go_branch *branch,
                                          struct rowbits_go_position *out);

/** `rowbits_go_game_recent` on a branch. It reaches back at least 8 positions into the game. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_recent(const struct rowbits_go_branch *branch,
                                        struct rowbits_go_position *out,
                                        size_t capacity,
                                        size_t *count);

/** `rowbits_go_game_ending` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_ending(const struct rowbits_go_branch *branch,
                                        rowbits_go_ending *out);

/** `rowbits_go_game_moves` for the branch's own moves. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_moves(const struct rowbits_go_branch *branch,
                                       struct rowbits_go_move *moves,
                                       size_t capacity,
                                       size_t *count);

/** Copies the game's rules, with the encore if the branch was made with it. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_rules(const struct rowbits_go_branch *branch,
                                       struct rowbits_go_rules *out);

/** The `rowbits_go_game_cache_key` of a game with the same rules, moves and phase. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_cache_key(const struct rowbits_go_branch *branch,
                                           size_t recent_moves,
                                           uint64_t *key);

/* =================================================================================================
 * [2.9] Who won: the scores, counts, outcomes and phases of games and branches
 * ============================================================================================== */

/** What one side's points are made of. A part that the rules do not count is 0. */
typedef struct rowbits_go_parts {
  /**
   * Under area scoring, its living stones. Under territory scoring, those that it has played for
   * free in the last phase of an unfinished encore.
   */
  int64_t stones;
  int64_t territory;
  /** Under territory scoring, the stones that it has captured, and the opponent's dead ones. */
  int64_t prisoners;
  int64_t handicap_bonus;
  /** What it pays for its groups. */
  int64_t tax;
  float komi;
  float button;
  /** The sum of the parts, less the tax. */
  float total;
  uint32_t reserved[3];
} rowbits_go_parts;

/** A game's count by its own rules. Each array has Black's first. */
typedef struct rowbits_go_count {
  /** The stones that were taken off. */
  struct rowbits_go_set dead;
  /** Each side's living stones and territory. */
  struct rowbits_go_set owned[2];
  struct rowbits_go_parts parts[2];
  /** Black's total less White's. */
  float lead;
  uint32_t reserved[15];
} rowbits_go_count;

/** How a game's outcome came about. Later releases may add codes. */
typedef int32_t rowbits_go_reason;

/** The game goes on, and has no outcome. */
#define ROWBITS_GO_NO_OUTCOME 0

/** The board was counted, to a win or a draw. */
#define ROWBITS_GO_BY_COUNT 1

#define ROWBITS_GO_BY_RESIGNATION 2

#define ROWBITS_GO_BY_TIME 3

#define ROWBITS_GO_BY_FORFEIT 4

/** The game's record names only the winner. */
#define ROWBITS_GO_BY_UNKNOWN 5

/** There is no result, as after a triple ko. */
#define ROWBITS_GO_VOID 6

/** Who won a game. */
typedef struct rowbits_go_outcome {
  rowbits_go_reason reason;
  /** ROWBITS_EMPTY if nobody has won. */
  rowbits_color winner;
  /** The winner's lead if the board was counted, and otherwise 0. */
  double margin;
  uint64_t reserved[2];
} rowbits_go_outcome;

/**
 * The count by the game's rules, once the `dead` chains are off. With null they are estimated,
 * which takes about a millisecond; under Tromp-Taylor rules, and after an encore, there are then none.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_count(const struct rowbits_go_game *game,
                                     const struct rowbits_go_set *dead,
                                     struct rowbits_go_count *out);

/** Writes that count as a player would add it up, and a zero. 1,024 bytes are always enough. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_count_text(const struct rowbits_go_game *game,
                                          const struct rowbits_go_set *dead,
                                          char *out,
                                          size_t capacity);

/** Black's lead in `rowbits_go_game_count`. With null the dead stones are estimated. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_final_score(const struct rowbits_go_game *game,
                                           const struct rowbits_go_set *dead,
                                           float *out);

/**
 * Who won, by how much and how. It is the result that an unpacked game was given, until a move is
 * played or undone. Otherwise, once the game has ended, it is that of its count.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_outcome(const struct rowbits_go_game *game,
                                       struct rowbits_go_outcome *out);

/** 0, or in the encore 1 or 2. There a legal move may be on a stone: it is a pass for ko. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_phase(const struct rowbits_go_game *game,
                                     int32_t *out);

/**
 * Black's lead by the game's rules as the board stands, when nobody agrees on anything. Batches and
 * searches end on this. For a game between people, use `rowbits_go_game_count`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_game_score(const struct rowbits_go_game *game,
                                     float *out);

/** `rowbits_go_game_phase` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_phase(const struct rowbits_go_branch *branch,
                                       int32_t *out);

/** `rowbits_go_game_score` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_branch_score(const struct rowbits_go_branch *branch,
                                       float *out);

/* =================================================================================================
 * [2.10] Light playouts
 * ============================================================================================== */

/** How one playout ended. Arrays have Black first. */
typedef struct rowbits_go_playout {
  /** The final area: Black minus White, without komi. */
  int32_t score;
  /** The number of moves, passes included. */
  uint32_t moves;
  /** The stones and territory at the end. */
  struct rowbits_go_set owned[2];
  /** The points where a player moved before the opponent did, if asked for. */
  struct rowbits_go_set first_plays[2];
  uint64_t reserved[3];
} rowbits_go_playout;

/**
 * Plays one light playout: uniform over the legal moves that fill no own eye, under simple ko
 * without suicide, until two passes or 3 x area moves.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_playout_one(const struct rowbits_go_position *position,
                                      uint64_t seed,
                                      bool first_plays,
                                      struct rowbits_go_playout *game);

/**
 * Plays `count` light playouts, numbered from `first`. `leaf_count` is 1, or `count` for a leaf
 * each. A game depends only on the seed, its number and its leaf; it may differ between releases
 * and from `rowbits_go_playout_one`. Ask for 16 or more at a time.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_playouts(const struct rowbits_go_position *leaves,
                                   size_t leaf_count,
                                   uint64_t seed,
                                   uint64_t first,
                                   bool first_plays,
                                   struct rowbits_go_playout *games,
                                   size_t count);

/* =================================================================================================
 * [2.11] What priors and scoring ask of a position: patterns, move classes and dead stones
 * ============================================================================================== */

/**
 * Writes every point's 3x3 code, in reading order. It has the 16 bits of `rowbits_go_pattern`, and
 * then bit 16 + direction is set if the neighbour that way is a stone in atari.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_patterns(const struct rowbits_go_position *position,
                                   uint32_t *patterns,
                                   size_t len);

/** A code's image under a symmetry, with the colours exchanged if asked. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_pattern_transform(uint32_t pattern,
                                            rowbits_symmetry symmetry,
                                            bool reverse_colors,
                                            uint32_t *out);

/** Whether the middle of a code is one of a player's eyes. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_pattern_is_eye(uint32_t pattern,
                                         rowbits_color color,
                                         bool *is_eye);

/** Writes four sets: a player's legal moves that leave their chain 1, 2, 3, and more liberties. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_moves_by_liberties(const struct rowbits_go_position *position,
                                             rowbits_color color,
                                             struct rowbits_go_set *four_sets);

/** Writes four sets: a player's legal moves that take 1, 2, 3, and more stones. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_moves_by_captures(const struct rowbits_go_position *position,
                                            rowbits_color color,
                                            struct rowbits_go_set *four_sets);

/** Estimates the dead chains at the end of a game. A seed gives the same estimate within a release. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_dead_stones(const struct rowbits_go_position *position,
                                      uint64_t seed,
                                      struct rowbits_go_set *dead);

/** The position once the `dead` chains are taken off as prisoners, for `rowbits_go_area_score`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_without_dead(const struct rowbits_go_position *position,
                                       const struct rowbits_go_set *dead,
                                       struct rowbits_go_position *out);

/* =================================================================================================
 * [2.12] The board that keeps its chains up to date
 * ============================================================================================== */

/**
 * A position that keeps its chains up to date, so that questions about them take constant time.
 * The library owns it. Only making it allocates.
 */
typedef struct rowbits_go_tracked rowbits_go_tracked;

/** The chain on a point. Without a stone, `color` is ROWBITS_EMPTY and the counts are 0. */
typedef struct rowbits_go_chain_info {
  /** The stone that stands for the chain, until its stones change, or ROWBITS_NONE. */
  rowbits_go_point id;
  rowbits_color color;
  uint32_t stone_count;
  uint32_t liberty_count;
  /** Its one liberty if it is in atari, or ROWBITS_NONE. */
  rowbits_go_point last_liberty;
  uint32_t reserved[3];
} rowbits_go_chain_info;

/**
 * Whether to accept an empty point. It may ask about the board through the pointer that it is
 * given, until it returns, but not change it. It must return: it must not throw or `longjmp`.
 */
typedef bool (*rowbits_go_accept)(const struct rowbits_go_tracked *board,
                                  rowbits_go_point point,
                                  void *context);

/** Finds the chains of a position. Free the board with `rowbits_go_tracked_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_new(const struct rowbits_go_position *position,
                                      struct rowbits_go_tracked **board);

/** Frees a tracked board. Null is allowed. */
extern rowbits_status rowbits_go_tracked_free(struct rowbits_go_tracked *board);

/** Makes `board` a copy of `source`, as at the start of a playout. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_copy(struct rowbits_go_tracked *board,
                                       const struct rowbits_go_tracked *source);

/**
 * Becomes a position, and rebuilds only the chains that differ. To take moves back, keep the
 * position from before them. It leaves no last move, and chains may get other ids.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_restore(struct rowbits_go_tracked *board,
                                          const struct rowbits_go_position *position);

/** Copies the position, for its hashes, its ko and the whole-board calls. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_position(const struct rowbits_go_tracked *board,
                                           struct rowbits_go_position *out);

/** `rowbits_go_play` on a tracked board. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_play(struct rowbits_go_tracked *board,
                                       rowbits_go_point mv,
                                       struct rowbits_go_set *removed);

/** `rowbits_go_play_as` on a tracked board. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_play_as(struct rowbits_go_tracked *board,
                                          rowbits_color color,
                                          rowbits_go_point mv,
                                          struct rowbits_go_set *removed);

/** Gives the turn to a player. A change lifts the ko ban. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_set_to_move(struct rowbits_go_tracked *board,
                                              rowbits_color color);

/** Whose turn it is, and the point of the last move or ROWBITS_NONE. Either may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_turn(const struct rowbits_go_tracked *board,
                                       rowbits_color *to_move,
                                       rowbits_go_point *last_play);

/** The liberties of the chain on a point, or 0 without a stone. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_liberty_count(const struct rowbits_go_tracked *board,
                                                rowbits_go_point point,
                                                size_t *count);

/** The chain on a point: its facts, stones and liberties. Any of the three may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_chain(const struct rowbits_go_tracked *board,
                                        rowbits_go_point point,
                                        struct rowbits_go_chain_info *info,
                                        struct rowbits_go_set *stones,
                                        struct rowbits_go_set *liberties);

/** Lists the ids of all chains, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any list. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_chains(const struct rowbits_go_tracked *board,
                                         rowbits_go_point *ids,
                                         size_t capacity,
                                         size_t *count);

/** `rowbits_go_in_atari`, from the stored counts. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_in_atari(const struct rowbits_go_tracked *board,
                                           struct rowbits_go_set *out);

/** `rowbits_go_liberty_classes`, from the stored counts. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_liberty_classes(const struct rowbits_go_tracked *board,
                                                  struct rowbits_go_set *four_sets);

/** Lists the empty points, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any list. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_empty_points(const struct rowbits_go_tracked *board,
                                               rowbits_go_point *points,
                                               size_t capacity,
                                               size_t *count);

/** Lists the ids of the chains next to a point. A capacity of 4 holds any list. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_chains_beside(const struct rowbits_go_tracked *board,
                                                rowbits_go_point point,
                                                rowbits_go_point *ids,
                                                size_t capacity,
                                                size_t *count);

/**
 * Lists the ids of the enemy chains that touch the chain on a point. A capacity of
 * ROWBITS_GO_MAX_POINTS holds any list.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_adjacent_enemies(const struct rowbits_go_tracked *board,
                                                   rowbits_go_point point,
                                                   rowbits_go_point *ids,
                                                   size_t capacity,
                                                   size_t *count);

/** The status that `rowbits_go_tracked_play_as` would return for a point. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_check(const struct rowbits_go_tracked *board,
                                        rowbits_color color,
                                        rowbits_go_point point);

/** The liberties that a legal move's chain would have. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_liberties_after(const struct rowbits_go_tracked *board,
                                                  rowbits_color color,
                                                  rowbits_go_point point,
                                                  size_t *count);

/** The number of stones that a move would take: 0 if it is illegal. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_capture_count(const struct rowbits_go_tracked *board,
                                                rowbits_color color,
                                                rowbits_go_point point,
                                                size_t *count);

/** Whether a move is legal, and would leave its own chain one liberty. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_is_self_atari(const struct rowbits_go_tracked *board,
                                                rowbits_color color,
                                                rowbits_go_point point,
                                                bool *is_self_atari);

/** Whether a point is one of a player's eyes, as in `rowbits_go_eyes`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_is_eye(const struct rowbits_go_tracked *board,
                                         rowbits_color color,
                                         rowbits_go_point point,
                                         bool *is_eye);

/** A point's code with its atari bits, as in `rowbits_go_patterns`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_pattern(const struct rowbits_go_tracked *board,
                                          rowbits_go_point point,
                                          uint32_t *pattern);

/** The empty points whose code the last move changed, with those that it emptied. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_changed_patterns(const struct rowbits_go_tracked *board,
                                                   struct rowbits_go_set *out);

/**
 * An empty point chosen uniformly by 64 random bits, among those that `accept` passes, or
 * ROWBITS_NONE. It tries each at most once. A null `accept` passes all. The high bits decide, so
 * `rand()` will not do.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_pick_empty(struct rowbits_go_tracked *board,
                                             uint64_t random,
                                             rowbits_go_accept accept,
                                             void *context,
                                             rowbits_go_point *point);

/** Says where the last move was, or ROWBITS_NONE, as after a takeback. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_tracked_set_last_play(struct rowbits_go_tracked *board,
                                                rowbits_go_point point);

/* =================================================================================================
 * [2.13] Weights, the sampler and weighted playouts
 * ============================================================================================== */

/** A weight for every 3x3 code. It takes 4 MB, never changes, and threads may share it. */
typedef struct rowbits_go_weights rowbits_go_weights;

/** A tracked board that also keeps every move's weight. Only making it allocates. */
typedef struct rowbits_go_sampler rowbits_go_sampler;

/**
 * The weight of a move in the middle of a code of `rowbits_go_patterns`, in which Black stands for
 * the player to move. 0 is never played. It must return: it must not throw or `longjmp`.
 */
typedef uint16_t (*rowbits_go_weigh)(uint32_t pattern, void *context);

/**
 * Asks `weigh` about every code in which the move is no suicide. Give own eyes 0, or games never
 * end. The eight points around the last move are multiplied by `factor`. Free the weights with
 * `rowbits_go_weights_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_weights_new(rowbits_go_weigh weigh,
                                      void *context,
                                      uint16_t factor,
                                      struct rowbits_go_weights **weights);

/** Frees weights. Their samplers keep working. Null is allowed. */
extern rowbits_status rowbits_go_weights_free(struct rowbits_go_weights *weights);

/** Starts a sampler at a position. Free it with `rowbits_go_sampler_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_new(const struct rowbits_go_position *position,
                                      const struct rowbits_go_weights *weights,
                                      struct rowbits_go_sampler **sampler);

/** Frees a sampler. Null is allowed. */
extern rowbits_status rowbits_go_sampler_free(struct rowbits_go_sampler *sampler);

/** Makes `sampler` a copy of `source`, with its weights. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_copy(struct rowbits_go_sampler *sampler,
                                       const struct rowbits_go_sampler *source);

/**
 * The sampler's board, for the calls that take a const one. It follows the sampler's moves and
 * lives as long as the sampler: do not free it.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_board(const struct rowbits_go_sampler *sampler,
                                        const struct rowbits_go_tracked **board);

/** Plays any legal move for the player to move. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_play(struct rowbits_go_sampler *sampler,
                                       rowbits_go_point mv);

/** `rowbits_go_tracked_restore` on a sampler. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_restore(struct rowbits_go_sampler *sampler,
                                          const struct rowbits_go_position *position);

/**
 * A legal move in proportion to the weights, or ROWBITS_PASS if all are 0. Of the 64 random bits
 * the high ones decide, so `rand()` will not do.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_pick(const struct rowbits_go_sampler *sampler,
                                       uint64_t random,
                                       rowbits_go_point *mv);

/** The weight with which a point would now be drawn. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_weight(const struct rowbits_go_sampler *sampler,
                                         rowbits_go_point point,
                                         uint32_t *weight);

/** `rowbits_go_playouts`, with moves drawn by the weights. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_weighted_playouts(const struct rowbits_go_weights *weights,
                                            const struct rowbits_go_position *leaves,
                                            size_t leaf_count,
                                            uint64_t seed,
                                            uint64_t first,
                                            bool first_plays,
                                            struct rowbits_go_playout *games,
                                            size_t count);

/**
 * Plays game `number` of `rowbits_go_weighted_playouts`, and lists its `game->moves` moves.
 * `capacity` must be at least 3 x area. This allocates.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_weighted_playout_listed(const struct rowbits_go_weights *weights,
                                                  const struct rowbits_go_position *position,
                                                  uint64_t seed,
                                                  uint64_t number,
                                                  bool first_plays,
                                                  struct rowbits_go_playout *game,
                                                  rowbits_go_point *moves,
                                                  size_t capacity);

/** `rowbits_go_tracked_set_last_play` on a sampler. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_set_last_play(struct rowbits_go_sampler *sampler,
                                                rowbits_go_point point);

/** `rowbits_go_tracked_set_to_move` on a sampler. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_sampler_set_to_move(struct rowbits_go_sampler *sampler,
                                              rowbits_color color);

/* =================================================================================================
 * [2.14] Direct calls for Go's shortest questions: no status, and a harmless answer to a bad argument
 * ============================================================================================== */

/** The colour of the stone on a point, or ROWBITS_EMPTY. */
ROWBITS_MUST_USE
rowbits_color rowbits_go_direct_color(const struct rowbits_go_position *position,
                                      rowbits_go_point point);

/** `rowbits_go_pattern`, directly, or 0xFFFF. */
ROWBITS_MUST_USE
uint16_t rowbits_go_direct_pattern(const struct rowbits_go_position *position,
                                   rowbits_go_point point);

/** `rowbits_go_set_contains`, directly. */
ROWBITS_MUST_USE
bool rowbits_go_direct_set_contains(const struct rowbits_go_set *set,
                                    rowbits_go_point point);

/** The colour of the stone on a point of a tracked board, or ROWBITS_EMPTY. */
ROWBITS_MUST_USE
rowbits_color rowbits_go_direct_tracked_color(const struct rowbits_go_tracked *board,
                                              rowbits_go_point point);

/** `rowbits_go_tracked_liberty_count`, directly. */
ROWBITS_MUST_USE
int32_t rowbits_go_direct_tracked_liberty_count(const struct rowbits_go_tracked *board,
                                                rowbits_go_point point);

/** `rowbits_go_tracked_pattern`, directly, or 0xFFFF. */
ROWBITS_MUST_USE
uint32_t rowbits_go_direct_tracked_pattern(const struct rowbits_go_tracked *board,
                                           rowbits_go_point point);

/** Whether `rowbits_go_tracked_check` would allow the move. */
ROWBITS_MUST_USE
bool rowbits_go_direct_tracked_is_legal(const struct rowbits_go_tracked *board,
                                        rowbits_color color,
                                        rowbits_go_point point);

/** `rowbits_go_tracked_is_eye`, directly. */
ROWBITS_MUST_USE
bool rowbits_go_direct_tracked_is_eye(const struct rowbits_go_tracked *board,
                                      rowbits_color color,
                                      rowbits_go_point point);

/** `rowbits_go_tracked_is_self_atari`, directly. */
ROWBITS_MUST_USE
bool rowbits_go_direct_tracked_is_self_atari(const struct rowbits_go_tracked *board,
                                             rowbits_color color,
                                             rowbits_go_point point);

/** A move's flat index: y * width + x, or the area for the pass. It is -1 off the board. */
ROWBITS_MUST_USE
int32_t rowbits_go_direct_index(int32_t width,
                                int32_t height,
                                rowbits_go_point mv);

/** The move with a flat index, or ROWBITS_NONE. */
ROWBITS_MUST_USE
rowbits_go_point rowbits_go_direct_from_index(int32_t width,
                                              int32_t height,
                                              int32_t index);

/* =================================================================================================
 * [3.1] Othello's values as C holds them
 * ============================================================================================== */

/**
 * The discs of the player to move and of the opponent. Bit 0 is a1, top left, and bit 63 is h8.
 * A square is its bit number; where a move is meant it may be ROWBITS_PASS.
 */
typedef struct rowbits_othello_board {
  uint64_t own;
  uint64_t opponent;
} rowbits_othello_board;

/* =================================================================================================
 * [3.2] One Othello board
 * ============================================================================================== */

/** The start of a game, for Black. */
ROWBITS_MUST_USE struct rowbits_othello_board rowbits_othello_start(void);

/** A board from 64 cells, each ROWBITS_EMPTY, _BLACK or _WHITE, for the player to move. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_from_cells(const uint8_t *cells,
                                          size_t len,
                                          rowbits_color to_move,
                                          struct rowbits_othello_board *out);

/** Writes the cells that `rowbits_othello_from_cells` reads. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_to_cells(struct rowbits_othello_board board,
                                        rowbits_color to_move,
                                        uint8_t *cells,
                                        size_t len);

/** Every square where the player to move may play. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_legal_moves(struct rowbits_othello_board board,
                                           uint64_t *out);

/** The discs that a move would flip: none if it is not legal. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_flips(struct rowbits_othello_board board,
                                     int32_t square,
                                     uint64_t *out);

/** Plays a move and gives the turn to the opponent. `flips` may be null. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_play(struct rowbits_othello_board *board,
                                    int32_t mv,
                                    uint64_t *flips);

/** Takes back the last move, given the discs that it flipped. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_undo(struct rowbits_othello_board *board,
                                    int32_t mv,
                                    uint64_t flips);

/** Whether neither player has a move. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_is_over(struct rowbits_othello_board board,
                                       bool *is_over);

/** The margin of the player to move if the game ends here: the winner gets the empty squares. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_final_score(struct rowbits_othello_board board,
                                           int32_t *score);

/** The number of empty squares that touch an opponent's disc. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_potential_mobility(struct rowbits_othello_board board,
                                                  size_t *count);

/** The discs of both players that touch an empty square. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_frontier(struct rowbits_othello_board board,
                                        uint64_t *out);

/** Discs of both players that can never be flipped. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_stable(struct rowbits_othello_board board,
                                      uint64_t *out);

/** The board's image under a symmetry. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_transform(struct rowbits_othello_board board,
                                         rowbits_symmetry symmetry,
                                         struct rowbits_othello_board *out);

/** A hash that is the same in every release. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_key(struct rowbits_othello_board board,
                                   uint64_t *key);

/** The key of the least of the eight images. `symmetry`, which may be null, gives that image. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_canonical_key(struct rowbits_othello_board board,
                                             uint64_t *key,
                                             rowbits_symmetry *symmetry);

/** The status that `rowbits_othello_play` would return. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_check(struct rowbits_othello_board board,
                                     int32_t mv);

/** `rowbits_othello_play` for a move that you know is legal. It also passes at any time. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_play_unchecked(struct rowbits_othello_board *board,
                                              int32_t mv,
                                              uint64_t *flips);

/** The number of legal moves. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_mobility(struct rowbits_othello_board board,
                                        size_t *count);

/** The number of discs that a move would flip. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_flip_count(struct rowbits_othello_board board,
                                          int32_t square,
                                          size_t *count);

/** Reads a name such as "f5" or "56", or "pass". */
ROWBITS_MUST_USE rowbits_status rowbits_othello_parse_move(const char *name, int32_t *mv);

/** Writes a move's name. Five bytes hold any. */
ROWBITS_MUST_USE rowbits_status rowbits_othello_move_name(int32_t mv, char *name, size_t capacity);

/** Writes a diagram. 256 bytes hold any. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_print(struct rowbits_othello_board board,
                                     rowbits_color to_move,
                                     char *text,
                                     size_t capacity);

/* =================================================================================================
 * [3.3] Othello's work on many boards: children, batches, perft and playouts
 * ============================================================================================== */

/** A board one move on. */
typedef struct rowbits_othello_child {
  struct rowbits_othello_board board;
  /** The opponent's legal moves there. */
  uint64_t legal_moves;
  int32_t square;
  /** The number of those moves. */
  int32_t mobility;
  /** The discs that the move flipped. */
  uint64_t flips;
} rowbits_othello_child;

/**
 * How one playout ended, from the side of the player who was to move at its leaf: a board
 * has no colours.
 */
typedef struct rowbits_othello_playout {
  struct rowbits_othello_board board;
  /** The final margin: the winner gets the empty squares. */
  int32_t score;
  /** The number of moves, with the forced passes before the last disc. */
  uint32_t moves;
  uint64_t reserved;
} rowbits_othello_playout;

/** The board after each legal square, for move ordering. A capacity of 64 holds any. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_children(struct rowbits_othello_board board,
                                        struct rowbits_othello_child *children,
                                        size_t capacity,
                                        size_t *count);

/** `rowbits_othello_legal_moves` for `count` boards. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_legal_moves_each(const struct rowbits_othello_board *boards,
                                                uint64_t *out,
                                                size_t count);

/** Plays one move on each of `count` boards. If any is refused, no board changes. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_play_each(struct rowbits_othello_board *boards,
                                         const int32_t *moves,
                                         size_t count);

/** The number of lines of `depth` moves, from 0 to 255. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_perft(struct rowbits_othello_board board,
                                     int32_t depth,
                                     uint64_t *nodes);

/** Plays `count` uniformly random games, with leaves and numbers as in `rowbits_go_playouts`. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_playouts(const struct rowbits_othello_board *leaves,
                                        size_t leaf_count,
                                        uint64_t seed,
                                        uint64_t first,
                                        struct rowbits_othello_playout *games,
                                        size_t count);

/** Plays one uniformly random game. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_playout_one(struct rowbits_othello_board board,
                                           uint64_t seed,
                                           struct rowbits_othello_playout *game);

/* =================================================================================================
 * [3.4] Direct calls for Othello's shortest kernels: no status, and everything in registers
 * ============================================================================================== */

/** `rowbits_othello_legal_moves`, directly. */
ROWBITS_MUST_USE uint64_t rowbits_othello_direct_legal_moves(struct rowbits_othello_board board);

/** `rowbits_othello_mobility`, directly. */
ROWBITS_MUST_USE int32_t rowbits_othello_direct_mobility(struct rowbits_othello_board board);

/**
 * The discs that a move on an empty square would flip. ROWBITS_PASS, like any code that is
 * not from 0 to 63, flips none.
 */
ROWBITS_MUST_USE
uint64_t rowbits_othello_direct_flips(struct rowbits_othello_board board,
                                      int32_t square);

/**
 * The board after a move whose flips you have, with the opponent to play. The square is taken
 * modulo 64, so ROWBITS_PASS is taken for h8. With any other discs the result means nothing.
 */
ROWBITS_MUST_USE
struct rowbits_othello_board rowbits_othello_direct_after_flips(struct rowbits_othello_board board,
                                                                int32_t square,
                                                                uint64_t flips);

/**
 * The number of discs that a move on the last empty square would flip, given the mover's discs.
 * ROWBITS_PASS, like any code that is not from 0 to 63, gives 0.
 */
ROWBITS_MUST_USE int32_t rowbits_othello_direct_last_flip_count(uint64_t own, int32_t square);

/** The discs of the player to move that can never be flipped. */
ROWBITS_MUST_USE uint64_t rowbits_othello_direct_own_stable(struct rowbits_othello_board board);

/** The empty squares of the quadrants that have an odd number of them. */
ROWBITS_MUST_USE uint64_t rowbits_othello_direct_odd_quadrants(struct rowbits_othello_board board);

/* =================================================================================================
 * [3.5] Othello's pattern features
 * ============================================================================================== */

/**
 * Up to 64 lists of squares, each read as a base-3 index. A list's first square is the lowest
 * digit: 0 empty, 1 own, 2 the opponent's. It takes 256 KB, never changes, and threads may share it.
 */
typedef struct rowbits_othello_patterns rowbits_othello_patterns;

/** An evaluation's weights, checked once. They never change, and threads may share them. */
typedef struct rowbits_othello_weights rowbits_othello_weights;

/** A list of squares. */
typedef struct rowbits_othello_list {
  /** From 1 to 10. */
  int32_t len;
  int32_t squares[10];
  /**
   * 1 to add each image under the symmetries that covers other squares, or 0. Images share a
   * table of weights.
   */
  int32_t all_images;
} rowbits_othello_list;

/** One board's index for each list, and then zeros. */
typedef struct rowbits_othello_indices {
  uint16_t values[64];
} rowbits_othello_indices;

/** The patterns of `count` lists. Free them with `rowbits_othello_patterns_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_new(const struct rowbits_othello_list *lists,
                                            size_t count,
                                            struct rowbits_othello_patterns **patterns);

/**
 * The usual 46 lines, diagonals, edges and corners. Free them with
 * `rowbits_othello_patterns_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_standard(struct rowbits_othello_patterns **patterns);

/** Frees patterns. Null is allowed. */
extern rowbits_status rowbits_othello_patterns_free(struct rowbits_othello_patterns *patterns);

/** The number of lists, with their images, and of the weights in all their tables. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_counts(const struct rowbits_othello_patterns *patterns,
                                               size_t *lists,
                                               size_t *weights);

/** The squares of list number `index`, and where its table of 3^len weights starts. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_list(const struct rowbits_othello_patterns *patterns,
                                             size_t index,
                                             struct rowbits_othello_list *list,
                                             size_t *offset);

/**
 * For each of the `count` weights, the place of its mirror image, such as a row read backwards. A
 * weight without another image has its own place, and one with several has the lowest of them. For
 * a symmetric evaluation, give each weight the value at the lesser of its place and that one.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_mirrors(const struct rowbits_othello_patterns *patterns,
                                                uint32_t *mirrors,
                                                size_t count);

/** A board's indices, from the side of the player to move. For the other, exchange its two words. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_indices(const struct rowbits_othello_patterns *patterns,
                                                struct rowbits_othello_board board,
                                                struct rowbits_othello_indices *out);

/**
 * The indices after a move and its flips, from the same side as before. `by_own` if the mover is
 * the player whose discs count 1. `out` may be `indices`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_after(const struct rowbits_othello_patterns *patterns,
                                              const struct rowbits_othello_indices *indices,
                                              bool by_own,
                                              int32_t square,
                                              uint64_t flips,
                                              struct rowbits_othello_indices *out);

/**
 * Both players' indices after a move. `both` and `out` are arrays of two, with those of the player to
 * move first, so for a pass, exchange them. `out` may be `both`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_after_both(const struct rowbits_othello_patterns *patterns,
                                                   const struct rowbits_othello_indices *both,
                                                   int32_t square,
                                                   uint64_t flips,
                                                   struct rowbits_othello_indices *out);

/** Writes each board's indices, one for each list. `len` is `count` times the number of lists. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_indices_each(const struct rowbits_othello_patterns *patterns,
                                                     const struct rowbits_othello_board *boards,
                                                     size_t count,
                                                     uint16_t *out,
                                                     size_t len);

/** The sum of each list's weight. An index beyond its table reads that table's last weight. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_patterns_evaluate(const struct rowbits_othello_patterns *patterns,
                                                 const struct rowbits_othello_indices *indices,
                                                 const int16_t *weights,
                                                 size_t len,
                                                 int32_t *sum);

/** Copies the `len` weights of these patterns' tables. Free them with `rowbits_othello_weights_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_weights_new(const struct rowbits_othello_patterns *patterns,
                                           const int16_t *values,
                                           size_t len,
                                           struct rowbits_othello_weights **weights);

/** Frees weights. Null is allowed. */
extern rowbits_status rowbits_othello_weights_free(struct rowbits_othello_weights *weights);

/** `rowbits_othello_patterns_evaluate`, directly, with weights that were checked once. */
ROWBITS_MUST_USE
int32_t rowbits_othello_direct_value(const struct rowbits_othello_weights *weights,
                                     const struct rowbits_othello_indices *indices);

/**
 * The value of the indices that `rowbits_othello_patterns_after` would give, from the same side as
 * `parent`. A square that is not from 0 to 63 gives 0.
 */
ROWBITS_MUST_USE
int32_t rowbits_othello_direct_child_value(const struct rowbits_othello_patterns *patterns,
                                           const struct rowbits_othello_indices *parent,
                                           bool by_own,
                                           int32_t square,
                                           uint64_t flips,
                                           const struct rowbits_othello_weights *weights);

/* =================================================================================================
 * [3.6] The exact solver
 * ============================================================================================== */

/** A table that suits boards of up to about 24 empty squares: 16 MiB. */
#define ROWBITS_OTHELLO_DEFAULT_TABLE_BYTES 16777216

/**
 * Finds the final score of a board under perfect play. The winner gets the empty squares. It
 * keeps a hash table from call to call, on which only time and nodes depend, so use one for all the
 * boards of a thread.
 */
typedef struct rowbits_othello_solver rowbits_othello_solver;

/** Ends the searches that were given it. Any number of threads may use it at once. */
typedef struct rowbits_stop_flag rowbits_stop_flag;

/**
 * When a solver gives up. All zeros is no limit. It usually goes a few thousand nodes past one,
 * and more on an early board. For time, there is `rowbits_othello_solver_set_deadline`.
 */
typedef struct rowbits_othello_solve_limits {
  /** The most nodes for one call, or 0 for any number. */
  uint64_t nodes;
  /** It may be null. */
  const struct rowbits_stop_flag *stop;
  uint64_t reserved[2];
} rowbits_othello_solve_limits;

/** A solved board. */
typedef struct rowbits_othello_solution {
  /** For the player to move. */
  int32_t value;
  /** A square that reaches it, ROWBITS_PASS if that is forced, or ROWBITS_NONE if the game is over. */
  int32_t best;
} rowbits_othello_solution;

/** What a search has proved: the value for the player to move is from `least` to `most`. */
typedef struct rowbits_othello_bounds {
  int32_t least;
  int32_t most;
  /**
   * A square that reaches `least`, or while that is -64, the one that a short look ahead likes
   * best. ROWBITS_PASS if that is forced, and ROWBITS_NONE only if the game is over.
   */
  int32_t best;
  /** ROWBITS_OK if the question is answered, or else the status of the limit that came first. */
  rowbits_status limit;
} rowbits_othello_bounds;

/** A solved move. */
typedef struct rowbits_othello_move_value {
  /** Or ROWBITS_PASS. */
  int32_t square;
  /** For the player who makes the move. */
  int32_t value;
} rowbits_othello_move_value;

/**
 * A solver whose table takes `table_bytes` at most, or a few hundred if that is more. It keeps
 * the back end that is in use now. Free it with `rowbits_othello_solver_free`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solver_new(size_t table_bytes,
                                          struct rowbits_othello_solver **solver);

/** Frees a solver. Null is allowed. */
extern rowbits_status rowbits_othello_solver_free(struct rowbits_othello_solver *solver);

/**
 * Searches each board with 16 empty squares or more on 1 to 1024 threads, while the calling one
 * waits. A new solver has 1, which is the calling thread. No value or best move depends on them.
 * Many boards are solved sooner by one solver for each thread.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solver_set_threads(struct rowbits_othello_solver *solver,
                                                  size_t threads);

/**
 * Ends the solver's searches this many seconds from now, which is 0 or more. That time holds for
 * all calls until the next is set, and INFINITY removes it.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solver_set_deadline(struct rowbits_othello_solver *solver,
                                                   double seconds);

/**
 * The board's value and a best move. `limits` may be null, but each further empty square takes
 * about twice as long, so give some to a board with over 24. One that ends the search gives
 * ROWBITS_ERROR_NODE_LIMIT, ROWBITS_ERROR_STOPPED or ROWBITS_ERROR_TIME_LIMIT. The solver has then
 * counted its nodes, and keeps what it has learned for another try.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solve(struct rowbits_othello_solver *solver,
                                     struct rowbits_othello_board board,
                                     const struct rowbits_othello_solve_limits *limits,
                                     struct rowbits_othello_solution *solution);

/**
 * `rowbits_othello_solve` for a win, a draw or a loss alone, which is faster: the value is 1, 0
 * or -1.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solve_outcome(struct rowbits_othello_solver *solver,
                                             struct rowbits_othello_board board,
                                             const struct rowbits_othello_solve_limits *limits,
                                             struct rowbits_othello_solution *solution);

/**
 * For play on a clock: what can be proved within the limits, and the best move so far. A limit is
 * no error here. The search ends once it has the exact value, or knows that it is `alpha` at most
 * or `beta` at least. So -64 and 64 ask for the value, and `v` and `v + 1` ask whether it is above
 * `v`: if it is, so is `least`. `alpha` must be below `beta`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solve_bounds(struct rowbits_othello_solver *solver,
                                            struct rowbits_othello_board board,
                                            int32_t alpha,
                                            int32_t beta,
                                            const struct rowbits_othello_solve_limits *limits,
                                            struct rowbits_othello_bounds *bounds);

/**
 * The moves of perfect play to the end of the game, with ROWBITS_PASS for a forced pass. Each is
 * the one that `rowbits_othello_solve` gives for its board, and the limits are for all together. A
 * `capacity` below twice the empty squares is refused before the search, and 128 holds any.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solve_line(struct rowbits_othello_solver *solver,
                                          struct rowbits_othello_board board,
                                          const struct rowbits_othello_solve_limits *limits,
                                          int32_t *moves,
                                          size_t capacity,
                                          size_t *count);

/**
 * `rowbits_othello_solve` for each legal move: the best first, and equal ones from a1 to h8. A
 * forced pass is a move, and a finished game has none. The limits are for all moves together. A
 * `capacity` that cannot hold them is refused before the search, and 64 holds any.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solve_moves(struct rowbits_othello_solver *solver,
                                           struct rowbits_othello_board board,
                                           const struct rowbits_othello_solve_limits *limits,
                                           struct rowbits_othello_move_value *moves,
                                           size_t capacity,
                                           size_t *count);

/**
 * The positions that the solver's last search visited, whether or not it finished. The count may
 * differ between releases.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_solver_nodes(const struct rowbits_othello_solver *solver,
                                            uint64_t *nodes);

/** Empties the table. No result needs that, but a repeatable count of nodes does. */
ROWBITS_MUST_USE rowbits_status rowbits_othello_solver_clear(struct rowbits_othello_solver *solver);

/** A flag that is not set. Free it with `rowbits_stop_flag_free`. */
ROWBITS_MUST_USE rowbits_status rowbits_stop_flag_new(struct rowbits_stop_flag **flag);

/** Frees a flag that no search or signal handler can still use. Null is allowed. */
extern rowbits_status rowbits_stop_flag_free(struct rowbits_stop_flag *flag);

/**
 * Sets the flag, or with false takes that back: it stays as it is until then. This is one atomic
 * store, so any thread or a signal handler may call it during a search.
 */
extern rowbits_status rowbits_stop_flag_set(struct rowbits_stop_flag *flag, bool stop);

/* =================================================================================================
 * [4.1] Network inputs and outputs (Go)
 * ============================================================================================== */

/**
 * A network's board size and buffer format. A smaller board goes in its top left corner, after
 * the symmetry, with zeros around it.
 */
typedef struct rowbits_go_layout {
  int32_t width;
  int32_t height;
  rowbits_format format;
} rowbits_go_layout;

/** A built-in way to show a game to a network. */
typedef int32_t rowbits_go_encoder;

/** 17 planes: own and opponent stones interleaved over 8 positions, newest first; Black to move. */
#define ROWBITS_GO_ALPHAGO_ZERO 0

/**
 * 18 planes: 8 own, 8 opponent, Black to move, White to move. Leela Zero's rows start at A1, so
 * its networks need the symmetry ROWBITS_MIRROR_Y.
 */
#define ROWBITS_GO_LEELA_ZERO 1

/** 22 planes and 19 features. They need a whole game: see `rowbits_go_katago_encode`, and batches. */
#define ROWBITS_GO_KATAGO 2

/**
 * Expands `samples` x `planes` sets of a width x height board, with one symmetry for each sample.
 * `len` is exactly the number of elements, or of bytes for ROWBITS_BITS.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_planes(const struct rowbits_go_layout *layout,
                                 int32_t width,
                                 int32_t height,
                                 const struct rowbits_go_set *sets,
                                 size_t planes,
                                 const rowbits_symmetry *symmetries,
                                 size_t samples,
                                 void *out,
                                 size_t len);

/**
 * Encodes one sample from `count` positions, of which the current one is last. Missing history is
 * zeros. `len` is as for `rowbits_go_planes`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_encode(const struct rowbits_go_layout *layout,
                                 rowbits_go_encoder encoder,
                                 const struct rowbits_go_position *positions,
                                 size_t count,
                                 rowbits_symmetry symmetry,
                                 void *out,
                                 size_t len);

/**
 * Maps a policy over a width x height board to the network's view of it. Each has one element a
 * point in reading order, then the pass.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_policy_to_network(const struct rowbits_go_layout *layout,
                                            int32_t width,
                                            int32_t height,
                                            rowbits_symmetry symmetry,
                                            const float *policy,
                                            size_t policy_len,
                                            float *network,
                                            size_t network_len);

/** The reverse of `rowbits_go_policy_to_network`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_policy_from_network(const struct rowbits_go_layout *layout,
                                              int32_t width,
                                              int32_t height,
                                              rowbits_symmetry symmetry,
                                              const float *network,
                                              size_t network_len,
                                              float *policy,
                                              size_t policy_len);

/**
 * Writes the mask that goes with the network's policy: 1 for each point of `legal`, a set on a
 * width x height board, and last a 1 for the pass. `len` is the network's area + 1, or the bytes
 * that hold as many for ROWBITS_BITS.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_legal_mask(const struct rowbits_go_layout *layout,
                                     int32_t width,
                                     int32_t height,
                                     rowbits_symmetry symmetry,
                                     const struct rowbits_go_set *legal,
                                     void *out,
                                     size_t len);

/* =================================================================================================
 * [4.2] KataGo's network input
 * ============================================================================================== */

/**
 * KataGo's encoder, which remembers the ladders of the boards that it has read last. Keep one for
 * each thread.
 */
typedef struct rowbits_go_katago rowbits_go_katago;

/**
 * Makes an encoder that remembers `boards` boards (2^24 at most), at about 300 bytes each. 1024
 * suits most uses. Free it with `rowbits_go_katago_free`. More boards than memory holds give
 * ROWBITS_ERROR_MEMORY.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_katago_new(size_t boards,
                                     struct rowbits_go_katago **katago);

/** Frees an encoder. Null is allowed. */
extern rowbits_status rowbits_go_katago_free(struct rowbits_go_katago *katago);

/**
 * Writes the 22 planes and 19 global features of the game's current position. `planes_len` is as
 * for `rowbits_go_planes`. `legal`, which may be null, gets the legal points before the symmetry.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_katago_encode(struct rowbits_go_katago *katago,
                                        const struct rowbits_go_game *game,
                                        const struct rowbits_go_layout *layout,
                                        rowbits_symmetry symmetry,
                                        void *planes,
                                        size_t planes_len,
                                        float *features,
                                        size_t features_len,
                                        struct rowbits_go_set *legal);

/** `rowbits_go_katago_encode` on a branch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_katago_encode_branch(struct rowbits_go_katago *katago,
                                               const struct rowbits_go_branch *branch,
                                               const struct rowbits_go_layout *layout,
                                               rowbits_symmetry symmetry,
                                               void *planes,
                                               size_t planes_len,
                                               float *features,
                                               size_t features_len,
                                               struct rowbits_go_set *legal);

/* =================================================================================================
 * [4.3] From a network's logits to priors (Go)
 * ============================================================================================== */

/**
 * Turns a network's logits into priors on a width x height board: undoes the `symmetry` that its
 * input was written under, and takes the softmax over the points of `legal` and the pass. Other
 * points get 0. The result is the same to the bit on every CPU.
 *
 * `logits` has one element for each of the layout's points and then the pass, and `priors` the same
 * for the board. `format`, not the layout's, is the logits' type: ROWBITS_F32, ROWBITS_F16 or
 * ROWBITS_BF16. An illegal point's logit may be anything, and one of -inf rules its action out. With
 * ROWBITS_ERROR_LOGIT, `refused`, unless it is null, gets that logit's index.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_priors(const struct rowbits_go_layout *layout,
                                 int32_t width,
                                 int32_t height,
                                 rowbits_symmetry symmetry,
                                 const struct rowbits_go_set *legal,
                                 rowbits_format format,
                                 const void *logits,
                                 size_t logits_len,
                                 float *priors,
                                 size_t len,
                                 size_t *refused);

/* =================================================================================================
 * [4.4] Othello's network inputs and outputs
 * ============================================================================================== */

/**
 * Writes three 8x8 planes for each board: own, opponent and legal. `len` is exactly the number of
 * elements, or of bytes for ROWBITS_BITS.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_planes(const struct rowbits_othello_board *boards,
                                      size_t count,
                                      rowbits_format format,
                                      void *out,
                                      size_t len);

/** Maps a policy of 64 squares and then the pass to the network's view under a symmetry. `len` is 65. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_policy_to_network(rowbits_symmetry symmetry,
                                                 const float *policy,
                                                 float *network,
                                                 size_t len);

/** The reverse of `rowbits_othello_policy_to_network`. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_policy_from_network(rowbits_symmetry symmetry,
                                                   const float *network,
                                                   float *policy,
                                                   size_t len);

/**
 * Writes the 65 legal actions of the board's image under a symmetry, with the pass last. It is
 * legal only when it is forced. `len` is as for `rowbits_othello_planes`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_legal_mask(struct rowbits_othello_board board,
                                          rowbits_symmetry symmetry,
                                          rowbits_format format,
                                          void *out,
                                          size_t len);

/* =================================================================================================
 * [4.5] From a network's logits to priors (Othello)
 * ============================================================================================== */

/**
 * `rowbits_go_priors` for the squares of `legal`. If there are none, the pass gets 1, and otherwise
 * 0. Both arrays have `len` elements, which is 65.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_priors(rowbits_symmetry symmetry,
                                      uint64_t legal,
                                      rowbits_format format,
                                      const void *logits,
                                      float *priors,
                                      size_t len,
                                      size_t *refused);

/* =================================================================================================
 * [4.6] What batches of both games share: their buffers, and ranges of their games
 * ============================================================================================== */

/** An array and its number of elements. All zeros means that it is not wanted. */
typedef struct rowbits_buffer {
  void *data;
  size_t len;
} rowbits_buffer;

/**
 * Where a step of a batch writes. Start from all zeros, and fill in what you want. Each buffer
 * holds the same number of elements for every game of the call. A game that ends starts again
 * within the step, so its planes, features, legal moves and player are then the new game's.
 */
typedef struct rowbits_outputs {
  /**
   * The element type of `planes` and `final_planes`. It is not ROWBITS_BITS, and has no
   * ROWBITS_CHANNELS_LAST: the order is the batch's.
   */
  rowbits_format planes_format;
  /** The same for `legal`. */
  rowbits_format legal_format;
  /** Planes x area elements a game. */
  struct rowbits_buffer planes;
  /** `float`: 19 a game for ROWBITS_GO_KATAGO, and otherwise none. */
  struct rowbits_buffer features;
  /** 1 for each legal action: area + 1 elements a game, with the pass last. */
  struct rowbits_buffer legal;
  /** `uint8_t`: 0 where Black is to move, and 1 where White is. */
  struct rowbits_buffer white_to_move;
  /** `float`: 1 where the player who has just moved has won, -1 where that player has lost, or 0. */
  struct rowbits_buffer rewards;
  /** `uint8_t`: 1 where the move has ended the game by its rules. */
  struct rowbits_buffer terminated;
  /** `uint8_t`: 1 where the move limit has stopped a game that had not ended. */
  struct rowbits_buffer truncated;
  /** `float`: Black's lead in each game that was terminated or truncated, and 0 in the others. */
  struct rowbits_buffer scores;
  /** The last planes of those games. The other games' elements are left alone. */
  struct rowbits_buffer final_planes;
  /** The features that go with `final_planes`. */
  struct rowbits_buffer final_features;
  /** Must be zero. */
  uint64_t reserved[11];
} rowbits_outputs;

/* =================================================================================================
 * [4.7] Batches of Go games
 * ============================================================================================== */

/** Games of one size that take a move each at every step, and start again when they end. */
typedef struct rowbits_go_batch rowbits_go_batch;

/**
 * Makes `games` games (2^24 at most) that begin at `start`. `order` is 0 or ROWBITS_CHANNELS_LAST.
 * Under territory scoring they play the encore.
 * A game is truncated and scored at `move_limit` moves, where 0 means 2 x area. Free the batch with
 * `rowbits_go_batch_free`. More games than memory holds give ROWBITS_ERROR_MEMORY.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_new(size_t games,
                                    const struct rowbits_go_position *start,
                                    const struct rowbits_go_rules *rules,
                                    rowbits_go_encoder encoder,
                                    rowbits_format order,
                                    size_t move_limit,
                                    struct rowbits_go_batch **batch);

/** Frees a batch. Null is allowed. */
extern rowbits_status rowbits_go_batch_free(struct rowbits_go_batch *batch);

/**
 * Plays an action in each of `count` games from `first` on. An action is y * width + x, or the area
 * for the pass. If one is illegal, the status says why, no game changes, and `refused`, unless it
 * is null, gets its game's index in the batch.
 *
 * Threads may step and observe ranges of one batch at once, if the ranges share no game.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_step(struct rowbits_go_batch *batch,
                                     size_t first,
                                     size_t count,
                                     const int32_t *actions,
                                     const struct rowbits_outputs *outputs,
                                     size_t *refused);

/**
 * Writes the planes, features, legal moves and players of `count` games from `first` on, as they
 * stand. It leaves the other buffers alone.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_observe(const struct rowbits_go_batch *batch,
                                        size_t first,
                                        size_t count,
                                        const struct rowbits_outputs *outputs);

/** Starts `count` games from `first` on again. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_reset(struct rowbits_go_batch *batch,
                                      size_t first,
                                      size_t count);

/** Starts one game from a position, under the batch's rules. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_set_position(struct rowbits_go_batch *batch,
                                             size_t index,
                                             const struct rowbits_go_position *position);

/** Makes one game a copy of `game`, with its history, and with its rules until it starts again. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_set_game(struct rowbits_go_batch *batch,
                                         size_t index,
                                         const struct rowbits_go_game *game);

/** Makes game `to` a copy of game `from` of `source`, which may be the same batch. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_copy(struct rowbits_go_batch *batch,
                                     size_t to,
                                     const struct rowbits_go_batch *source,
                                     size_t from);

/** Copies one game's current position. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_position(const struct rowbits_go_batch *batch,
                                         size_t index,
                                         struct rowbits_go_position *out);

/** Makes a game that is a copy of one of the batch's. Free it with `rowbits_go_game_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_batch_game(const struct rowbits_go_batch *batch,
                                     size_t index,
                                     struct rowbits_go_game **game);

/* =================================================================================================
 * [4.8] Batches of Othello games
 * ============================================================================================== */

/** Games that take a move each at every step, and start again when they end. */
typedef struct rowbits_othello_batch rowbits_othello_batch;

/**
 * Makes `games` games (2^24 at most), with the planes of `rowbits_othello_planes`. `order` is 0 or
 * ROWBITS_CHANNELS_LAST. Free the batch with `rowbits_othello_batch_free`. More games than memory
 * holds give ROWBITS_ERROR_MEMORY.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_new(size_t games,
                                         rowbits_format order,
                                         struct rowbits_othello_batch **batch);

/** Frees a batch. Null is allowed. */
extern rowbits_status rowbits_othello_batch_free(struct rowbits_othello_batch *batch);

/**
 * `rowbits_go_batch_step` for Othello. An action is a square, or 64 for the pass, which is legal
 * only when it is forced.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_step(struct rowbits_othello_batch *batch,
                                          size_t first,
                                          size_t count,
                                          const int32_t *actions,
                                          const struct rowbits_outputs *outputs,
                                          size_t *refused);

/** `rowbits_go_batch_observe` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_observe(const struct rowbits_othello_batch *batch,
                                             size_t first,
                                             size_t count,
                                             const struct rowbits_outputs *outputs);

/** Starts `count` games from `first` on again. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_reset(struct rowbits_othello_batch *batch,
                                           size_t first,
                                           size_t count);

/** Starts one game from a board whose own discs are `to_move`'s. A game that is over is refused. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_set_position(struct rowbits_othello_batch *batch,
                                                  size_t index,
                                                  struct rowbits_othello_board board,
                                                  rowbits_color to_move);

/** Makes game `to` a copy of game `from` of `source`, which may be the same batch. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_copy(struct rowbits_othello_batch *batch,
                                          size_t to,
                                          const struct rowbits_othello_batch *source,
                                          size_t from);

/** Copies one game's board, and whose turn it is. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_batch_position(const struct rowbits_othello_batch *batch,
                                              size_t index,
                                              struct rowbits_othello_board *board,
                                              rowbits_color *to_move);

/* =================================================================================================
 * [5.1] A search's options as C holds them
 * ============================================================================================== */

/** How a search chooses the action to try in a node. */
typedef int32_t rowbits_search_policy;

/** AlphaZero's. It trains towards the visit counts. */
#define ROWBITS_SEARCH_PUCT 0

/** That of Danihelka and others (2022). It starts each search afresh, with one leaf a game. */
#define ROWBITS_SEARCH_GUMBEL 1

/**
 * The settings of a search of either game. Start from `rowbits_search_options_init`. The options
 * of the other policy, or of the other game, must keep their defaults.
 */
typedef struct rowbits_search_options {
  /** What all draws follow from. The default is 0. Give each worker that makes training data its own. */
  uint64_t seed;
  /** For each move: from 1 to 2^31 - 1. */
  uint32_t simulations;
  /** The default is PUCT. */
  rowbits_search_policy policy;
  /**
   * The threads that share the games, with the caller's: from 1, the default, to 1024. Their
   * number changes no result.
   */
  uint32_t threads;
  /** 1 shows each leaf under a random symmetry, and turns its logits back. The default is 0. */
  uint32_t symmetries;
  /**
   * 1 gives the network the same number of rows each time. Spare rows come last and are zero, and
   * their answers are not read. The default is 0.
   */
  uint32_t fixed_rows;
  /** PUCT: 1, the default, keeps a tree when its game goes on, and 0 does not. */
  uint32_t reuse;
  /** PUCT: the most leaves that one game gives the network at once. The default is 1. */
  uint32_t leaves_per_game;
  /**
   * Gumbel: the most actions that the root tries. The default, 0, is a quarter of the simulations,
   * from 2 to 16.
   */
  uint32_t considered;
  /** Gumbel: the factor on the root's noise. The default is 0, and in self-play 1. */
  double gumbel_scale;
  /** PUCT: the weight of the prior against the value. The default is 0.65. */
  double c_puct;
  /**
   * PUCT: how much worse than its parent an action without visits is taken to be. The default
   * is 0.5.
   */
  double fpu_reduction;
  /** PUCT: the parameter of the root's Dirichlet noise, above 0. */
  double dirichlet_alpha;
  /** PUCT: the noise's share of the root's prior, from 0 to 1. A weight of 0, the default of a search, is no noise. */
  double dirichlet_weight;
  /**
   * PUCT: the temperature by move number, whose last entry holds from then on. Above 0, the move
   * is drawn in proportion to visits ^ (1 / temperature). Othello's move number is its discs less
   * four. A new search copies the array.
   */
  const double *temperature;
  /** Its number of entries, 65536 at most. The default is 0, for a temperature of 0 throughout. */
  size_t temperature_len;
  /**
   * Othello: a position with this many empty squares or fewer, up to 16, gets its exact result from the
   * solver. Such a leaf never reaches the network. The default is 0, for none.
   */
  uint64_t solve_empty;
  /** The weight of the lead in what the search compares. Above 0, the default, the answers need scores. */
  double score_weight;
  /** Gumbel: 1 stretches each node's values to the full range, as mctx does. The default is 0. */
  uint64_t rescale_values;
  /** Must be zero. */
  uint64_t reserved[17];
} rowbits_search_options;

/** Fills in the defaults, with this many simulations a move. */
ROWBITS_MUST_USE
rowbits_status rowbits_search_options_init(struct rowbits_search_options *options,
                                           uint32_t simulations);

/* =================================================================================================
 * [5.2] Handing C what one game's search has found
 * ============================================================================================== */

/** One game's search as it stands, without the leaves that wait. */
typedef struct rowbits_search_result {
  /** The action to play. Before the first simulation it is the policy's first choice. */
  int32_t action;
  /** The simulations so far, with those that a step has kept. */
  uint32_t simulations;
  /** For the player to move, from -1 for a loss to 1 for a win. */
  double value;
  /** That player's lead, or NaN if the answers have no scores. */
  double score;
  /** 1 if `value` is the exact result, and otherwise 0. */
  uint32_t is_proved;
  uint32_t reserved[9];
} rowbits_search_result;

/** What a search knows of an action that it has visited. */
typedef struct rowbits_search_candidate {
  int32_t action;
  /** The simulations that began with it, and any requested visits. */
  uint32_t visits;
  /** Their mean value, for the player to move. */
  double q;
  /** Its prior, with any Dirichlet noise. */
  float prior;
  /** Their mean lead, or NaN if the answers have no scores. */
  float score;
  /** 1 if `q` is the action's exact result, and otherwise 0. */
  uint32_t is_proved;
  uint32_t reserved[5];
} rowbits_search_candidate;

/* =================================================================================================
 * [5.3] What the searches of both games share
 * ============================================================================================== */

/** Says whether a search is to stop. Any of its threads may call it, and several at once. */
typedef bool (*rowbits_search_stop)(void *context);

/* =================================================================================================
 * [5.4] The search of a batch of Go games
 * ============================================================================================== */

/**
 * A tree for each game of a batch, guided by the caller's network. The games stay in their batch. Under
 * PUCT a game keeps what is left of its tree for as long as it goes on from the root.
 *
 * With the network's answers, the seed fixes every bit of a result, on any CPU and any number of
 * threads.
 */
typedef struct rowbits_go_search rowbits_go_search;

/**
 * Makes a search for the games of `batch`. It keeps no pointer to the batch or the options. Free it
 * with `rowbits_go_search_free`. An option that is out of range gives ROWBITS_ERROR_ARGUMENT, and
 * trees that memory cannot hold give ROWBITS_ERROR_MEMORY. An option of the other policy gives
 * ROWBITS_ERROR_PUCT_OPTION or ROWBITS_ERROR_GUMBEL_OPTION, and `solve_empty` ROWBITS_ERROR_OTHELLO_OPTION.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_new(const struct rowbits_go_batch *batch,
                                     const struct rowbits_search_options *options,
                                     struct rowbits_go_search **search);

/** Frees a search. Null is allowed. */
extern rowbits_status rowbits_go_search_free(struct rowbits_go_search *search);

/** The rows that a buffer for leaves holds: the number of games times the leaves of each. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_most_rows(const struct rowbits_go_search *search,
                                           size_t *rows);

/**
 * Runs simulations until each game has leaves for the network or is done. `rows` gets the number of
 * leaves, which is 0 when all games are done. Until an update it repeats the same leaves.
 *
 * They are written as `rowbits_go_batch_observe` writes games, in buffers for the most rows. Rows
 * after the leaves may hold anything, or zeros with `fixed_rows`. The games are played forward and
 * back, so no other thread may use the batch meanwhile. A batch with another number of games, size
 * or encoder gives ROWBITS_ERROR_SIZE. After ROWBITS_ERROR_MEMORY the buffers may hold anything, and
 * the call can be made again.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_leaves(struct rowbits_go_search *search,
                                        struct rowbits_go_batch *batch,
                                        const struct rowbits_outputs *outputs,
                                        size_t *rows);

/**
 * `rowbits_go_search_leaves`, for a caller on a clock. Near the end of a game, one call can make many
 * simulations that need no network. After each of those it calls `stop`, unless that is null. If the
 * answer is true the status is ROWBITS_ERROR_STOPPED, and the next call goes on from there.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_leaves_until(struct rowbits_go_search *search,
                                              struct rowbits_go_batch *batch,
                                              const struct rowbits_outputs *outputs,
                                              rowbits_search_stop stop,
                                              void *context,
                                              size_t *rows);

/**
 * Writes the game of each leaf that waits, by row. The games are in rising order. `len`
 * is at least their number, and any further elements get -1.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_games(const struct rowbits_go_search *search,
                                       int32_t *games,
                                       size_t len);

/**
 * Writes the actions from its game's position to the leaf in `row`, and their number to `len`. No
 * symmetry turns them. With null and a `capacity` of 0 it writes only that number.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_leaf_actions(const struct rowbits_go_search *search,
                                              size_t row,
                                              int32_t *actions,
                                              size_t capacity,
                                              size_t *len);

/**
 * Takes the network's answers: for each leaf a logit for every action, and a value for the player to
 * move, with 1 for a win and -1 for a loss. With `fixed_rows` they are for the most rows. `format` is
 * ROWBITS_F32, ROWBITS_F16 or ROWBITS_BF16, and `logits_len` is `rows` x actions.
 *
 * An illegal action's logit may be anything, and one of -inf rules its action out. A value of up to
 * 1.5 in size is clamped to 1. A bad answer gives
 * ROWBITS_ERROR_LOGIT, ROWBITS_ERROR_NO_ACTION or ROWBITS_ERROR_VALUE, and `refused`, unless it is
 * null, gets the first such row. The same leaves then still wait.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_update(struct rowbits_go_search *search,
                                        rowbits_format format,
                                        const void *logits,
                                        size_t logits_len,
                                        const float *values,
                                        size_t rows,
                                        size_t *refused);

/**
 * `rowbits_go_search_update`, with each leaf's lead in points or discs for the player to move. Either all
 * answers have scores or none, until the search is cleared, and a `score_weight` needs them. Otherwise, or
 * for a score that is not a number, the status is ROWBITS_ERROR_SCORE.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_update_with_scores(struct rowbits_go_search *search,
                                                    rowbits_format format,
                                                    const void *logits,
                                                    size_t logits_len,
                                                    const float *values,
                                                    const float *scores,
                                                    size_t rows,
                                                    size_t *refused);

/**
 * Asks that a legal action of one game's present position gets at least so many visits, to learn what
 * it is worth. The next leaves make those that it lacks, after the simulations. They count neither for the
 * root's value, nor its target, nor its move. The request ends when the game changes.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_request_visits(struct rowbits_go_search *search,
                                                const struct rowbits_go_batch *batch,
                                                size_t game,
                                                int32_t action,
                                                uint32_t visits);

/**
 * One game's move and value so far. Until the network has answered for its present position, this
 * and the other calls that take a game give ROWBITS_ERROR_NOT_SEARCHED.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_result(const struct rowbits_go_search *search,
                                        const struct rowbits_go_batch *batch,
                                        size_t game,
                                        struct rowbits_search_result *result);

/**
 * Writes the policy to train towards, with a number for each action: its share of the visits under
 * PUCT, and the improved policy under Gumbel. Actions that are proved to lose get none. Before the first
 * simulation it is the prior, and at a proved root the prior among the actions that reach its result.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_target(const struct rowbits_go_search *search,
                                        const struct rowbits_go_batch *batch,
                                        size_t game,
                                        float *policy,
                                        size_t len);

/** Writes each action's prior, with any Dirichlet noise. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_priors(const struct rowbits_go_search *search,
                                        const struct rowbits_go_batch *batch,
                                        size_t game,
                                        float *priors,
                                        size_t len);

/**
 * Writes the actions that have visits, in rising order, and their number to `len`. With null and a
 * `capacity` of 0 it writes only that number.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_candidates(const struct rowbits_go_search *search,
                                            const struct rowbits_go_batch *batch,
                                            size_t game,
                                            struct rowbits_search_candidate *candidates,
                                            size_t capacity,
                                            size_t *len);

/**
 * Writes the line of play that the search expects: its best action, which no temperature changes,
 * and then the most visited reply at each level. `capacity` and `len` are as for the candidates.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_principal_variation(const struct rowbits_go_search *search,
                                                     const struct rowbits_go_batch *batch,
                                                     size_t game,
                                                     int32_t *actions,
                                                     size_t capacity,
                                                     size_t *len);

/**
 * Writes an action and the line of play that the search expects after it, or nothing if the action has no
 * visit. `capacity` and `len` are as for the candidates.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_variation(const struct rowbits_go_search *search,
                                           const struct rowbits_go_batch *batch,
                                           size_t game,
                                           int32_t action,
                                           int32_t *actions,
                                           size_t capacity,
                                           size_t *len);

/**
 * Writes the best `moves` actions as a table for people, with the line that is expected after each.
 * `capacity` and `len` are as for the candidates, and count the terminating zero.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_table(const struct rowbits_go_search *search,
                                       const struct rowbits_go_batch *batch,
                                       size_t game,
                                       size_t moves,
                                       char *text,
                                       size_t capacity,
                                       size_t *len);

/**
 * `rowbits_go_batch_step` for all `count` games, with any legal actions and at any time, and then
 * `rowbits_go_search_follow`.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_step(struct rowbits_go_search *search,
                                      struct rowbits_go_batch *batch,
                                      const int32_t *actions,
                                      size_t count,
                                      const struct rowbits_outputs *outputs,
                                      size_t *refused);

/**
 * Catches up with the games that something else has changed, so that the results show what is left of
 * their trees. If any has changed, the leaves that wait need no answers. The next leaves catch up too.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_follow(struct rowbits_go_search *search,
                                        const struct rowbits_go_batch *batch);

/** Drops all trees, as is right when the network has changed. */
ROWBITS_MUST_USE rowbits_status rowbits_go_search_clear(struct rowbits_go_search *search);

/** Writes each game's number of simulations a move. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_simulations(const struct rowbits_go_search *search,
                                             uint32_t *simulations,
                                             size_t len);

/**
 * Sets the number of simulations: one for all games, or one for each. Under PUCT the trees go on
 * towards it. Under Gumbel a game whose number changes starts again, and the leaves must be asked
 * for again before an update. In self-play it applies from each game's next move.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_set_simulations(struct rowbits_go_search *search,
                                                 const uint32_t *simulations,
                                                 size_t len);

/**
 * Lends out the game at the leaf in `row`, with its whole history, and under its symmetry if there are
 * any. It costs the moves below the root, and no copy. A row without a leaf, or whose game has changed,
 * gives ROWBITS_ERROR_ARGUMENT.
 *
 * The search owns the game: do not change or free it. The games of all rows can be read at once, on any
 * threads, until the next leaves are asked for. Free or detach any branches on them by then, or this
 * call, `_keys` and `_free` give ROWBITS_ERROR_IN_USE.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_leaf(struct rowbits_go_search *search,
                                      const struct rowbits_go_batch *batch,
                                      size_t row,
                                      const struct rowbits_go_game **game);

/**
 * Writes the `rowbits_go_game_cache_key` of each leaf that waits, with all the moves that any encoder
 * reads. `len` is at least their number, and any further elements get 0.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_search_keys(struct rowbits_go_search *search,
                                      const struct rowbits_go_batch *batch,
                                      uint64_t *keys,
                                      size_t len);

/* =================================================================================================
 * [5.5] The search of a batch of Othello games
 * ============================================================================================== */

/** `rowbits_go_search` for Othello. */
typedef struct rowbits_othello_search rowbits_othello_search;

/** `rowbits_go_search_new` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_new(const struct rowbits_othello_batch *batch,
                                          const struct rowbits_search_options *options,
                                          struct rowbits_othello_search **search);

/** `rowbits_go_search_free` for Othello. */
extern rowbits_status rowbits_othello_search_free(struct rowbits_othello_search *search);

/** `rowbits_go_search_most_rows` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_most_rows(const struct rowbits_othello_search *search,
                                                size_t *rows);

/** `rowbits_go_search_leaves` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_leaves(struct rowbits_othello_search *search,
                                             struct rowbits_othello_batch *batch,
                                             const struct rowbits_outputs *outputs,
                                             size_t *rows);

/** `rowbits_go_search_leaves_until` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_leaves_until(struct rowbits_othello_search *search,
                                                   struct rowbits_othello_batch *batch,
                                                   const struct rowbits_outputs *outputs,
                                                   rowbits_search_stop stop,
                                                   void *context,
                                                   size_t *rows);

/** `rowbits_go_search_games` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_games(const struct rowbits_othello_search *search,
                                            int32_t *games,
                                            size_t len);

/** `rowbits_go_search_leaf_actions` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_leaf_actions(const struct rowbits_othello_search *search,
                                                   size_t row,
                                                   int32_t *actions,
                                                   size_t capacity,
                                                   size_t *len);

/** `rowbits_go_search_update` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_update(struct rowbits_othello_search *search,
                                             rowbits_format format,
                                             const void *logits,
                                             size_t logits_len,
                                             const float *values,
                                             size_t rows,
                                             size_t *refused);

/** `rowbits_go_search_update_with_scores` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_update_with_scores(struct rowbits_othello_search *search,
                                                         rowbits_format format,
                                                         const void *logits,
                                                         size_t logits_len,
                                                         const float *values,
                                                         const float *scores,
                                                         size_t rows,
                                                         size_t *refused);

/** `rowbits_go_search_request_visits` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_request_visits(struct rowbits_othello_search *search,
                                                     const struct rowbits_othello_batch *batch,
                                                     size_t game,
                                                     int32_t action,
                                                     uint32_t visits);

/** `rowbits_go_search_result` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_result(const struct rowbits_othello_search *search,
                                             const struct rowbits_othello_batch *batch,
                                             size_t game,
                                             struct rowbits_search_result *result);

/** `rowbits_go_search_target` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_target(const struct rowbits_othello_search *search,
                                             const struct rowbits_othello_batch *batch,
                                             size_t game,
                                             float *policy,
                                             size_t len);

/** `rowbits_go_search_priors` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_priors(const struct rowbits_othello_search *search,
                                             const struct rowbits_othello_batch *batch,
                                             size_t game,
                                             float *priors,
                                             size_t len);

/** `rowbits_go_search_candidates` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_candidates(const struct rowbits_othello_search *search,
                                                 const struct rowbits_othello_batch *batch,
                                                 size_t game,
                                                 struct rowbits_search_candidate *candidates,
                                                 size_t capacity,
                                                 size_t *len);

/** `rowbits_go_search_principal_variation` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_principal_variation(const struct rowbits_othello_search *search,
                                                          const struct rowbits_othello_batch *batch,
                                                          size_t game,
                                                          int32_t *actions,
                                                          size_t capacity,
                                                          size_t *len);

/** `rowbits_go_search_variation` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_variation(const struct rowbits_othello_search *search,
                                                const struct rowbits_othello_batch *batch,
                                                size_t game,
                                                int32_t action,
                                                int32_t *actions,
                                                size_t capacity,
                                                size_t *len);

/** `rowbits_go_search_table` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_table(const struct rowbits_othello_search *search,
                                            const struct rowbits_othello_batch *batch,
                                            size_t game,
                                            size_t moves,
                                            char *text,
                                            size_t capacity,
                                            size_t *len);

/** `rowbits_go_search_step` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_step(struct rowbits_othello_search *search,
                                           struct rowbits_othello_batch *batch,
                                           const int32_t *actions,
                                           size_t count,
                                           const struct rowbits_outputs *outputs,
                                           size_t *refused);

/** `rowbits_go_search_follow` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_follow(struct rowbits_othello_search *search,
                                             const struct rowbits_othello_batch *batch);

/** `rowbits_go_search_clear` for Othello. */
ROWBITS_MUST_USE rowbits_status rowbits_othello_search_clear(struct rowbits_othello_search *search);

/** `rowbits_go_search_simulations` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_simulations(const struct rowbits_othello_search *search,
                                                  uint32_t *simulations,
                                                  size_t len);

/** `rowbits_go_search_set_simulations` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_set_simulations(struct rowbits_othello_search *search,
                                                      const uint32_t *simulations,
                                                      size_t len);

/**
 * Writes the position of the leaf in `row`, under its symmetry if there are any. A row without a leaf,
 * or whose game has changed, gives ROWBITS_ERROR_ARGUMENT.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_leaf(const struct rowbits_othello_search *search,
                                           const struct rowbits_othello_batch *batch,
                                           size_t row,
                                           struct rowbits_othello_board *board,
                                           rowbits_color *to_move);

/**
 * Writes the key of each leaf that waits, for a cache of the network's answers. `len` is at least their
 * number, and any further elements get 0.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_search_keys(const struct rowbits_othello_search *search,
                                           const struct rowbits_othello_batch *batch,
                                           uint64_t *keys,
                                           size_t len);

/* =================================================================================================
 * [6.1] Self-play's options and counts
 * ============================================================================================== */

/** The settings of self-play of either game. Start from `rowbits_self_play_options_init`. */
typedef struct rowbits_self_play_options {
  /**
   * Here the default policy is Gumbel, with a `gumbel_scale` of 1. PUCT has a `dirichlet_weight` of 0.25, with an
   * alpha that suits the number of legal moves. For another weight above 0, give an alpha too. Without a
   * `temperature` it has one of 1 in the opening. `leaves_per_game` must be 1.
   */
  struct rowbits_search_options search;
  /**
   * A player resigns whose root value has been below this, such as -0.9, for three own moves in a row. The
   * default is -1, for never.
   */
  double resign;
  /** The share of the games that are played to their end regardless. The default is 0.1. */
  double play_out_share;
  /**
   * With `fast_simulations`, the share of the moves that get the whole search and its noise. Only their rows
   * are trained. The default is 0.25.
   */
  double full_share;
  /** The simulations of the other moves. The default is 0, which gives every move the whole search. */
  uint32_t fast_simulations;
  /** Must be zero. */
  uint32_t reserved[17];
} rowbits_self_play_options;

/**
 * Fills in the defaults, with this many simulations a move. Give each worker a `seed` of its own, or
 * they all play the same games.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_self_play_options_init(struct rowbits_self_play_options *options,
                                              uint32_t simulations,
                                              uint64_t seed);

/**
 * How resigning has gone. If `went_on_to_win` is more than about a twentieth of `played_out`, `resign` gives
 * away games, and should be nearer to -1.
 */
typedef struct rowbits_resignations {
  /** The games that ended by resignation. */
  uint64_t resigned;
  /** The games in which a player would have resigned, and which were played to their end instead. */
  uint64_t played_out;
  /** Those of them that this player won. */
  uint64_t went_on_to_win;
} rowbits_resignations;

/* =================================================================================================
 * [6.2] The finished games of self-play
 * ============================================================================================== */

/** A finished game of Go or Othello, with a row of training targets for each of its last moves. */
typedef struct rowbits_episode rowbits_episode;

/**
 * What an episode holds. Its arrays are the episode's, and are good until that is freed. Row `r` belongs to
 * move `moves - rows + r`.
 */
typedef struct rowbits_episode_info {
  /** The action of each of the game's moves. */
  const int32_t *actions;
  /** Row after row, the policy to train towards, with `action_count` numbers. */
  const float *policy;
  /** For each row, the root's value for the player to move. */
  const float *values;
  /** For each row, whether it had the whole search, and is to be trained on. */
  const bool *trained;
  size_t moves;
  size_t rows;
  /** The board's points, and the pass. */
  size_t action_count;
  /** ROWBITS_EMPTY for a draw, and without a result. */
  rowbits_color winner;
  /** 0 if the rules give no result, as after a triple ko, and otherwise 1. */
  uint32_t has_result;
  /** 1 if the loser resigned. The last board then gives no score or ownership. */
  uint32_t resigned;
  uint32_t reserved[7];
} rowbits_episode_info;

/** Writes the episode's moves, rows and result. */
ROWBITS_MUST_USE
rowbits_status rowbits_episode_get_info(const struct rowbits_episode *episode,
                                        struct rowbits_episode_info *info);

/**
 * Writes the episode as bytes that Rust's and Python's `Episode` unpack, in every later release too, and their
 * number to `len`. With null and a `capacity` of 0 it writes only that number.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_episode_pack(const struct rowbits_episode *episode,
                                    uint8_t *bytes,
                                    size_t capacity,
                                    size_t *len);

/** Makes an episode of either game from what any language has packed. Free it with `rowbits_episode_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_episode_unpack(const uint8_t *bytes,
                                      size_t len,
                                      struct rowbits_episode **episode);

/** Frees an episode. Null is allowed. */
extern rowbits_status rowbits_episode_free(struct rowbits_episode *episode);

/* =================================================================================================
 * [6.3] Self-play and its episodes (Go)
 * ============================================================================================== */

/**
 * Makes a search whose games play themselves, from where they stand. Ask for its leaves, answer them and
 * free it as any search, and take its episodes with `rowbits_go_self_play_next_episode`.
 *
 * Each game moves as soon as its own search is done, and starts again when it ends. So every batch of
 * leaves is full, and row `i` is game `i`. A game that anything else changes goes on from there, without
 * its earlier rows. The search's `_step`, `_follow` and `_request_visits` give ROWBITS_ERROR_ARGUMENT, as
 * the calls for self-play do on any other search.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_self_play_new(const struct rowbits_go_batch *batch,
                                        const struct rowbits_self_play_options *options,
                                        struct rowbits_go_search **search);

/** Hands over one game that has ended, or null if none is left. Free it with `rowbits_episode_free`. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_self_play_next_episode(struct rowbits_go_search *search,
                                                 struct rowbits_episode **episode);

/** Writes how resigning has gone so far. */
ROWBITS_MUST_USE
rowbits_status rowbits_go_self_play_resignations(const struct rowbits_go_search *search,
                                                 struct rowbits_resignations *counts);

/**
 * Makes each new game of self-play a copy of one of `count` games, drawn at random, with its history, rules
 * and komi. A game that stands at the batch's own start counts as new. It keeps no pointer to them. One that
 * is over gives ROWBITS_ERROR_ARGUMENT, and one of another size ROWBITS_ERROR_SIZE.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_self_play_set_starts(struct rowbits_go_search *search,
                                               const struct rowbits_go_batch *batch,
                                               const struct rowbits_go_game *const *starts,
                                               size_t count);

/**
 * Makes a copy of an episode's game, with its rules and outcome. Free it with `rowbits_go_game_free`. An
 * episode of Othello gives ROWBITS_ERROR_ARGUMENT.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_go_episode_game(const struct rowbits_episode *episode,
                                       struct rowbits_go_game **game);

/* =================================================================================================
 * [6.4] Self-play and its episodes (Othello)
 * ============================================================================================== */

/** `rowbits_go_self_play_new` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_self_play_new(const struct rowbits_othello_batch *batch,
                                             const struct rowbits_self_play_options *options,
                                             struct rowbits_othello_search **search);

/** `rowbits_go_self_play_next_episode` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_self_play_next_episode(struct rowbits_othello_search *search,
                                                      struct rowbits_episode **episode);

/** `rowbits_go_self_play_resignations` for Othello. */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_self_play_resignations(const struct rowbits_othello_search *search,
                                                      struct rowbits_resignations *counts);

/**
 * Makes each new game of self-play begin at one of `count` positions, drawn at random. A game that stands at
 * the usual start counts as new. A position where the game is over gives ROWBITS_ERROR_ARGUMENT.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_self_play_set_starts(struct rowbits_othello_search *search,
                                                    const struct rowbits_othello_batch *batch,
                                                    const struct rowbits_othello_board *boards,
                                                    const rowbits_color *to_move,
                                                    size_t count);

/**
 * Writes the position of an episode's game after so many moves. More than it has, or an episode of Go, give
 * ROWBITS_ERROR_ARGUMENT.
 */
ROWBITS_MUST_USE
rowbits_status rowbits_othello_episode_position(const struct rowbits_episode *episode,
                                                size_t moves,
                                                struct rowbits_othello_board *board,
                                                rowbits_color *to_move);

/* =================================================================================================
 * [7] Direct calls that inline
 * ============================================================================================== */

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

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ROWBITS_H */
