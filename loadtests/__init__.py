"""Load tests and benchmarks. See docs/reference/performance.md."""
