"""Reading the four wire protocols: one file each, over what `base` and `events` share."""
