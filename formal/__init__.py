"""The proofs. SECURITY.md says what each shows, and `python -m formal` runs them."""
