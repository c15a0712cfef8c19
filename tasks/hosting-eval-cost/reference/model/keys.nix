{
  lib,
  hedge,
  inventory,
  model,
  ...
}:
let
  parse =
    whose: line:
    let
      parts = builtins.match "(ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp256) +([A-Za-z0-9+/]+=*)( +([^\n]*))?" (lib.trim line);
    in
    if parts == null then
      throw "${whose}: this is not a public key: ${line}"
    else
      {
        algorithm = lib.elemAt parts 0;
        blob = lib.elemAt parts 1;
        comment = lib.elemAt parts 3;
      };

  revoked = map (line: (parse "revoked.nix" line).blob) (import (inventory + "/revoked.nix"));

  isRevoked = key: lib.elem key.blob revoked;

  keysOf =
    member:
    hedge.uniqueBy (key: key.blob) (
      lib.filter (key: !isRevoked key) (
        map (
          entry:
          parse member.name entry.key
          // {
            owner = member.name;
            from = lib.unique entry.from;
            access =
              if entry.only != null then
                entry.only
              else if member.shell then
                "shell"
              else
                "both";
            restricted = entry.only != null;
          }
        ) member.keys
      )
    );

  all = lib.concatMap keysOf model.members.active;
in
{
  inherit all;

  # A designer's or a build server's key may serve several members, but not as a way into their accounts.
  problems = map (
    clash: "${lib.concatMapStringsSep " and " (key: key.owner) clash.items} share a key, which needs `only` everywhere"
  ) (lib.filter (clash: !lib.all (key: key.restricted) clash.items) (hedge.clashes (key: key.blob) all));
}
