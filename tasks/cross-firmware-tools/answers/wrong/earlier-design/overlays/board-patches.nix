# Belongs in `crossOverlays`, which reach only the packages that run on the board. Comparing platforms wouldn't do: a board
# may have the same platform as its builder.
board: final: prev:
let
  ours = prev.lib.filterAttrs (name: _: builtins.elem name (import ../pkgs/names.nix)) board.patches;
  theirs = removeAttrs board.patches (builtins.attrNames ours);

  patchIn = set: builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches set.${name});
in
patchIn prev theirs
// {
  firmware = prev.firmware.overrideScope (_: previous: patchIn previous ours);
}
