# Reads the members' files, each as a module of its own.
{
  lib,
  pkgs,
  inventory,
  plans,
  ...
}:
let
  folder = inventory + "/members";

  isMember = entry: kind: !lib.hasPrefix "_" entry && (kind == "directory" || lib.hasSuffix ".nix" entry);

  sources = lib.mapAttrs' (entry: _: lib.nameValuePair (lib.removeSuffix ".nix" entry) (folder + "/${entry}")) (
    lib.filterAttrs isMember (builtins.readDir folder)
  );

  evaluate =
    name: saved:
    let
      inherit
        (lib.evalModules {
          prefix = [ name ];
          specialArgs = {
            inherit name pkgs plans;
          };
          modules = [
            ./options/member.nix
            ./options/from-plans.nix
            sources.${name}
          ]
          ++ saved;
        })
        config
        ;
    in
    config
    // {
      inherit name;
      uid = 20000 + config.number;
      active = config.status == "active";
    };
in
{
  # A member, with a list of further modules.
  inherit evaluate;

  # As the secretary has them.
  members = lib.mapAttrs (name: _: evaluate name [ ]) sources;
}
