# Only for what runs on the board.
board: final: prev:
let
  inherit (prev) lib;
  ours = import ../pkgs/names.nix;
  patch = set: builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches set.${name});

  # `python3` is only a second name. Its environments and python3Packages go back to the numbered attribute.
  # Its name comes from another set, since this one's names can't depend on its own values.
  stock = import prev.path {
    localSystem = "x86_64-linux";
    config = { };
    overlays = [ ];
  };
  home = name: if name == "python3" then stock.python3.pythonAttr else name;
  theirs = lib.zipAttrsWith (_: lib.concatLists) (
    lib.mapAttrsToList (name: patches: { ${home name} = patches; }) (removeAttrs board.patches ours)
  );
in
patch prev theirs
// {
  firmware = prev.firmware.overrideScope (
    _: old: patch old (lib.filterAttrs (name: _: builtins.elem name ours) board.patches)
  );
}
