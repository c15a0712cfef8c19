"""The arena's pages, and the works that they show. See docs/arena.md."""
