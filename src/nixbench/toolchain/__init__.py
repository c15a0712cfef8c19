"""Nix and bubblewrap: the host's own, or unpacked from Debian's packages."""

from nixbench.toolchain.discovery import Toolchain, find_toolchain

__all__ = ["Toolchain", "find_toolchain"]
