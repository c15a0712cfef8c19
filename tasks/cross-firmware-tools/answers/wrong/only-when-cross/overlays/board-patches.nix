board: final: prev:
let
  ours = import ../pkgs/names.nix;
  patch = set: builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches set.${name});
in
prev.lib.optionalAttrs (prev.stdenv.hostPlatform != prev.stdenv.buildPlatform) (patch prev (removeAttrs board.patches ours)
// {
  firmware = prev.firmware.overrideScope (
    _: old: patch old (prev.lib.filterAttrs (name: _: builtins.elem name ours) board.patches)
  );
})
