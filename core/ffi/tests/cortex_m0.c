// A whole program for QEMU's micro:bit with 256 KiB of RAM. It prints its answers,
// and last the stack that the library used. NUMBERS, SAVE, STORED, TEXT and MESSAGE
// choose what it links. It divides nothing, so the library's size includes the routines that it needs.

#include "bessie.h"

enum { M = 100000, SYS_WRITE0 = 0x04, SYS_EXIT = 0x18, PAINT = 0x5aa5c33c };
enum { EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

extern uint32_t stack_bottom[], stack_top[], _etext[], _sdata[], _edata[];
unsigned char buffer[BESSIE_BUFFER_SIZE(M)];
volatile uint32_t initialised = 0x11111111;

static void semihost(uint32_t operation, uintptr_t argument) {
  register uint32_t r0 __asm__("r0") = operation;
  register uintptr_t r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

__attribute__((noinline)) static void print_hex(uint32_t value) {
  char line[10];
  for (int i = 7; i >= 0; i--, value >>= 4) line[i] = "0123456789abcdef"[value & 15];
  line[8] = '\n', line[9] = 0;
  semihost(SYS_WRITE0, (uintptr_t)line);
}

#define REQUIRE(condition) ((condition) ? (void)0 : semihost(SYS_EXIT, EXIT_FAILED))

#ifdef SAVE
static int keep_last_word(void *word, const void *bytes, size_t length) {
  for (size_t i = 0; i < 4; i++) ((char *)word)[i] = ((const char *)bytes)[length - 4 + i];
  return 0;
}
#endif

static void start(void) {
  volatile uint32_t *below_us, *word;
  const uint32_t *image = _etext;
  for (word = _sdata; word < _edata; word++) *word = *image++;
  REQUIRE(initialised == 0x11111111);

  // As a barrier, it stays after the code that makes this function's own frame.
  __asm__ volatile("mov %0, sp" : "=r"(below_us) : : "memory");
  for (word = stack_bottom; word < below_us; word++) *word = PAINT;

#if defined NUMBERS || defined STORED
  bessie_solver *solver;
  uint64_t answer, position;
#ifdef STORED
  // These two come from the lines of docs/c.md.
  size_t length = (size_t)(shuffle_index_end - shuffle_index);
  REQUIRE(bessie_index_open(&solver, buffer, BESSIE_INDEX_STATE_SIZE, shuffle_index, length) == BESSIE_OK);
#else
  REQUIRE(bessie_shuffle_begin(&solver, buffer, sizeof buffer, M) == BESSIE_OK);
  for (uint32_t i = 0, slot = 0; i < M; i++) {
    slot += slot + 7919 < M ? 7919 : 7919 - M;
    REQUIRE(bessie_shuffle_push(solver, slot + 1) == BESSIE_OK);
  }
#endif
  for (uint32_t query = 1; query <= 2 * M; query += 1000) {
    REQUIRE(bessie_card_at(solver, 1000000000, query, &answer) == BESSIE_OK);
    REQUIRE(bessie_position_of(solver, 1000000000, answer, &position) == BESSIE_OK);
    REQUIRE(position == query);
    print_hex((uint32_t)answer);
  }
#endif

#ifdef SAVE
  size_t size;
  uint32_t last_word;
  REQUIRE(bessie_index_size(solver, &size) == BESSIE_OK);
  REQUIRE(bessie_index_write(solver, keep_last_word, &last_word) == BESSIE_OK);
  print_hex(size);
  print_hex(last_word);
#endif

#ifdef TEXT
  const char *text = "5 3 5\n3\n1\n2\n1\n2\n3\n4\n5";
  const char *end = text + 21;
  size_t taken;
  REQUIRE(bessie_text_begin(&solver, buffer, sizeof buffer) == BESSIE_OK);
  for (; bessie_text_feed(solver, text, end - text, &taken, &answer) == BESSIE_ANSWER; text += taken)
    print_hex((uint32_t)answer);
  while (bessie_text_end(solver, &answer) == BESSIE_ANSWER) print_hex((uint32_t)answer);
  REQUIRE(bessie_text_reset(solver) == BESSIE_OK);
  bessie_status status = bessie_text_feed(solver, "5 3 5\n3\n3\n", 10, &taken, &answer);
  REQUIRE(bessie_status_text(status)[2] == 'p' && bessie_text_error_line(solver) == 3);
#endif

#ifdef MESSAGE
  char message[100];
  REQUIRE(bessie_error_message(solver, status, message, 100) == 50 && message[17] == '3');
#endif

  for (word = stack_bottom; word < below_us && *word == PAINT;) word++;
  print_hex((uint32_t)(below_us - word) * sizeof *word);
  semihost(SYS_EXIT, EXIT_SUCCEEDED);
}

__attribute__((section(".vectors"))) const struct {
  uint32_t *stack;
  void (*reset)(void);
} vectors = {stack_top, start};
