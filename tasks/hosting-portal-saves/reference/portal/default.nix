# Replays the portal's saves. docs/inventory.md has the rules.
{
  lib,
  inventory,
  register,
  # The model for some members, by name.
  modelOf,
}:
let
  inherit (import ./settings.nix { inherit lib; }) permitted defused;
  reads = import ./reads.nix { inherit lib modelOf; };

  folder = inventory + "/portal";

  isSave = entry: kind: kind != "directory" && builtins.match "[0-9]{6}\\.json" entry != null;

  saves = lib.optionals (builtins.pathExists folder) (lib.attrNames (lib.filterAttrs isSave (builtins.readDir folder)));

  step =
    state: file:
    let
      inherit (lib.importJSON (folder + "/${file}")) member settings;
      # The other members are not evaluated again.
      members = state.members // {
        ${member} = register.evaluate member [ { config = defused settings; } ];
      };
      holds = register.members.${member}.active or false && permitted settings && builtins.deepSeq (reads members member) true;
    in
    if (builtins.tryEval holds).value then state // { inherit members; } else state // { rejected = state.rejected ++ [ file ]; };
in
lib.foldl' step {
  inherit (register) members;
  rejected = [ ];
} saves
