"""The record-size night, measured. See docs/performance.md."""
