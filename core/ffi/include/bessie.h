// The Bessie Shuffle, in a buffer that you own. See docs/c.md.
//
// Cards and positions count from 1, and position 1 is the top of the pile.
// The limits are 1 <= M <= 10,000,000 and M <= N <= 10^18.
//
// Each pointer must be null, which gives a status, or valid. A buffer may hold
// anything and have any alignment. While its solver is in use, do not move it,
// touch it, or keep another argument in it. Solvers share nothing. Calls that
// take a const solver may overlap each other, but no other call on that solver.

#ifndef BESSIE_H
#define BESSIE_H

// Made by cbindgen from core/ffi. Do not edit.

#include <stddef.h>
#include <stdint.h>

// bessie_buffer_size(m) as a constant expression, for an m within the limits.
#define BESSIE_BUFFER_SIZE(m) BESSIE_SIZE_((m) + 0UL, ((m) + 128UL) / 128)

// Not for your use.
#define BESSIE_SIZE_(m, cycles) \
  ((size_t)(260 + (m) / 8 + (((m) + 1 + 4 * (cycles)) * BESSIE_BITS_((m) + 2 * (cycles)) + 7) / 8))
#define BESSIE_BITS_(x) (BESSIE_BITS8_(x) + BESSIE_BITS8_((x) >> 8) + BESSIE_BITS8_((x) >> 16))
#define BESSIE_BITS8_(x) \
  ((x) > 127 ? 8U : (x) > 63 ? 7U : (x) > 31 ? 6U : (x) > 15 ? 5U : \
   (x) > 7 ? 4U : (x) > 3 ? 3U : (x) > 1 ? 2U : (x))

// The size of the buffer that `bessie_index_open` needs, whatever the index.
#define BESSIE_INDEX_STATE_SIZE 256

// A solver. It lives in the buffer that it was begun or opened in, and needs no freeing.
typedef struct bessie_solver bessie_solver;

// Negative for a failure. Later releases may add failures.
typedef int bessie_status;

// The call succeeded.
#define BESSIE_OK 0

// A query of the text is answered.
#define BESSIE_ANSWER 1

// The problem in the text is complete.
#define BESSIE_DONE 2

// A pointer is null.
#define BESSIE_NULL_POINTER -1

// The solver is not at the stage that the call needs.
#define BESSIE_WRONG_ORDER -2

// The buffer is smaller than `bessie_buffer_size(m)`.
#define BESSIE_BUFFER_TOO_SMALL -3

// A number is 0, or above its limit.
#define BESSIE_OUT_OF_RANGE -4

// M is larger than N.
#define BESSIE_DECK_TOO_SMALL -5

// The shuffle uses a position twice.
#define BESSIE_REPEATED -6

// The text holds something other than numbers and blanks.
#define BESSIE_BAD_TEXT -7

// The text has fewer numbers than its header announces.
#define BESSIE_MISSING_NUMBERS -8

// The text has more.
#define BESSIE_EXTRA_NUMBERS -9

// The bytes start with only 0x00 or 0xFF. An index must start at the first byte.
#define BESSIE_INDEX_BLANK -10

// The bytes are not a stored index.
#define BESSIE_NOT_AN_INDEX -11

// The bytes end before the index does.
#define BESSIE_INDEX_CUT_SHORT -12

// The index's checksum is wrong, or its header makes no sense.
#define BESSIE_INDEX_DAMAGED -13

// A later release wrote the index.
#define BESSIE_INDEX_TOO_NEW -14

// The function that was to take the index has refused a piece.
#define BESSIE_WRITE_FAILED -15

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The least number of bytes that serves every shuffle of up to `m` cards.
//
// A larger buffer makes queries faster. An `m` above the limit counts as the limit.
size_t bessie_buffer_size(uint32_t m);

// Writes the message for the `status` that a call on `solver` has just returned.
//
// As `snprintf` does, it writes at most `size` bytes with the NUL, and returns the whole
// message's length without it. With a null `message` it only measures. A failed push
// and a fault in the text get their values, and the latter its line. Any other status,
// and any status with a null `solver`, gets the words of `bessie_status_text`.
size_t bessie_error_message(bessie_solver *solver,
                            bessie_status status,
                            char *message,
                            size_t size);

// Starts a shuffle of `m` cards in `buffer`, and sets `*solver`, to null on failure.
//
// It clears the buffer, in O(size) time.
bessie_status bessie_shuffle_begin(bessie_solver **solver, void *buffer, size_t size, uint32_t m);

// Gives the next `P[i]`: where the shuffle puts the i-th card.
//
// The M-th call builds the index, in O(M) time. A refused destination changes nothing, but
// one that is refused as repeated takes O(M) time too.
bessie_status bessie_shuffle_push(bessie_solver *solver, uint32_t destination);

// Sets `*m` to the number of cards that a complete shuffle moves, however it was made.
bessie_status bessie_shuffle_m(const bessie_solver *solver, uint32_t *m);

// Checks `n` alone, as a query would. If that passes, a query's `BESSIE_OUT_OF_RANGE` is
// about its position or card.
bessie_status bessie_check_deck(const bessie_solver *solver, uint64_t n);

// Sets `*card` to the card at `position` in the pile made from a deck of `n` cards.
//
// The shuffle must be complete, by pushes, from text or from a stored index.
// Each call may have its own `n`.
bessie_status bessie_card_at(const bessie_solver *solver,
                             uint64_t n,
                             uint64_t position,
                             uint64_t *card);

// Sets `*position` to where `card` ends up. Otherwise like `bessie_card_at`.
bessie_status bessie_position_of(const bessie_solver *solver,
                                 uint64_t n,
                                 uint64_t card,
                                 uint64_t *position);

// A constant string that describes `status`, whatever its value.
const char *bessie_status_text(bessie_status status);

// Opens the stored index at the start of `bytes`, and sets `*solver`, to null on failure.
//
// Nothing is copied, so `bytes` must not change while the solver is in use. They may have
// any alignment, and `length` may reach past the index. The checksum takes O(M) time.
bessie_status bessie_index_open(bessie_solver **solver,
                                void *buffer,
                                size_t size,
                                const void *bytes,
                                size_t length);

// Sets `*size` to the bytes that `bessie_index_write` gives: a multiple of 4.
bessie_status bessie_index_size(const bessie_solver *solver, size_t *size);

// Hands a complete shuffle's index to `write`, in order, in O(M) time and with no copy of it.
//
// Each piece has 32 bytes, but for a shorter last one. It may have any alignment, and lasts
// only for that call. `context` is passed on, and may be null. `write` returns 0 to go on;
// anything else ends the writing, with `BESSIE_WRITE_FAILED`.
bessie_status bessie_index_write(const bessie_solver *solver,
                                 int (*write)(void *context, const void *bytes, size_t length),
                                 void *context);

// Starts reading a problem into `buffer`, and sets `*solver`, to null on failure.
//
// It clears the buffer, in O(size) time.
bessie_status bessie_text_begin(bessie_solver **solver, void *buffer, size_t size);

// Takes bytes of the text, which may be cut anywhere, and sets `*taken` to their count.
//
// While it returns a positive status, call it again with the rest, even if that is
// empty. `BESSIE_ANSWER` sets `*answer`. `BESSIE_DONE` comes after the last answer,
// and only blanks may follow. `BESSIE_OK` means that all was taken. A fault in the
// text is returned again until `bessie_text_reset`. The calls that start and end the
// permutation take O(M) time.
bessie_status bessie_text_feed(bessie_solver *solver,
                               const void *text,
                               size_t length,
                               size_t *taken,
                               uint64_t *answer);

// Like `bessie_text_feed`, for the end of the text, which may end the last number.
//
// `BESSIE_OK` means that the problem was complete.
bessie_status bessie_text_end(bessie_solver *solver, uint64_t *answer);

// Drops the problem in hand and expects a new one. Lines count from its header.
bessie_status bessie_text_reset(bessie_solver *solver);

// Sets `*n`, `*m` and `*q` from the text's header, which is known from the blank after Q
// until `bessie_text_reset`. At other times it gives `BESSIE_WRONG_ORDER`.
bessie_status bessie_text_header(const bessie_solver *solver,
                                 uint64_t *n,
                                 uint32_t *m,
                                 uint64_t *q);

// The line of the fault in the text, from 1. It is 0 if there is none to name.
uint64_t bessie_text_error_line(const bessie_solver *solver);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* BESSIE_H */
