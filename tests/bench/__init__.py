"""The load benchmark: `python -m tests.bench --help`. docs/performance.md gives the method."""
