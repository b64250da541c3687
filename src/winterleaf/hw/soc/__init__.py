"""The RISC-V system: its simulation, its firmware and its boot ROM.

>>> firmware = build_firmware(["hello.c"])
>>> outcome = boot(sign_image(key, firmware.binary, version=1), [key.public_key])
>>> print(outcome.output)
"""

from .booting import Outcome, boot, example_image
from .firmware import Program, build_firmware
from .machine import Soc
from .monitor import Monitor

__all__ = ["Monitor", "Outcome", "Program", "Soc", "boot", "build_firmware", "example_image"]
