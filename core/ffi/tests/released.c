// Every number and signature that has been released. It only has to compile.
//
// bessie.h is made from the Rust source, so it would follow any change there. This file does not.
// Add to it with each release, and never change a line.

#include "bessie.h"

#define NUMBER(name, value) _Static_assert((name) == (value), #name " has changed")

NUMBER(BESSIE_DONE, 2);
NUMBER(BESSIE_ANSWER, 1);
NUMBER(BESSIE_OK, 0);
NUMBER(BESSIE_NULL_POINTER, -1);
NUMBER(BESSIE_WRONG_ORDER, -2);
NUMBER(BESSIE_BUFFER_TOO_SMALL, -3);
NUMBER(BESSIE_OUT_OF_RANGE, -4);
NUMBER(BESSIE_DECK_TOO_SMALL, -5);
NUMBER(BESSIE_REPEATED, -6);
NUMBER(BESSIE_BAD_TEXT, -7);
NUMBER(BESSIE_MISSING_NUMBERS, -8);
NUMBER(BESSIE_EXTRA_NUMBERS, -9);
NUMBER(BESSIE_INDEX_BLANK, -10);
NUMBER(BESSIE_NOT_AN_INDEX, -11);
NUMBER(BESSIE_INDEX_CUT_SHORT, -12);
NUMBER(BESSIE_INDEX_DAMAGED, -13);
NUMBER(BESSIE_INDEX_TOO_NEW, -14);
NUMBER(BESSIE_WRITE_FAILED, -15);

// Programs have these sizes compiled in.
NUMBER(BESSIE_INDEX_STATE_SIZE, 256);
NUMBER(BESSIE_BUFFER_SIZE(3), 263);
NUMBER(BESSIE_BUFFER_SIZE(100000), 231910);
NUMBER(BESSIE_BUFFER_SIZE(10000000), 32187775);

// The types are spelt out, so that a change to a typedef is seen too.
#define SIGNATURE(name, result, ...) \
  _Static_assert(_Generic(&name, result (*)(__VA_ARGS__): 1, default: 0), #name " has changed")

typedef struct bessie_solver solver;
typedef int (*writer)(void *, const void *, size_t);

SIGNATURE(bessie_buffer_size, size_t, uint32_t);
SIGNATURE(bessie_error_message, size_t, solver *, int, char *, size_t);
SIGNATURE(bessie_status_text, const char *, int);

SIGNATURE(bessie_shuffle_begin, int, solver **, void *, size_t, uint32_t);
SIGNATURE(bessie_shuffle_push, int, solver *, uint32_t);
SIGNATURE(bessie_shuffle_m, int, const solver *, uint32_t *);
SIGNATURE(bessie_check_deck, int, const solver *, uint64_t);
SIGNATURE(bessie_card_at, int, const solver *, uint64_t, uint64_t, uint64_t *);
SIGNATURE(bessie_position_of, int, const solver *, uint64_t, uint64_t, uint64_t *);

SIGNATURE(bessie_index_open, int, solver **, void *, size_t, const void *, size_t);
SIGNATURE(bessie_index_size, int, const solver *, size_t *);
SIGNATURE(bessie_index_write, int, const solver *, writer, void *);

SIGNATURE(bessie_text_begin, int, solver **, void *, size_t);
SIGNATURE(bessie_text_feed, int, solver *, const void *, size_t, size_t *, uint64_t *);
SIGNATURE(bessie_text_end, int, solver *, uint64_t *);
SIGNATURE(bessie_text_reset, int, solver *);
SIGNATURE(bessie_text_header, int, const solver *, uint64_t *, uint32_t *, uint64_t *);
SIGNATURE(bessie_text_error_line, uint64_t, const solver *);
