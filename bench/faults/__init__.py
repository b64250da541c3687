"""Flips one bit of a `core-multi` design while it signs, and sees what the host then gets."""
