"""Check a folder of results that somebody else made, and trust nothing in it."""
