"""A showcase folder: its format, reading it, and filing runs in it. See docs/showcase.md."""
