"""An artifact as one HTML document that runs in a sandboxed frame. See docs/arena.md."""
