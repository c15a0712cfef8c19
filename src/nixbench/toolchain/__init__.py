"""Nix, bubblewrap and the pinned sources."""

from nixbench.toolchain.discovery import Toolchain, find_toolchain

__all__ = ["Toolchain", "find_toolchain"]
