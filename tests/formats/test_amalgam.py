"""Joining C sources. The compiler's own preprocessor says what each condition means."""

from itertools import product

import pytest

from winterleaf.formats.amalgam import amalgamate

from ..support import output

CONDITIONS = [
    "defined(WLF_ONE)",
    "!defined(WLF_ONE)",
    "WLF_ABSENT == 32 && defined(THEIRS)",
    "WLF_ONE != 1 || THEIRS",
    "(WLF_ONE || THEIRS) && WLF_ABSENT",
    "!WLF_TEN",
    "!WLF_MAYBE",
]
MACROS = """\
#define WLF_ONE 1
#define WLF_TEN 10
#ifdef THEIRS
#define WLF_MAYBE 1
#endif
"""


@pytest.mark.parametrize("flags", [[], ["-DTHEIRS"]])
def test_settling_conditions_changes_nothing_that_the_compiler_sees(flags):
    branches = "".join(
        f"#if {first}\n  a{i},\n#elif {second}\n  b{i},\n#else\n  c{i},\n#endif\n"
        for i, (first, second) in enumerate(product(CONDITIONS, repeat=2))
    )
    source = f"{MACROS}int entry[] = {{\n{branches}}};\n"
    joined = amalgamate({"a.c": source}, ["a.c"], "entry")
    ours, theirs = (output("cc", "-E", "-P", *flags, "-", input=each) for each in (joined, source))
    assert ours.split() == theirs.split()
    assert "defined(WLF_ONE)" not in joined


def test_only_what_the_entry_reaches_is_kept_and_a_unit_s_own_names_stay_its_own():
    texts = {
        "include/h.h": "#ifndef WLF_H\n#define WLF_H\n"
        "/* Adds. */\nint add(int a);\nint spare(void);\n#endif\n",
        "a.c": '#include "h.h"\nstatic int step = 111;\nint spare(void) { return step; }\n',
        "b.c": '#include "h.h"\nstatic int step = 222;\nint add(int a) { return a + step; }\n',
        "c.c": '#include "h.h"\nint entry(void) { return add(1); /* not spare */ }\n',
    }
    joined = amalgamate(texts, ["a.c", "b.c", "c.c"], "entry")
    assert [line for line in joined.splitlines() if line and not line.startswith("/* --")] == [
        "/* Adds. */",
        "static int add(int a);",
        "static int step = 222;",
        "static int add(int a) { return a + step; }",
        "int entry(void) { return add(1); /* not spare */ }",
    ]
