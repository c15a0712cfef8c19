"""The pinned sources: their pins, downloads, verification and cache."""
