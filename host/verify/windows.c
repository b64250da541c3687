#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "host/verify/system.h"

/* The result lasts until the next call. A name that is too long for Windows becomes empty. */
static const wchar_t *widened(const char *name) {
  static wchar_t wide[1 << 15];
  return MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, ARRAYSIZE(wide)) ? wide : L"";
}

FILE *open_input(const char *name) {
  return is_stream(name) ? stdin : _wfopen(widened(name), L"rb");
}

bool is_folder(const char *name) {
  DWORD attributes = GetFileAttributesW(widened(name));
  return !is_stream(name) && attributes != INVALID_FILE_ATTRIBUTES &&
         attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool is_stream(const char *name) { return strcmp(name, "-") == 0; }

bool is_same_stream(const char *a, const char *b) { return is_stream(a) && is_stream(b); }

/* `main` would get the names in a code page, with look-alikes for the characters that it lacks. */
int wmain(int argc, wchar_t **wide);
int wmain(int argc, wchar_t **wide) {
  char **argv = calloc((size_t)argc + 1, sizeof *argv);
  for (int i = 0; i < argc; i++) {
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide[i], -1, NULL, 0, NULL, NULL);
    if (!argv || size == 0 || !(argv[i] = malloc((size_t)size))) {
      fputs("error: an argument is not Unicode text, or there is no memory for it.\n", stderr);
      return 2;
    }
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
  }
  _setmode(_fileno(stdin), _O_BINARY);
  return run(argc, argv);
}
