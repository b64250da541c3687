"""The proofs. SECURITY.md says what each shows, and `python -m tests.proofs` runs them."""
