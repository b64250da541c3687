"""Runs the keygen and sign vectors whose trees are too tall for the tests: about an hour on a core.

Usage, from the project's root: python -m tests.engines.tall_vectors [ENGINE]
"""

import sys
from time import perf_counter

from winterleaf import Engine, Params

from ..support import vectors


def main() -> int:
    runner = vectors.Runner(Engine(sys.argv[1] if sys.argv[1:] else "auto"))
    cases = [v for kind in ("keygen", "sign") for v in vectors.load(kind) if vectors.is_tall(v)]
    if not cases:
        sys.exit(f"no vectors in {vectors.VECTORS}; set WINTERLEAF_SHARED")
    failed = 0
    for case in sorted(cases, key=lambda case: Params.named(case["params"]).h):
        start = perf_counter()
        field = "signature" if "signature" in case else "public_key"
        result = runner.sign(case) if field == "signature" else runner.keygen(case)[1]
        right = result.hex() == case[field]
        failed += not right
        verdict = "ok" if right else "WRONG"
        print(f"{case['name']:40} {field:10} {verdict} {perf_counter() - start:7.1f} s", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
