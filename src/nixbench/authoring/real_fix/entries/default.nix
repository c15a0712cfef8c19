
    let
      file = import (repo + "/${folder}/default.nix");
      needsArguments = builtins.elem false (builtins.attrValues (builtins.functionArgs file));
    in
    if !builtins.isFunction file then file else if needsArguments then pkgs.callPackage file { } else file { }
