# What observe.nix gets as `kit`.
{ system }:
rec {
  # A flake's outputs, read from a plain path so that untracked files count. `given` replaces inputs by name;
  # nixpkgs, home-manager and nix-darwin are the task's sources, whatever the flake calls them.
  callFlake =
    folder: given:
    let
      flake = import (folder + "/flake.nix");
      declared = flake.inputs or { };
      wanted = builtins.functionArgs flake.outputs // declared;
      resolve =
        name: _:
        let
          input = declared.${name} or { };
          address = input.url or input.repo or input.id or name;
          names = source: builtins.match "(.*[:/])?${source}([/?].*)?" address != null;
          sources = builtins.filter names [
            "nixpkgs"
            "home-manager"
            "nix-darwin"
          ];
          local = builtins.match "(path:)?(\\./.*)" address;
          load = path: if input.flake or true then callFlake path given else { outPath = path; };
        in
        if given ? ${name} then
          given.${name}
        else if input ? follows then
          inputs.${input.follows}
        else if local != null then
          load (folder + "/${builtins.elemAt local 1}")
        else if sources != [ ] then
          load (builtins.findFile builtins.nixPath (builtins.head sources))
        else
          throw "the flake's input ${name} can't be fetched: there is no network";
      inputs = builtins.mapAttrs resolve (builtins.removeAttrs wanted [ "self" ]);
      outputs = flake.outputs (inputs // { inherit self; });
      sourceInfo.outPath = builtins.path {
        path = folder;
        name = "source";
      };
      self = outputs // {
        # Copying a whole nixpkgs to the store would take longer than the grading.
        outPath = if builtins.any (entry: entry.path == toString folder && entry.prefix != "nixbench-repo") builtins.nixPath then toString folder else sourceInfo.outPath;
        inherit inputs outputs sourceInfo;
        _type = "flake";
      };
    in
    self;

  # A NixOS system from modules.
  nixos =
    {
      modules,
      specialArgs ? { },
    }:
    import <nixpkgs/nixos/lib/eval-config.nix> { inherit system modules specialArgs; };

  # What `SystemFiles`, in a judge, asks about a NixOS configuration.
  systemFiles = import ./system-files.nix;

  # The messages of the assertions that a configuration fails.
  failedAssertions = config: map (a: a.message) (builtins.filter (a: !a.assertion) config.assertions);

  # Packages' names without versions, for comparing lists of inputs.
  names = map (package: package.pname or (builtins.parseDrvName package.name).name);

  # The store paths and derivations that a string depends on.
  context = text: builtins.attrNames (builtins.getContext text);
}
