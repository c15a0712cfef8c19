"""Measure which AI coding agents can really repair Nix."""
