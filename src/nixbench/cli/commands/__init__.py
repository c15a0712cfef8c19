"""One module for each command: `register` declares its flags, and its handler calls and prints.

A `nixbench.toml` is checked against them all, so each imports what does the work only inside its handler.
"""
