"""Tasks, their answers and their digests."""
