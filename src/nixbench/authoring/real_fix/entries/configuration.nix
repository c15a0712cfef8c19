kit.nixos { modules = [ (repo + "/${folder}/configuration.nix") ]; }
