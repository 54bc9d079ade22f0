"""Load tests and benchmarks. See docs/load-testing.md."""
