"""The records, and their place on disk."""
