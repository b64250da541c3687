"""The C library, with Python's types and exceptions. Every call into it releases the GIL."""
