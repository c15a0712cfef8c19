person: map (name: ../home + "/${name}.nix") ([ "common" ] ++ person.modules)
