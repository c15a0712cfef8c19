builtins.filter (name: name != "names.nix") (builtins.attrNames (builtins.readDir ./.))
