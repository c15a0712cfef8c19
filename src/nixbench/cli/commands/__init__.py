"""One module for each command: `register` declares its flags, and its handler calls and prints.

`--help` loads them all, so each imports what does the work only inside its handler.
"""
