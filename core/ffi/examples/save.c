// Saves the index of the problem on standard input, as `bessie --save-index - --memory BYTES` does.

#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "bessie.h"

// A device would program its flash here.
static int put(void *file, const void *bytes, size_t length) {
  return fwrite(bytes, 1, length, (FILE *)file) != length;
}

int main(int argc, char **argv) {
  if (argc != 2) return fputs("usage: save BYTES <problem >index\n", stderr), 2;
#ifdef _WIN32
  // In text mode, each byte 0x0A of the index would gain a CR.
  if (_setmode(_fileno(stdout), _O_BINARY) == -1) return perror("cannot write"), 1;
#endif
#ifdef __NEWLIB__
  // newlib would ask `_read` for a whole buffer, and many a UART's `_read` waits for all of it.
  setvbuf(stdin, NULL, _IONBF, 0);
#endif
  size_t bytes = strtoul(argv[1], NULL, 10);
  size_t size = bytes + BESSIE_INDEX_STATE_SIZE, taken = 0;
  // For the largest BYTES, the sum wraps around.
  void *buffer = size > bytes ? malloc(size) : NULL;
  if (buffer == NULL) return fputs("there is not enough memory for the buffer\n", stderr), 1;
  bessie_solver *solver;
  uint64_t answer;
  uint32_t m;

  // The text is fed until the shuffle is complete, which is when it has an M.
  bessie_status status = bessie_text_begin(&solver, buffer, size);
  while (status >= 0 && bessie_shuffle_m(solver, &m) != BESSIE_OK) {
    int next = getchar();
    if (ferror(stdin)) {
      perror("cannot read");
      free(buffer);
      return 1;
    }
    unsigned char byte = (unsigned char)next;
    status = next == EOF ? bessie_text_end(solver, &answer) : bessie_text_feed(solver, &byte, 1, &taken, &answer);
  }
  if (status >= 0) status = bessie_index_write(solver, put, stdout);
  if (status == BESSIE_OK && fflush(stdout) != 0) status = BESSIE_WRITE_FAILED;

  char message[300];
  bessie_error_message(solver, status, message, sizeof message);
  if (status != BESSIE_OK) fprintf(stderr, "%s\n", message);
  free(buffer);
  return status != BESSIE_OK;
}
