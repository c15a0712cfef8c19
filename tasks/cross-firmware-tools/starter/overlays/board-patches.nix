board: final: prev:
builtins.mapAttrs (name: patches: import ../lib/add-patches.nix patches prev.${name}) (
  removeAttrs board.patches (import ../pkgs/names.nix)
)
