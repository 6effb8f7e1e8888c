// A `_read` that returns only with every byte that was asked for, as the one that STM32 projects
// start with does. Link it with `-Wl,--wrap=_read`.

#include <unistd.h>

int __real__read(int file, char *bytes, int length);

int __wrap__read(int file, char *bytes, int length) {
  for (int i = 0; i < length; i++) {
    // A UART would now wait for ever. So the output ends here, and nothing more is flushed.
    if (__real__read(file, &bytes[i], 1) != 1) _exit(0);
  }
  return length;
}
