"""The figures of docs/performance.md. `python -m bench.software` measures them."""
