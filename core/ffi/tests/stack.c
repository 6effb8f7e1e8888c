// Builds on the smallest thread that glibc makes, and prints the most stack that a call took.

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "bessie.h"

enum { STACK = 16384, PAINTED = 8192, PAINT = 0xa5 };

static uint32_t m, destinations[10000000];
static unsigned char buffer[64 << 20];
static char text[100 << 20];
static size_t size, length, deepest;

static void *build(void *unused) {
  volatile unsigned char *top = __builtin_frame_address(0), *byte;
  // The top 256 bytes are spared, for this function's own frame.
  for (byte = top - PAINTED; byte < top - 256; byte++) *byte = PAINT;

  bessie_solver *solver;
  uint64_t card, answer;
  size_t taken;
  assert(bessie_shuffle_begin(&solver, buffer, size, m) == BESSIE_OK);
  for (uint32_t i = 0; i < m; i++) assert(bessie_shuffle_push(solver, destinations[i]) == BESSIE_OK);
  assert(bessie_card_at(solver, m, 1, &card) == BESSIE_OK);
  assert(bessie_text_begin(&solver, buffer, size) == BESSIE_OK);
  assert(bessie_text_feed(solver, text, length, &taken, &answer) == BESSIE_ANSWER && answer == card);

  for (byte = top - PAINTED; *byte == PAINT;) byte++;
  if ((size_t)(top - byte) > deepest) deepest = (size_t)(top - byte);
  return unused;
}

int main(void) {
  const uint32_t sizes[] = {1000, 65536, 1000000, 10000000};
  for (int i = 0; i < 4; i++) {
    m = sizes[i];
    for (uint32_t card = 0; card < m; card++) {
      uint32_t other = (uint32_t)rand() % (card + 1);
      destinations[card] = destinations[other], destinations[other] = card + 1;
    }
    length = (size_t)sprintf(text, "%u %u 1\n", m, m);
    for (uint32_t card = 0; card < m; card++) length += (size_t)sprintf(text + length, "%u\n", destinations[card]);
    length += (size_t)sprintf(text + length, "1\n");

    // The longest stride, and the shortest.
    for (size_t times = 1; times <= 2; times++) {
      pthread_attr_t attributes;
      pthread_t thread;
      size = times * bessie_buffer_size(m);
      assert(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, STACK) == 0);
      assert(pthread_create(&thread, &attributes, build, NULL) == 0 && pthread_join(thread, NULL) == 0);
    }
  }
  printf("%zu\n", deepest);
  return 0;
}
