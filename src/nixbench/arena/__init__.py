"""One-shot cases, blind battles and their ratings. See docs/showcase.md and docs/ratings.md."""
