"""Blind battles, the votes on them, and ratings. See docs/ratings.md."""
