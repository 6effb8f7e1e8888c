// Solves the problem on standard input, in a static buffer.

#include <stdio.h>

#include "bessie.h"

static unsigned char buffer[BESSIE_BUFFER_SIZE(100000)];

// newlib-nano's printf has no 64-bit formats.
static void print_digits(uint64_t number) {
  if (number >= 10) print_digits(number / 10);
  putchar('0' + (int)(number % 10));
}

int main(void) {
  bessie_solver *solver;
  bessie_status status = bessie_text_begin(&solver, buffer, sizeof buffer);

  for (int ended = 0; status == BESSIE_OK && !ended;) {
    char block[256];
    size_t start = 0, taken = 0, length = fread(block, 1, sizeof block, stdin);
    if (ferror(stdin)) return perror("cannot read"), 1;
    ended = length == 0;
    do {
      uint64_t answer;
      status = ended ? bessie_text_end(solver, &answer)
                     : bessie_text_feed(solver, block + start, length - start, &taken, &answer);
      start += taken;
      if (status == BESSIE_ANSWER) {
        print_digits(answer);
        putchar('\n');
      }
    } while (status > 0);
  }

  if (fflush(stdout) != 0 || ferror(stdout)) return perror("cannot write"), 1;
  if (status == BESSIE_OK) return 0;
  char message[300];
  bessie_error_message(solver, status, message, sizeof message);
  fprintf(stderr, "%s\n", message);
  return 1;
}
