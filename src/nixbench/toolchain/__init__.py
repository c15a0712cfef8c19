"""Nix, bubblewrap and the pinned sources."""
