/*
 * rowbits: SIMD board kernels for Go and Othello. SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/capi by cbindgen; do not edit.
 *
 * Errors. A function that returns rowbits_status gives ROWBITS_OK or the reason for a refusal, and a
 * refused call changes nothing. Null pointers, bad sizes, bad points and buffers of the wrong length
 * are refused. Nothing unwinds into the caller. Running out of memory ends the process.
 *
 * Ownership. Positions, sets, boards and all buffers are the caller's: plain values that work from
 * the stack, malloc and memcpy, and need no clean-up. No call keeps a pointer to them. Games and
 * branches are the library's: make them with _new and release them with _free, branches first.
 * Returned text is static.
 *
 * Pointers. One that is not null must be valid for its type and length. An array of length 0 may be
 * null. An output set or position may be the same object as an input; arrays must not overlap.
 *
 * Threads. Any thread may call any function. Many may read one object at once (through a const
 * pointer), but none may use an object while another changes it. So search threads share a game, and
 * each makes and uses its own branch.
 *
 * Later releases keep these functions, constants and struct sizes. Reserved fields are zero now.
 */

#ifndef ROWBITS_H
#define ROWBITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The Go point in column x from the left and row y from the top, both from 0 to 20. Any other
 * coordinates give a value that every call refuses. */
#define ROWBITS_GO_POINT(x, y) rowbits_go_point_at(x, y)
static inline int32_t rowbits_go_point_at(int x, int y) {
  return x >= 0 && x <= 20 && y >= 0 && y <= 20 ? y * 32 + x : INT32_MIN;
}
#define ROWBITS_GO_X(point) ((point) % 32)
#define ROWBITS_GO_Y(point) ((point) / 32)

/**
 * The move that passes, in either game.
 */
#define ROWBITS_PASS -1

/**
 * Stands where there is no point, as for the ko of most positions.
 */
#define ROWBITS_NONE -2

/**
 * The number of points on the largest board.
 */
#define ROWBITS_GO_MAX_POINTS 441

/**
 * Bytes that hold any packed position of this release.
 */
#define ROWBITS_GO_MAX_PACKED 125

/**
 * One thread's moves on top of a shared game. Only making it allocates.
 */
typedef struct rowbits_go_branch rowbits_go_branch;

/**
 * A line of play with undo and superko. While it has branches, it refuses to change or be freed.
 */
typedef struct rowbits_go_game rowbits_go_game;

/**
 * ROWBITS_OK, or why a call was refused. Later releases may add codes.
 */
typedef int32_t rowbits_status;

/**
 * Stones, turn, ko, prisoners and hash. Copy it freely within one process, once
 * `rowbits_go_position_init` or another call has filled it in. Compare it with `rowbits_go_equal`,
 * not `memcmp`. To store it, pack it.
 */
typedef struct rowbits_go_position {
  uint64_t opaque[40];
} rowbits_go_position;

typedef int32_t rowbits_go_ko_rule;

/**
 * A point, made by ROWBITS_GO_POINT(x, y). Where a move is meant it may be ROWBITS_PASS.
 */
typedef int32_t rowbits_go_point;

/**
 * A set of points. All zeros is the empty set; otherwise its layout is private. A call
 * that takes a board's size ignores the points that lie off that board.
 */
typedef struct rowbits_go_set {
  uint64_t opaque[8];
} rowbits_go_set;

/**
 * What a point or square holds. Where a player is meant, only black and white are allowed.
 */
typedef int32_t rowbits_color;

/**
 * A network buffer's element type, plus ROWBITS_CHANNELS_LAST if planes vary fastest.
 */
typedef int32_t rowbits_format;

/**
 * A network's board size and buffer format. A smaller board goes in its top left corner, after
 * the symmetry, with zeros around it.
 */
typedef struct rowbits_go_layout {
  int32_t width;
  int32_t height;
  rowbits_format format;
} rowbits_go_layout;

/**
 * 0 to 7: a sum of these steps, taken in this order. Transposing swaps width and height.
 */
typedef int32_t rowbits_symmetry;

typedef int32_t rowbits_go_encoder;

/**
 * How one light playout ended. Arrays have Black first.
 */
typedef struct rowbits_go_playout {
  /**
   * The final area: Black minus White, without komi.
   */
  int32_t score;
  /**
   * The number of moves, passes included.
   */
  uint32_t moves;
  /**
   * The stones and territory at the end.
   */
  struct rowbits_go_set owned[2];
  /**
   * The points where a player moved before the opponent did, if asked for.
   */
  struct rowbits_go_set first_plays[2];
  uint64_t reserved[3];
} rowbits_go_playout;

/**
 * A position's facts other than its stones.
 */
typedef struct rowbits_go_info {
  int32_t width;
  int32_t height;
  rowbits_color to_move;
  /**
   * The point banned to the player to move, or ROWBITS_NONE.
   */
  rowbits_go_point ko;
  /**
   * How many of the last moves were passes: 0, 1, or 2 for two or more.
   */
  uint32_t passes;
  /**
   * The stones that Black has taken, then those that White has.
   */
  uint32_t prisoners[2];
  bool suicide;
  /**
   * The hash of the stones alone. Both hashes are the same in every release.
   */
  uint64_t stones_hash;
  /**
   * The hash of the stones, the size, the player to move and the ko.
   */
  uint64_t key;
  uint64_t reserved[4];
} rowbits_go_info;

/**
 * What White gets under area scoring for a handicap of N stones.
 */
typedef int32_t rowbits_go_compensation;

typedef int32_t rowbits_go_direction;

/**
 * The discs of the player to move and of the opponent. Bit 0 is a1, top left, and bit 63 is h8.
 * A square is its bit number; where a move is meant it may be ROWBITS_PASS.
 */
typedef struct rowbits_othello_board {
  uint64_t own;
  uint64_t opponent;
} rowbits_othello_board;

/**
 * A board one move on.
 */
typedef struct rowbits_othello_child {
  struct rowbits_othello_board board;
  /**
   * The opponent's legal moves there.
   */
  uint64_t legal_moves;
  int32_t square;
  /**
   * The number of those moves.
   */
  int32_t mobility;
  uint64_t reserved;
} rowbits_othello_child;

/**
 * How one playout ended, from the side of the player who was to move at its leaf: a board
 * has no colours.
 */
typedef struct rowbits_othello_playout {
  struct rowbits_othello_board board;
  /**
   * The final margin: the winner gets the empty squares.
   */
  int32_t score;
  /**
   * The number of moves, with the forced passes before the last disc.
   */
  uint32_t moves;
  uint64_t reserved;
} rowbits_othello_playout;

#define ROWBITS_EMPTY 0

#define ROWBITS_BLACK 1

#define ROWBITS_WHITE 2

#define ROWBITS_TRANSPOSE 4

#define ROWBITS_MIRROR_X 1

#define ROWBITS_MIRROR_Y 2

/**
 * A `float` of 0 or 1.
 */
#define ROWBITS_F32 0

/**
 * A `uint8_t` of 0 or 1.
 */
#define ROWBITS_U8 1

/**
 * Eight elements a byte, lowest bit first. Each sample starts on a byte.
 */
#define ROWBITS_BITS 2

#define ROWBITS_CHANNELS_LAST 16

#define ROWBITS_GO_KO_SIMPLE 0

#define ROWBITS_GO_KO_POSITIONAL 1

#define ROWBITS_GO_KO_SITUATIONAL 2

/**
 * 17 planes: own and opponent stones interleaved over 8 positions, newest first; Black to move.
 */
#define ROWBITS_GO_ALPHAGO_ZERO 0

/**
 * 18 planes: 8 own, 8 opponent, Black to move, White to move.
 */
#define ROWBITS_GO_LEELA_ZERO 1

#define ROWBITS_GO_COMPENSATION_NONE 0

#define ROWBITS_GO_COMPENSATION_N 1

#define ROWBITS_GO_COMPENSATION_N_MINUS_ONE 2

#define ROWBITS_GO_NORTH 0

#define ROWBITS_GO_EAST 1

#define ROWBITS_GO_SOUTH 2

#define ROWBITS_GO_WEST 3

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

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * The library's version, as static text.
 */
const char *rowbits_version(void);

/**
 * The back end in use, as static text: "scalar", "portable", "avx2" or "neon".
 */
const char *rowbits_backend(void);

/**
 * Makes the whole process use the named back end, or the fastest again for "auto". Results are the
 * same on all of them, so it is safe to call at any time.
 */
rowbits_status rowbits_force_backend(const char *name);

/**
 * Starts a game from a copy of `start`, whose suicide rule it keeps. Free it with
 * `rowbits_go_game_free`.
 */
rowbits_status rowbits_go_game_new(const struct rowbits_go_position *start,
                                   rowbits_go_ko_rule ko_rule,
                                   struct rowbits_go_game **game);

/**
 * Frees a game that has no branches. Null is allowed.
 */
rowbits_status rowbits_go_game_free(struct rowbits_go_game *game);

/**
 * `rowbits_go_play`, under the game's ko rule.
 */
rowbits_status rowbits_go_game_play(struct rowbits_go_game *game,
                                    rowbits_go_point mv,
                                    struct rowbits_go_set *removed);

/**
 * `rowbits_go_play_as`, under the game's ko rule.
 */
rowbits_status rowbits_go_game_play_as(struct rowbits_go_game *game,
                                       rowbits_color color,
                                       rowbits_go_point mv,
                                       struct rowbits_go_set *removed);

/**
 * `rowbits_go_play_unchecked`, which ignores superko too.
 */
rowbits_status rowbits_go_game_play_unchecked(struct rowbits_go_game *game,
                                              rowbits_go_point mv,
                                              struct rowbits_go_set *removed);

/**
 * Takes the last move back.
 */
rowbits_status rowbits_go_game_undo(struct rowbits_go_game *game);

/**
 * Gives the turn to a player. It is no move, and cannot be undone.
 */
rowbits_status rowbits_go_game_set_to_move(struct rowbits_go_game *game, rowbits_color color);

/**
 * The status that `rowbits_go_game_play` would return for the move itself.
 */
rowbits_status rowbits_go_game_check(const struct rowbits_go_game *game, rowbits_go_point mv);

/**
 * The legal points, exact under the game's ko rule.
 */
rowbits_status rowbits_go_game_legal_moves(const struct rowbits_go_game *game,
                                           struct rowbits_go_set *out);

/**
 * Copies the current position.
 */
rowbits_status rowbits_go_game_position(const struct rowbits_go_game *game,
                                        struct rowbits_go_position *out);

/**
 * Copies the latest positions, at most `capacity`, with the current one last.
 */
rowbits_status rowbits_go_game_recent(const struct rowbits_go_game *game,
                                      struct rowbits_go_position *out,
                                      size_t capacity,
                                      size_t *count);

/**
 * Starts a branch from the game's current position, with room for `max_depth` moves (65535 at
 * most). Free it with `rowbits_go_branch_free`.
 */
rowbits_status rowbits_go_branch_new(const struct rowbits_go_game *game,
                                     size_t max_depth,
                                     struct rowbits_go_branch **branch);

/**
 * Frees a branch. Null is allowed.
 */
rowbits_status rowbits_go_branch_free(struct rowbits_go_branch *branch);

/**
 * `rowbits_go_game_play` on a branch.
 */
rowbits_status rowbits_go_branch_play(struct rowbits_go_branch *branch,
                                      rowbits_go_point mv,
                                      struct rowbits_go_set *removed);

/**
 * Takes the branch's last move back.
 */
rowbits_status rowbits_go_branch_undo(struct rowbits_go_branch *branch);

/**
 * Takes all of the branch's moves back.
 */
rowbits_status rowbits_go_branch_clear(struct rowbits_go_branch *branch);

/**
 * `rowbits_go_game_check` on a branch.
 */
rowbits_status rowbits_go_branch_check(const struct rowbits_go_branch *branch, rowbits_go_point mv);

/**
 * `rowbits_go_game_legal_moves` on a branch.
 */
rowbits_status rowbits_go_branch_legal_moves(const struct rowbits_go_branch *branch,
                                             struct rowbits_go_set *out);

/**
 * Copies the branch's current position.
 */
rowbits_status rowbits_go_branch_position(const struct rowbits_go_branch *branch,
                                          struct rowbits_go_position *out);

/**
 * `rowbits_go_game_recent` on a branch. It reaches back at least 8 positions into the game.
 */
rowbits_status rowbits_go_branch_recent(const struct rowbits_go_branch *branch,
                                        struct rowbits_go_position *out,
                                        size_t capacity,
                                        size_t *count);

/**
 * The number of lines of `depth` moves, from 0 to 255. A pass is a move, and two end a line.
 */
rowbits_status rowbits_go_game_perft(const struct rowbits_go_game *game,
                                     int32_t depth,
                                     uint64_t *nodes);

/**
 * Expands `samples` x `planes` sets of a width x height board, with one symmetry for each sample.
 * `len` is exactly the number of elements, or of bytes for ROWBITS_BITS.
 */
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
rowbits_status rowbits_go_policy_to_network(const struct rowbits_go_layout *layout,
                                            int32_t width,
                                            int32_t height,
                                            rowbits_symmetry symmetry,
                                            const float *policy,
                                            size_t policy_len,
                                            float *network,
                                            size_t network_len);

/**
 * The reverse of `rowbits_go_policy_to_network`.
 */
rowbits_status rowbits_go_policy_from_network(const struct rowbits_go_layout *layout,
                                              int32_t width,
                                              int32_t height,
                                              rowbits_symmetry symmetry,
                                              const float *network,
                                              size_t network_len,
                                              float *policy,
                                              size_t policy_len);

/**
 * Plays one light playout: uniform over the legal moves that fill no own eye, under simple ko
 * without suicide, until two passes or 3 x area moves.
 */
rowbits_status rowbits_go_playout_one(const struct rowbits_go_position *position,
                                      uint64_t seed,
                                      bool first_plays,
                                      struct rowbits_go_playout *game);

/**
 * Plays `count` light playouts, numbered from `first`. `leaf_count` is 1, or `count` for a leaf
 * each. A game depends only on the seed, its number and its leaf; it may differ between releases
 * and from `rowbits_go_playout_one`. Ask for 16 or more at a time.
 */
rowbits_status rowbits_go_playouts(const struct rowbits_go_position *leaves,
                                   size_t leaf_count,
                                   uint64_t seed,
                                   uint64_t first,
                                   bool first_plays,
                                   struct rowbits_go_playout *games,
                                   size_t count);

/**
 * An empty board with Black to move. `suicide` lets chains of two or more remove themselves.
 */
rowbits_status rowbits_go_position_init(struct rowbits_go_position *position,
                                        int32_t width,
                                        int32_t height,
                                        bool suicide);

/**
 * A position from width x height cells in reading order, each ROWBITS_EMPTY, _BLACK or _WHITE.
 */
rowbits_status rowbits_go_from_cells(struct rowbits_go_position *position,
                                     int32_t width,
                                     int32_t height,
                                     bool suicide,
                                     const uint8_t *cells,
                                     size_t len,
                                     rowbits_color to_move);

/**
 * Writes the cells that `rowbits_go_from_cells` reads.
 */
rowbits_status rowbits_go_to_cells(const struct rowbits_go_position *position,
                                   uint8_t *cells,
                                   size_t len);

/**
 * Reads a position's facts.
 */
rowbits_status rowbits_go_position_info(const struct rowbits_go_position *position,
                                        struct rowbits_go_info *info);

/**
 * Gives the turn to a player. A change lifts the ko ban.
 */
rowbits_status rowbits_go_position_set_to_move(struct rowbits_go_position *position,
                                               rowbits_color color);

/**
 * Bans a ko to the player to move, or lifts the ban with ROWBITS_NONE.
 */
rowbits_status rowbits_go_position_set_ko(struct rowbits_go_position *position,
                                          rowbits_go_point ko);

/**
 * Sets the number of stones that a player has taken.
 */
rowbits_status rowbits_go_position_set_prisoners(struct rowbits_go_position *position,
                                                 rowbits_color color,
                                                 uint32_t count);

/**
 * Plays a move for the player to move, under simple ko. `removed`, which may be null, gets the
 * captured stones, or after a suicide the mover's own.
 */
rowbits_status rowbits_go_play(struct rowbits_go_position *position,
                               rowbits_go_point mv,
                               struct rowbits_go_set *removed);

/**
 * `rowbits_go_play` for either player.
 */
rowbits_status rowbits_go_play_as(struct rowbits_go_position *position,
                                  rowbits_color color,
                                  rowbits_go_point mv,
                                  struct rowbits_go_set *removed);

/**
 * `rowbits_go_play`, even if the move retakes a ko or is suicide.
 */
rowbits_status rowbits_go_play_unchecked(struct rowbits_go_position *position,
                                         rowbits_go_point mv,
                                         struct rowbits_go_set *removed);

/**
 * The status that `rowbits_go_play` would return.
 */
rowbits_status rowbits_go_check(const struct rowbits_go_position *position, rowbits_go_point mv);

/**
 * The position's image under a symmetry.
 */
rowbits_status rowbits_go_transform(const struct rowbits_go_position *position,
                                    rowbits_symmetry symmetry,
                                    struct rowbits_go_position *out);

/**
 * The least key among the position's eight images. `symmetry`, which may be null, gives that image.
 */
rowbits_status rowbits_go_canonical_key(const struct rowbits_go_position *position,
                                        uint64_t *key,
                                        rowbits_symmetry *symmetry);

/**
 * Writes the stored form, which every later release reads on every target, and its length.
 */
rowbits_status rowbits_go_position_pack(const struct rowbits_go_position *position,
                                        uint8_t *bytes,
                                        size_t capacity,
                                        size_t *len);

/**
 * Reads and checks the stored form.
 */
rowbits_status rowbits_go_position_unpack(struct rowbits_go_position *position,
                                          const uint8_t *bytes,
                                          size_t len);

/**
 * Writes a diagram. 2048 bytes hold any.
 */
rowbits_status rowbits_go_print(const struct rowbits_go_position *position,
                                char *text,
                                size_t capacity);

/**
 * The transposition key, as in `rowbits_go_info`.
 */
rowbits_status rowbits_go_key(const struct rowbits_go_position *position, uint64_t *key);

/**
 * Whether the last two moves were passes.
 */
rowbits_status rowbits_go_is_over(const struct rowbits_go_position *position, bool *is_over);

/**
 * Whether two positions have the same stones and the same facts.
 */
rowbits_status rowbits_go_equal(const struct rowbits_go_position *a,
                                const struct rowbits_go_position *b,
                                bool *equal);

/**
 * One colour's stones, or the empty points.
 */
rowbits_status rowbits_go_points(const struct rowbits_go_position *position,
                                 rowbits_color color,
                                 struct rowbits_go_set *out);

/**
 * Every point where the player to move may play, under simple ko.
 */
rowbits_status rowbits_go_legal_moves(const struct rowbits_go_position *position,
                                      struct rowbits_go_set *out);

/**
 * The chain on a point and its liberties; both are empty without a stone. Either may be null.
 */
rowbits_status rowbits_go_chain(const struct rowbits_go_position *position,
                                rowbits_go_point point,
                                struct rowbits_go_set *stones,
                                struct rowbits_go_set *liberties);

/**
 * The liberties of the chain on a point, but at most `cap`.
 */
rowbits_status rowbits_go_liberty_count(const struct rowbits_go_position *position,
                                        rowbits_go_point point,
                                        size_t cap,
                                        size_t *count);

/**
 * The liberties that a legal move's chain would have.
 */
rowbits_status rowbits_go_liberties_after(const struct rowbits_go_position *position,
                                          rowbits_go_point point,
                                          size_t *count);

/**
 * All stones of the enemy chains that touch the chain on a point.
 */
rowbits_status rowbits_go_adjacent_enemies(const struct rowbits_go_position *position,
                                           rowbits_go_point point,
                                           struct rowbits_go_set *out);

/**
 * The eight points around a point in reading order, two bits each from the low end: 0 empty,
 * 1 black, 2 white, 3 off the board.
 */
rowbits_status rowbits_go_pattern(const struct rowbits_go_position *position,
                                  rowbits_go_point point,
                                  uint16_t *pattern);

/**
 * The points that a light playout treats as a player's eyes.
 */
rowbits_status rowbits_go_eyes(const struct rowbits_go_position *position,
                               rowbits_color color,
                               struct rowbits_go_set *out);

/**
 * The stones of both colours whose chains have one liberty.
 */
rowbits_status rowbits_go_in_atari(const struct rowbits_go_position *position,
                                   struct rowbits_go_set *out);

/**
 * Writes four sets: the stones with 1, 2, 3, and more liberties.
 */
rowbits_status rowbits_go_liberty_classes(const struct rowbits_go_position *position,
                                          struct rowbits_go_set *four_sets);

/**
 * The empty points joined through empty points to Black's stones, and to White's.
 */
rowbits_status rowbits_go_reach(const struct rowbits_go_position *position,
                                struct rowbits_go_set *black,
                                struct rowbits_go_set *white);

/**
 * The Tromp-Taylor score without komi: Black minus White.
 */
rowbits_status rowbits_go_area(const struct rowbits_go_position *position, int32_t *area);

/**
 * Black's margin by area, after komi and handicap compensation.
 */
rowbits_status rowbits_go_area_score(const struct rowbits_go_position *position,
                                     double komi,
                                     uint32_t handicap,
                                     rowbits_go_compensation compensation,
                                     double *score);

/**
 * Black's margin by territory and prisoners, after komi. `dead` holds whole chains.
 */
rowbits_status rowbits_go_territory_score(const struct rowbits_go_position *position,
                                          double komi,
                                          const struct rowbits_go_set *dead,
                                          double *score);

/**
 * Benson's pass-alive stones, and those with their territory, under the position's suicide rule.
 * Each output is two sets, Black's first, and may be null.
 */
rowbits_status rowbits_go_pass_alive(const struct rowbits_go_position *position,
                                     struct rowbits_go_set *two_stones,
                                     struct rowbits_go_set *two_owned);

/**
 * The chain on a point if a ladder catches it, and the first moves that do. Either may be null.
 */
rowbits_status rowbits_go_ladder(const struct rowbits_go_position *position,
                                 rowbits_go_point point,
                                 struct rowbits_go_set *stones,
                                 struct rowbits_go_set *moves);

/**
 * All stones that ladders catch, and the working moves of the player to move. Either may be null.
 */
rowbits_status rowbits_go_ladders(const struct rowbits_go_position *position,
                                  struct rowbits_go_set *stones,
                                  struct rowbits_go_set *moves);

/**
 * Reads a GTP name such as "Q16", or "pass".
 */
rowbits_status rowbits_go_parse_move(int32_t width,
                                     int32_t height,
                                     const char *name,
                                     rowbits_go_point *mv);

/**
 * Writes a move's GTP name. Five bytes hold any.
 */
rowbits_status rowbits_go_move_name(int32_t width,
                                    int32_t height,
                                    rowbits_go_point mv,
                                    char *name,
                                    size_t capacity);

/**
 * Adds a point to a set.
 */
rowbits_status rowbits_go_set_insert(struct rowbits_go_set *set, rowbits_go_point point);

/**
 * Takes a point out of a set.
 */
rowbits_status rowbits_go_set_remove(struct rowbits_go_set *set, rowbits_go_point point);

/**
 * Whether a set holds a point.
 */
rowbits_status rowbits_go_set_contains(const struct rowbits_go_set *set,
                                       rowbits_go_point point,
                                       bool *contains);

/**
 * The number of points in a set.
 */
rowbits_status rowbits_go_set_count(const struct rowbits_go_set *set, size_t *count);

/**
 * A member chosen uniformly by 64 random bits, of which the high ones decide, or ROWBITS_NONE.
 */
rowbits_status rowbits_go_set_pick(const struct rowbits_go_set *set,
                                   uint64_t random,
                                   rowbits_go_point *point);

/**
 * The points in both sets.
 */
rowbits_status rowbits_go_set_and(const struct rowbits_go_set *a,
                                  const struct rowbits_go_set *b,
                                  struct rowbits_go_set *out);

/**
 * The points in either set.
 */
rowbits_status rowbits_go_set_or(const struct rowbits_go_set *a,
                                 const struct rowbits_go_set *b,
                                 struct rowbits_go_set *out);

/**
 * The points in just one of the sets.
 */
rowbits_status rowbits_go_set_xor(const struct rowbits_go_set *a,
                                  const struct rowbits_go_set *b,
                                  struct rowbits_go_set *out);

/**
 * The points in `a` and not in `b`.
 */
rowbits_status rowbits_go_set_minus(const struct rowbits_go_set *a,
                                    const struct rowbits_go_set *b,
                                    struct rowbits_go_set *out);

/**
 * The points of a board that are not in the set.
 */
rowbits_status rowbits_go_set_complement(const struct rowbits_go_set *set,
                                         int32_t width,
                                         int32_t height,
                                         struct rowbits_go_set *out);

/**
 * The set moved one step. North is towards y = 0.
 */
rowbits_status rowbits_go_set_shift(const struct rowbits_go_set *set,
                                    int32_t width,
                                    int32_t height,
                                    rowbits_go_direction direction,
                                    struct rowbits_go_set *out);

/**
 * The set and its neighbours.
 */
rowbits_status rowbits_go_set_dilate(const struct rowbits_go_set *set,
                                     int32_t width,
                                     int32_t height,
                                     struct rowbits_go_set *out);

/**
 * The points of `region` that are joined within it to one of `seeds`.
 */
rowbits_status rowbits_go_set_flood(const struct rowbits_go_set *region,
                                    const struct rowbits_go_set *seeds,
                                    struct rowbits_go_set *out);

/**
 * The set's image under a symmetry of the board.
 */
rowbits_status rowbits_go_set_transform(const struct rowbits_go_set *set,
                                        int32_t width,
                                        int32_t height,
                                        rowbits_symmetry symmetry,
                                        struct rowbits_go_set *out);

/**
 * The points whose cell equals `value`. There are width x height cells, in reading order.
 */
rowbits_status rowbits_go_set_from_cells(int32_t width,
                                         int32_t height,
                                         const uint8_t *cells,
                                         size_t len,
                                         uint8_t value,
                                         struct rowbits_go_set *out);

/**
 * Writes 1 or 0 to each of width x height cells, in reading order.
 */
rowbits_status rowbits_go_set_to_cells(const struct rowbits_go_set *set,
                                       int32_t width,
                                       int32_t height,
                                       uint8_t *cells,
                                       size_t len);

/**
 * The set with these rows, from the top. Bit x of a row is column x.
 */
rowbits_status rowbits_go_set_from_rows(const uint32_t *rows,
                                        size_t len,
                                        struct rowbits_go_set *out);

/**
 * Writes the first `len` rows, which must hold the whole set. 21 always do.
 */
rowbits_status rowbits_go_set_to_rows(const struct rowbits_go_set *set, uint32_t *rows, size_t len);

/**
 * The set of a list of points.
 */
rowbits_status rowbits_go_set_from_points(const rowbits_go_point *points,
                                          size_t len,
                                          struct rowbits_go_set *out);

/**
 * Lists a set's points, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any set.
 */
rowbits_status rowbits_go_set_to_points(const struct rowbits_go_set *set,
                                        rowbits_go_point *points,
                                        size_t capacity,
                                        size_t *count);

/**
 * The board after each legal square, for move ordering. A capacity of 64 holds any.
 */
rowbits_status rowbits_othello_children(struct rowbits_othello_board board,
                                        struct rowbits_othello_child *children,
                                        size_t capacity,
                                        size_t *count);

/**
 * `rowbits_othello_legal_moves` for `count` boards.
 */
rowbits_status rowbits_othello_legal_moves_each(const struct rowbits_othello_board *boards,
                                                uint64_t *out,
                                                size_t count);

/**
 * Plays one move on each of `count` boards. If any is refused, no board changes.
 */
rowbits_status rowbits_othello_play_each(struct rowbits_othello_board *boards,
                                         const int32_t *moves,
                                         size_t count);

/**
 * The number of lines of `depth` moves, from 0 to 255.
 */
rowbits_status rowbits_othello_perft(struct rowbits_othello_board board,
                                     int32_t depth,
                                     uint64_t *nodes);

/**
 * Plays `count` uniformly random games, with leaves and numbers as in `rowbits_go_playouts`.
 */
rowbits_status rowbits_othello_playouts(const struct rowbits_othello_board *leaves,
                                        size_t leaf_count,
                                        uint64_t seed,
                                        uint64_t first,
                                        struct rowbits_othello_playout *games,
                                        size_t count);

/**
 * Plays one uniformly random game.
 */
rowbits_status rowbits_othello_playout_one(struct rowbits_othello_board board,
                                           uint64_t seed,
                                           struct rowbits_othello_playout *game);

/**
 * The start of a game, for Black.
 */
struct rowbits_othello_board rowbits_othello_start(void);

/**
 * A board from 64 cells, each ROWBITS_EMPTY, _BLACK or _WHITE, for the player to move.
 */
rowbits_status rowbits_othello_from_cells(const uint8_t *cells,
                                          size_t len,
                                          rowbits_color to_move,
                                          struct rowbits_othello_board *out);

/**
 * Writes the cells that `rowbits_othello_from_cells` reads.
 */
rowbits_status rowbits_othello_to_cells(struct rowbits_othello_board board,
                                        rowbits_color to_move,
                                        uint8_t *cells,
                                        size_t len);

/**
 * Every square where the player to move may play.
 */
rowbits_status rowbits_othello_legal_moves(struct rowbits_othello_board board, uint64_t *out);

/**
 * The discs that a move would flip: none if it is not legal.
 */
rowbits_status rowbits_othello_flips(struct rowbits_othello_board board,
                                     int32_t square,
                                     uint64_t *out);

/**
 * Plays a move and gives the turn to the opponent. `flips` may be null.
 */
rowbits_status rowbits_othello_play(struct rowbits_othello_board *board,
                                    int32_t mv,
                                    uint64_t *flips);

/**
 * Takes back the last move, given the discs that it flipped.
 */
rowbits_status rowbits_othello_undo(struct rowbits_othello_board *board,
                                    int32_t mv,
                                    uint64_t flips);

/**
 * Whether neither player has a move.
 */
rowbits_status rowbits_othello_is_over(struct rowbits_othello_board board, bool *is_over);

/**
 * The margin of the player to move if the game ends here: the winner gets the empty squares.
 */
rowbits_status rowbits_othello_final_score(struct rowbits_othello_board board, int32_t *score);

/**
 * The number of empty squares that touch an opponent's disc.
 */
rowbits_status rowbits_othello_potential_mobility(struct rowbits_othello_board board,
                                                  size_t *count);

/**
 * The discs of both players that touch an empty square.
 */
rowbits_status rowbits_othello_frontier(struct rowbits_othello_board board, uint64_t *out);

/**
 * Discs of both players that can never be flipped.
 */
rowbits_status rowbits_othello_stable(struct rowbits_othello_board board, uint64_t *out);

/**
 * The board's image under a symmetry.
 */
rowbits_status rowbits_othello_transform(struct rowbits_othello_board board,
                                         rowbits_symmetry symmetry,
                                         struct rowbits_othello_board *out);

/**
 * A hash that is the same in every release.
 */
rowbits_status rowbits_othello_key(struct rowbits_othello_board board, uint64_t *key);

/**
 * The key of the least of the eight images. `symmetry`, which may be null, gives that image.
 */
rowbits_status rowbits_othello_canonical_key(struct rowbits_othello_board board,
                                             uint64_t *key,
                                             rowbits_symmetry *symmetry);

/**
 * The status that `rowbits_othello_play` would return.
 */
rowbits_status rowbits_othello_check(struct rowbits_othello_board board, int32_t mv);

/**
 * `rowbits_othello_play` for a move that you know is legal. It also passes at any time.
 */
rowbits_status rowbits_othello_play_unchecked(struct rowbits_othello_board *board,
                                              int32_t mv,
                                              uint64_t *flips);

/**
 * The number of legal moves.
 */
rowbits_status rowbits_othello_mobility(struct rowbits_othello_board board, size_t *count);

/**
 * The number of discs that a move would flip.
 */
rowbits_status rowbits_othello_flip_count(struct rowbits_othello_board board,
                                          int32_t square,
                                          size_t *count);

/**
 * Reads a name such as "f5" or "56", or "pass".
 */
rowbits_status rowbits_othello_parse_move(const char *name, int32_t *mv);

/**
 * Writes a move's name. Five bytes hold any.
 */
rowbits_status rowbits_othello_move_name(int32_t mv, char *name, size_t capacity);

/**
 * Writes a diagram. 256 bytes hold any.
 */
rowbits_status rowbits_othello_print(struct rowbits_othello_board board,
                                     rowbits_color to_move,
                                     char *text,
                                     size_t capacity);

/**
 * Writes three 8x8 planes for each board: own, opponent and legal. `len` is exactly the number of
 * elements, or of bytes for ROWBITS_BITS.
 */
rowbits_status rowbits_othello_planes(const struct rowbits_othello_board *boards,
                                      size_t count,
                                      rowbits_format format,
                                      void *out,
                                      size_t len);

/**
 * Maps a policy of 64 squares and then the pass to the network's view under a symmetry. `len` is 65.
 */
rowbits_status rowbits_othello_policy_to_network(rowbits_symmetry symmetry,
                                                 const float *policy,
                                                 float *network,
                                                 size_t len);

/**
 * The reverse of `rowbits_othello_policy_to_network`.
 */
rowbits_status rowbits_othello_policy_from_network(rowbits_symmetry symmetry,
                                                   const float *network,
                                                   float *policy,
                                                   size_t len);

/**
 * A status in words. The text is static, and any number has one.
 */
const char *rowbits_status_message(rowbits_status status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ROWBITS_H */
