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
#ifdef __NEWLIB__
  // newlib would ask `_read` for a whole buffer, and many a UART's `_read` waits for all of it.
  setvbuf(stdin, NULL, _IONBF, 0);
#endif
  bessie_solver *solver;
  bessie_status status = bessie_text_begin(&solver, buffer, sizeof buffer);

  for (int ended = 0; status == BESSIE_OK && !ended;) {
    // Not by fread, which would hold the answers back until a UART had filled its block.
    int next = getchar();
    if (ferror(stdin)) return perror("cannot read"), 1;
    ended = next == EOF;
    unsigned char byte = (unsigned char)next;
    size_t length = 1, taken = 0;
    do {
      uint64_t answer;
      status = ended ? bessie_text_end(solver, &answer) : bessie_text_feed(solver, &byte, length, &taken, &answer);
      length -= taken;
      if (status == BESSIE_ANSWER) {
        print_digits(answer);
        putchar('\n');
        // The sender may wait for this answer before it sends more.
        if (fflush(stdout) != 0 || ferror(stdout)) return perror("cannot write"), 1;
      }
    } while (status > 0);
  }

  if (status == BESSIE_OK) return 0;
  char message[300];
  bessie_error_message(solver, status, message, sizeof message);
  fprintf(stderr, "%s\n", message);
  return 1;
}
