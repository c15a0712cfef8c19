# What the real trees have and the stand-ins don't. Each argument has the paths of one side's three trees.
{ ours, theirs }:
let
  lib = import (theirs.nixpkgs + "/lib");
  pkgsOf = trees: system: import trees.nixpkgs { inherit system; config = { }; overlays = [ ]; };
  linux = trees: pkgsOf trees "x86_64-linux";
  homeOf = trees: import (trees.home-manager + "/modules") {
    pkgs = linux trees;
    configuration.home = { username = "demo"; homeDirectory = "/home/demo"; stateVersion = "26.05"; };
  };
  nixosOf = trees: import (trees.nixpkgs + "/nixos/lib/eval-config.nix") { system = "x86_64-linux"; modules = [ ]; };
  darwinOf = trees: import (trees.nix-darwin + "/eval-config.nix") {
    inherit (linux trees) lib;
    modules = [ { nixpkgs = { pkgs = pkgsOf trees "aarch64-darwin"; source = trees.nixpkgs; }; } ];
  };

  packages = builtins.attrNames (import (ours.nixpkgs + "/pkgs/facts.nix") lib);
  scopes = trees:
    let pkgs = linux trees; inherit (import (trees.home-manager + "/lib") { inherit (pkgs) lib; }) hm; in
    {
      inherit pkgs;
      inherit (pkgs) python3Packages stdenv;
      inherit (pkgs.stdenv) hostPlatform;
      inherit ((nixosOf trees)._module.args) utils;
      derivation = pkgs.stdenv.mkDerivation { name = "demo"; };
      "lib.hm" = hm;
    }
    // lib.genAttrs' ([ "cudaPackages" "formats" "testers" "writers" ] ++ packages) (name: lib.nameValuePair "pkgs.${name}" pkgs.${name})
    // lib.genAttrs' [ "assertions" "booleans" "dag" "shell" "types" ] (name: lib.nameValuePair "lib.hm.${name}" hm.${name})
    // lib.genAttrs' [ "asserts" "cli" "generators" "licenses" "platforms" "sources" "systems" ] (name: lib.nameValuePair "lib.${name}" pkgs.lib.${name});
  small = scopes ours;
  full = scopes theirs;
  # The alias of a removed package only throws. Evaluating the others could fail in ways that `tryEval` doesn't catch.
  throwers = file: lib.genAttrs (builtins.concatLists (builtins.filter builtins.isList
    (builtins.split "\n +([A-Za-z0-9_'-]+) =[ \n]+throw" (builtins.readFile (theirs.nixpkgs + "/pkgs/top-level/${file}"))))) lib.id;
  gone = { pkgs = throwers "aliases.nix"; python3Packages = throwers "python-aliases.nix"; };
  works = scope: name: !gone ? ${scope}.${name};
  namesIn = scope: set:
    let general = lib.optionalAttrs (builtins.elem (lib.removePrefix "pkgs." scope) packages) full.derivation; in
    map (name: "${scope}.${name}") (builtins.filter (name: !set ? ${name} && !general ? ${name} && works scope name) (builtins.attrNames full.${scope}));

  below = node: if lib.isOption node then removeAttrs (node.type.getSubOptions [ ]) [ "_module" "_freeformOptions" ] else node;
  removed = node:
    if lib.isOption node then node.visible or true == false && node ? apply && !node ? description
    else builtins.all removed (builtins.attrValues node);
  options = path: small: full:
    let
      here = path ++ lib.optional (lib.isOption small) "*";
      has = below small;
      names = builtins.filter (name: !has ? ${name} && !removed (below full).${name}) (builtins.attrNames (below full));
      deeper = lib.concatMapAttrs (name: options (here ++ [ name ]) has.${name}) (builtins.intersectAttrs has (below full));
    in
    lib.optionalAttrs (has != { } && (names != [ ] || deeper != { })) (deeper // { ${lib.join "." here} = names; });
  optionsOf = system: options [ ] (removeAttrs (system ours).options [ "_module" ]) (removeAttrs (system theirs).options [ "_module" ]);
in
{
  names = builtins.concatLists (lib.mapAttrsToList namesIn small);
  options = { "nixpkgs/nixos" = optionsOf nixosOf; home-manager = optionsOf homeOf; nix-darwin = optionsOf darwinOf; };
}
