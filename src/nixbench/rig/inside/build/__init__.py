"""What runs on the builder's machine: graft the packages, and have Nix build the rest."""
