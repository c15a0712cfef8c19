"""Copy, edit, check, record: from a plain description to a result."""
