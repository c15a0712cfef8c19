board: final: prev:
let
  ours = import ../pkgs/names.nix;

  # An interpreter's packages and environments are made from its `self`, which overrideAttrs leaves alone.
  tied =
    name: package:
    if package ? pythonAttr then package.override { self = final.__splicedPackages.${name}; } else package;
  patch = set: builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches (tied name set.${name}));
in
patch prev (removeAttrs board.patches ours)
// {
  firmware = prev.firmware.overrideScope (
    _: old: patch old (prev.lib.filterAttrs (name: _: builtins.elem name ours) board.patches)
  );
}
