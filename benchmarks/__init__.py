"""Timings against the peers. See docs/performance.md."""
