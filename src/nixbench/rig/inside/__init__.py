"""What runs inside the rig, on the standard library alone. Every machine sees this folder as /usr/inside."""
