"""The vote server's routes. See docs/arena.md."""
