# The group of a box's readers and scanners. A box's name can be too long for a
# group's, and can have characters that a group's can't.
box: "box-${builtins.substring 0 16 (builtins.hashString "sha256" box)}"
