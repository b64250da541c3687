"""The boot ROM with one instruction skipped: docs/firmware.md has the method and the results."""
