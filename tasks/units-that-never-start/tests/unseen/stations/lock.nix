{ imports = [ ../field-hooks.nix ]; }
