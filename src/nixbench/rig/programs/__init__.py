"""The Debian packages that the rig runs: which they are, and how they get into the cache."""
