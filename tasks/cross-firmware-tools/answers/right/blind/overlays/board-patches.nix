# A cross overlay: it must reach only the packages that run on the board.
{ board, definingName }:
final: prev:
let
  inherit (prev) lib;

  names = import ../pkgs/names.nix;
  ours = lib.filterAttrs (name: _: lib.elem name names) board.patches;
  theirs = lib.zipAttrsWith (_: lists: lib.unique (lib.concatLists lists)) (
    lib.mapAttrsToList (name: patches: { ${definingName name} = patches; }) (
      removeAttrs board.patches names
    )
  );

  patch =
    packages: lib.mapAttrs (name: patches: import ../lib/add-patches.nix patches packages.${name});
in
patch prev theirs
// {
  firmware = prev.firmware.overrideScope (_: packages: patch packages ours);
}
