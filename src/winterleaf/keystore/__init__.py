"""Where a private key and its index live. docs/keys.md has the formats and the reasoning."""
