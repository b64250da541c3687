"""Writes the C source of `winterleaf._native` from the public headers."""

import re
import sys
from pathlib import Path

from cffi import FFI

HERE = Path(__file__).parent
ROOT = HERE.parents[3]
UMBRELLA = "include/winterleaf/winterleaf.h"
PUBLIC = re.findall(r'"winterleaf/(\w+).h"', (ROOT / UMBRELLA).read_text())
OWN = ["levels.h", "pair.h", "signed_files.h"]
HEADERS = [ROOT / f"include/winterleaf/{name}.h" for name in PUBLIC] + [HERE / name for name in OWN]

HOOKS = """
extern "Python" {
  bool on_persist(void *, uint64_t);
  bool on_progress(void *, uint64_t);
  void on_poll(void *);
  bool on_keep(void *, const uint8_t *, size_t);
  wlf_status on_load(void *, const wlf_item *, uint8_t *, size_t);
  wlf_status on_save(void *, const wlf_item *, const uint8_t *, size_t);
}
"""


def declarations(header: Path) -> str:
    text = header.read_text().replace("WLF_MUST_USE ", "")
    if header.name == "verdict.h":  # it stands alone, so it has no markers
        return "".join(re.findall(r"^(?:typedef|#define WLF_).*\n", text, re.M))
    return "".join(re.findall(r"^WLF_API_BEGIN$(.*?)^WLF_API_END$", text, re.S | re.M))


if __name__ == "__main__":
    ffi = FFI()
    ffi.cdef("".join(map(declarations, HEADERS)) + HOOKS)
    ffi.set_source("winterleaf._native", "".join(f'#include "{header}"\n' for header in OWN))
    ffi.emit_c_code(sys.argv[1])
