"""The showcase's pages and the vote server. See docs/arena.md."""
