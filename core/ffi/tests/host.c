// Each promise of bessie.h, misuse included.

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bessie.h"

typedef char the_judges_limit_fits_228_kib[BESSIE_BUFFER_SIZE(100000) <= 228 * 1024 ? 1 : -1];

static unsigned char buffer[BESSIE_BUFFER_SIZE(3)], other_buffer[BESSIE_BUFFER_SIZE(3)];
static uint64_t answer;
static size_t taken;

static bessie_solver *sample_shuffle(void *memory) {
  bessie_solver *solver;
  assert(bessie_shuffle_begin(&solver, memory, sizeof buffer, 3) == BESSIE_OK);
  assert(bessie_shuffle_push(solver, 3) == BESSIE_OK);
  assert(bessie_shuffle_push(solver, 1) == BESSIE_OK);
  assert(bessie_shuffle_push(solver, 2) == BESSIE_OK);
  return solver;
}

static bessie_solver *text_solver(void *memory) {
  bessie_solver *solver;
  assert(bessie_text_begin(&solver, memory, sizeof buffer) == BESSIE_OK);
  return solver;
}

static bessie_status feed(bessie_solver *solver, const char *text) {
  return bessie_text_feed(solver, text, strlen(text), &taken, &answer);
}

static void the_macro_is_the_function_for_every_m(void) {
  for (uint32_t m = 1; m <= 10000000; m++) assert(BESSIE_BUFFER_SIZE(m) == bessie_buffer_size(m));
}

// The sanitizers cannot see the library's own stores, so the bytes around are checked.
static void any_alignment_will_do(void) {
  for (size_t offset = 0; offset < 16; offset++) {
    unsigned char memory[sizeof buffer + 32];
    memset(memory, 0xa5, sizeof memory);
    bessie_solver *solver = sample_shuffle(memory + offset);
    assert(bessie_card_at(solver, 5, 1, &answer) == BESSIE_OK && answer == 4);
    assert(bessie_position_of(solver, 5, 1, &answer) == BESSIE_OK && answer == 4);
    assert(bessie_position_of(solver, 1000, 2, &answer) == BESSIE_OK && answer == 1000);
    for (size_t i = 0; i < sizeof memory; i++)
      assert((offset <= i && i < offset + sizeof buffer) || memory[i] == 0xa5);
  }
}

static void two_solvers_run_at_once(void) {
  bessie_solver *one = text_solver(buffer), *other = text_solver(other_buffer);
  assert(feed(one, "5 3 1 3") == BESSIE_OK && feed(other, "9 2 1 1") == BESSIE_OK);
  assert(feed(one, " 1 2 1\n\n") == BESSIE_ANSWER && answer == 4 && taken == 7);
  assert(feed(other, " 2 1") == BESSIE_OK && feed(one, "") == BESSIE_DONE);
  assert(bessie_text_end(other, &answer) == BESSIE_ANSWER && answer == 9);
  assert(bessie_text_end(other, &answer) == BESSIE_DONE);
  assert(bessie_text_end(other, &answer) == BESSIE_OK);
  assert(bessie_card_at(one, 5, 2, &answer) == BESSIE_OK && answer == 5);
}

static void null_pointers(void) {
  bessie_solver *solver = sample_shuffle(buffer), *reader = text_solver(other_buffer), *begun = solver;
  const bessie_status statuses[] = {
      bessie_shuffle_begin(NULL, buffer, sizeof buffer, 3),
      bessie_shuffle_begin(&begun, NULL, sizeof buffer, 3),
      bessie_shuffle_push(NULL, 1),
      bessie_card_at(NULL, 5, 1, &answer),
      bessie_card_at(solver, 5, 1, NULL),
      bessie_position_of(NULL, 5, 1, &answer),
      bessie_position_of(solver, 5, 1, NULL),
      bessie_text_begin(NULL, buffer, sizeof buffer),
      bessie_text_begin(&begun, NULL, sizeof buffer),
      bessie_text_feed(NULL, "5", 1, &taken, &answer),
      bessie_text_feed(reader, NULL, 1, &taken, &answer),
      bessie_text_feed(reader, "5", 1, NULL, &answer),
      bessie_text_feed(reader, "5", 1, &taken, NULL),
      bessie_text_end(NULL, &answer),
      bessie_text_end(reader, NULL),
      bessie_text_reset(NULL),
  };
  for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
    assert(statuses[i] == BESSIE_NULL_POINTER);
  assert(begun == NULL && bessie_text_error_line(NULL) == 0);
}

static void short_buffers(void) {
  for (size_t size = 1; size < sizeof buffer; size++) {
    void *memory = malloc(size);
    bessie_solver *solver;
    assert(bessie_shuffle_begin(&solver, memory, size, 3) == BESSIE_BUFFER_TOO_SMALL && !solver);
    bessie_status status = bessie_text_begin(&solver, memory, size);
    assert((status == BESSIE_OK ? feed(solver, "5 3 5 ") : status) == BESSIE_BUFFER_TOO_SMALL);
    free(memory);
  }
}

static void calls_in_the_wrong_order(void) {
  bessie_solver *solver = sample_shuffle(buffer), *later;
  assert(bessie_shuffle_push(solver, 1) == BESSIE_WRONG_ORDER);
  assert(feed(solver, "1") == BESSIE_WRONG_ORDER);
  assert(bessie_text_end(solver, &answer) == BESSIE_WRONG_ORDER);
  assert(bessie_text_reset(solver) == BESSIE_WRONG_ORDER);

  // The first solver is kept while its buffer goes to other uses.
  assert(bessie_shuffle_begin(&later, buffer, sizeof buffer, 0) == BESSIE_OUT_OF_RANGE);
  assert(bessie_card_at(solver, 5, 1, &answer) == BESSIE_WRONG_ORDER);
  assert(bessie_shuffle_begin(&later, buffer, sizeof buffer, 3) == BESSIE_OK);
  assert(bessie_position_of(solver, 5, 1, &answer) == BESSIE_WRONG_ORDER);
  text_solver(buffer);
  assert(bessie_shuffle_push(solver, 1) == BESSIE_WRONG_ORDER);
  assert(bessie_card_at(solver, 5, 1, &answer) == BESSIE_WRONG_ORDER);
}

static void bad_numbers(void) {
  bessie_solver *solver;
  assert(bessie_shuffle_begin(&solver, buffer, sizeof buffer, 2) == BESSIE_OK);
  assert(bessie_shuffle_push(solver, 3) == BESSIE_OUT_OF_RANGE);
  assert(bessie_shuffle_push(solver, 2) == BESSIE_OK);
  assert(bessie_shuffle_push(solver, 2) == BESSIE_REPEATED);
  assert(bessie_shuffle_push(solver, 1) == BESSIE_OK);
  assert(bessie_card_at(solver, 1, 1, &answer) == BESSIE_DECK_TOO_SMALL);
  assert(bessie_card_at(solver, 5, 6, &answer) == BESSIE_OUT_OF_RANGE);
  assert(bessie_card_at(solver, 5, 1, &answer) == BESSIE_OK && answer == 1);
}

static void bad_text(void) {
  bessie_solver *solver = text_solver(buffer);
  assert(feed(solver, "\n5 3 0\nx\n") == BESSIE_BAD_TEXT && feed(solver, "1 ") == BESSIE_BAD_TEXT);
  assert(bessie_text_error_line(solver) == 3);
  assert(bessie_text_reset(solver) == BESSIE_OK && bessie_text_error_line(solver) == 0);
  assert(feed(solver, "\n1 1 0\n1\n") == BESSIE_DONE && feed(solver, "1\n") == BESSIE_EXTRA_NUMBERS);
  assert(bessie_text_error_line(solver) == 3);
  assert(bessie_text_end(text_solver(buffer), &answer) == BESSIE_MISSING_NUMBERS);
}

static void each_status_has_its_own_text(void) {
  for (int one = BESSIE_WRITE_FAILED - 1; one <= BESSIE_DONE; one++)
    for (int other = one + 1; other <= BESSIE_DONE; other++)
      assert(strcmp(bessie_status_text(one), bessie_status_text(other)) != 0);
  const struct {
    bessie_status status;
    const char *text;
  } texts[] = {
      {INT_MAX, "unknown status"},
      {BESSIE_DONE + 1, "unknown status"},
      {BESSIE_DONE, "the problem is complete"},
      {BESSIE_OK, "success"},
      {BESSIE_OUT_OF_RANGE, "a number is 0 or too large"},
      {BESSIE_INDEX_BLANK, "the index is blank"},
      {BESSIE_WRITE_FAILED, "the write failed"},
      {BESSIE_WRITE_FAILED - 1, "unknown status"},
      {INT_MIN, "unknown status"},
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
    assert(strcmp(bessie_status_text(texts[i].status), texts[i].text) == 0);
}

static void the_header_is_known_from_q_until_a_reset(void) {
  bessie_solver *solver = text_solver(buffer);
  uint64_t n, q;
  uint32_t m;
  assert(feed(solver, "5 3 2") == BESSIE_OK);
  assert(bessie_text_header(solver, &n, &m, &q) == BESSIE_WRONG_ORDER);
  assert(feed(solver, "\n") == BESSIE_OK && bessie_text_header(solver, &n, &m, &q) == BESSIE_OK);
  assert(n == 5 && m == 3 && q == 2);
  assert(bessie_text_header(NULL, &n, &m, &q) == BESSIE_NULL_POINTER);
  assert(bessie_text_header(solver, NULL, &m, &q) == BESSIE_NULL_POINTER);
  assert(bessie_text_header(solver, &n, NULL, &q) == BESSIE_NULL_POINTER);
  assert(bessie_text_header(solver, &n, &m, NULL) == BESSIE_NULL_POINTER);
  assert(bessie_text_reset(solver) == BESSIE_OK);
  assert(bessie_text_header(solver, &n, &m, &q) == BESSIE_WRONG_ORDER);
  assert(bessie_text_header(sample_shuffle(buffer), &n, &m, &q) == BESSIE_WRONG_ORDER);
}

static void assert_message(bessie_solver *solver, bessie_status status, const char *expected) {
  assert(bessie_error_message(solver, status, NULL, 10) == strlen(expected));
  for (size_t size = 0; size < strlen(expected) + 3; size++) {
    char ours[200], theirs[sizeof ours];
    memset(ours, '?', sizeof ours), memset(theirs, '?', sizeof theirs);
    size_t length = (size_t)snprintf(theirs, size, "%s", expected);
    assert(bessie_error_message(solver, status, ours, size) == length);
    assert(memcmp(ours, theirs, sizeof ours) == 0);
  }
}

static void messages_are_written_as_by_snprintf(void) {
  bessie_solver *solver = text_solver(buffer);
  assert_message(solver, feed(solver, "5 3 5\n3\n1\n3\n"),
                 "line 4: position 3 is used twice, by P[1] and P[3]");
  assert_message(solver, bessie_card_at(solver, 5, 1, &answer), "the calls are in the wrong order");
  assert_message(NULL, BESSIE_INDEX_DAMAGED, "the index is damaged");

  assert(bessie_text_reset(solver) == BESSIE_OK && bessie_buffer_size(1000) == 1677);
  assert_message(solver, feed(solver, "1000 1000 1\n"),
                 "line 1: M (1000) is too large for a buffer of 263 bytes; it needs 1677 bytes");

  assert(bessie_shuffle_begin(&solver, buffer, sizeof buffer, 3) == BESSIE_OK);
  assert_message(solver, bessie_shuffle_push(solver, 4), "P[1] is 4; positions run from 1 to 3");
}

static void a_stored_index_opens_or_says_why_not(void) {
  unsigned char state[BESSIE_INDEX_STATE_SIZE], partition[100] = {0}, *index = partition + 1;
  bessie_solver *solver;
#define OPEN(length) bessie_index_open(&solver, state, sizeof state, index, length)
  assert(OPEN(99) == BESSIE_INDEX_BLANK && !solver);
  FILE *file = fopen("core/tests/stored/v1-sample.index", "rb");
  assert(file && fread(index, 1, 99, file) == 44 && fclose(file) == 0);
  assert(OPEN(99) == BESSIE_OK);
  assert(bessie_card_at(solver, 5, 1, &answer) == BESSIE_OK && answer == 4);
  assert(bessie_position_of(solver, 1000, 2, &answer) == BESSIE_OK && answer == 1000);
  assert(bessie_shuffle_push(solver, 1) == BESSIE_WRONG_ORDER);
  assert(OPEN(43) == BESSIE_INDEX_CUT_SHORT);
  assert(bessie_index_open(&solver, state, sizeof state - 1, index, 44) == BESSIE_BUFFER_TOO_SMALL);
  assert(bessie_index_open(&solver, state, sizeof state, NULL, 44) == BESSIE_NULL_POINTER && !solver);
  assert(bessie_index_open(NULL, state, sizeof state, index, 44) == BESSIE_NULL_POINTER);
  index[4] = 2;
  assert(OPEN(44) == BESSIE_INDEX_DAMAGED);
  memcpy(index + 40, "\x9e\xea\x88\xd9", 4);  // The checksum, with that version.
  assert(OPEN(44) == BESSIE_INDEX_TOO_NEW);
  index[0] = '5';
  assert(OPEN(44) == BESSIE_NOT_AN_INDEX);
}

typedef struct {
  unsigned char bytes[44];
  size_t length, room;
} flash;

static int program(void *context, const void *bytes, size_t length) {
  flash *to = context;
  assert(to->length % 32 == 0 && length <= 32);
  if (to->length + length > to->room) return to->room = 0, 7;
  memcpy(to->bytes + to->length, bytes, length);
  to->length += length;
  return 0;
}

static void any_complete_shuffle_has_an_m_and_can_be_saved(void) {
  unsigned char state[BESSIE_INDEX_STATE_SIZE], index[44];
  FILE *file = fopen("core/tests/stored/v1-sample.index", "rb");
  assert(file && fread(index, 1, 44, file) == 44 && fclose(file) == 0);
  bessie_solver *solvers[3] = {sample_shuffle(buffer), text_solver(other_buffer)};
  assert(bessie_index_open(&solvers[2], state, sizeof state, index, 44) == BESSIE_OK);
  flash saved = {.room = 44};
  uint32_t m;
  size_t size;

  assert(feed(solvers[1], "5 3 1 3 1 ") == BESSIE_OK);
  for (int i = 0; i < 2; i++) {
    const bessie_solver *solver = i ? solvers[1] : NULL;
    bessie_status status = i ? BESSIE_WRONG_ORDER : BESSIE_NULL_POINTER;
    assert(bessie_shuffle_m(solver, &m) == status && bessie_index_size(solver, &size) == status);
    assert(bessie_index_write(solver, program, &saved) == status && saved.length == 0);
    assert(bessie_check_deck(solver, 5) == status);
  }
  assert(feed(solvers[1], "2 ") == BESSIE_OK);

  for (int i = 0; i < 3; i++) {
    assert(bessie_shuffle_m(solvers[i], &m) == BESSIE_OK && m == 3);
    assert(bessie_index_size(solvers[i], &size) == BESSIE_OK && size == 44);
    for (size_t room = 0; room <= 44; room += 11) {
      saved = (flash){.room = room};
      assert(bessie_index_write(solvers[i], program, &saved) == (room < 44 ? BESSIE_WRITE_FAILED : BESSIE_OK));
    }
    assert(memcmp(saved.bytes, index, 44) == 0);
    assert(bessie_shuffle_m(solvers[i], NULL) == BESSIE_NULL_POINTER);
    assert(bessie_index_size(solvers[i], NULL) == BESSIE_NULL_POINTER);
    assert(bessie_index_write(solvers[i], NULL, &saved) == BESSIE_NULL_POINTER);
  }
}

static void a_bad_n_is_told_from_a_bad_query(void) {
  bessie_solver *solver = sample_shuffle(buffer);
  assert(bessie_card_at(solver, 0, 1, &answer) == BESSIE_OUT_OF_RANGE);
  assert(bessie_check_deck(solver, 0) == BESSIE_OUT_OF_RANGE);
  assert(bessie_card_at(solver, 5, 0, &answer) == BESSIE_OUT_OF_RANGE);
  assert(bessie_check_deck(solver, 5) == BESSIE_OK);
  assert(bessie_check_deck(solver, 2) == BESSIE_DECK_TOO_SMALL);
  assert(bessie_check_deck(solver, 1000000000000000000) == BESSIE_OK);
  assert(bessie_check_deck(solver, 1000000000000000001) == BESSIE_OUT_OF_RANGE);
}

int main(void) {
  any_complete_shuffle_has_an_m_and_can_be_saved();
  a_bad_n_is_told_from_a_bad_query();
  the_header_is_known_from_q_until_a_reset();
  messages_are_written_as_by_snprintf();
  a_stored_index_opens_or_says_why_not();
  the_macro_is_the_function_for_every_m();
  any_alignment_will_do();
  two_solvers_run_at_once();
  null_pointers();
  short_buffers();
  calls_in_the_wrong_order();
  bad_numbers();
  bad_text();
  each_status_has_its_own_text();
  return 0;
}
