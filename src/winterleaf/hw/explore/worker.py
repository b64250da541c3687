"""Makes one measurement of one design in a process of its own, and prints its JSON."""

import json
import signal
import sys
from typing import Any

from ...errors import WinterleafError
from ..designs import Design
from . import measuring


def main(measurement: str, design: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # which stops a running tool too
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in json.loads(design).items()
    }
    try:
        print(json.dumps(getattr(measuring, measurement)(Design(**fields))))
    except (WinterleafError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
