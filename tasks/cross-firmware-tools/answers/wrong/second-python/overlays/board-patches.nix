board: final: prev:
let
  ours = import ../pkgs/names.nix;
  patch = set: builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches set.${name});
in
patch prev (removeAttrs board.patches ours)
// prev.lib.optionalAttrs (board.patches ? python3) {
  # An interpreter hands `self` to its environments and modules.
  python3 = import ../lib/add-patches.nix board.patches.python3 (prev.python3.override { self = final.python3; });
}
// {
  firmware = prev.firmware.overrideScope (
    _: old: patch old (prev.lib.filterAttrs (name: _: builtins.elem name ours) board.patches)
  );
}
