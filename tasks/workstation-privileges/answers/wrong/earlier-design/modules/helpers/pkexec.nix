# Whether polkit would let an account run anything at all. Keep in step with the rule in ../grants.nix.
{
  config,
  lib,
  grants,
}:
let
  inherit (import ./subjects.nix { inherit config lib; }) accounts among inGroup;

  hasPassword =
    account:
    account.hashedPasswordFile != null
    || account.password != null
    || (account.hashedPassword != null && builtins.match "[^!*].*" account.hashedPassword != null);

  administrators =
    let
      subjects = map (lib.replaceStrings
        [ "unix-user:" "unix-group:" ]
        [ "" "@" ]
      ) config.security.polkit.adminIdentities;
      listed = lib.filter (among subjects) accounts;
    in
    # With nobody else to ask, polkit asks for root.
    if listed != [ ] then listed else [ config.users.users.root ];
  administratorCanAnswer = lib.any hasPassword administrators;

  # One request of each kind that the grants can tell apart. A directory stands for the programs
  # below it that no grant singles out, and one account for all those that no grant names.
  targets = lib.partition (name: lib.any (grant: lib.elem name grant.as) grants) (
    map (account: account.name) accounts
  );
  requests = lib.cartesianProduct {
    program = lib.unique (
      [ "/" ] ++ lib.filter (lib.hasPrefix "/") (lib.concatMap (grant: grant.programs) grants)
    );
    target = targets.right ++ lib.take 1 targets.wrong;
    place = [
      "console"
      "remote"
    ];
  };

  covers = program: path: if lib.hasSuffix "/" path then lib.hasPrefix path program else program == path;
  matches =
    request: grant:
    (grant.programs == [ ] || lib.any (covers request.program) grant.programs)
    && (grant.as == [ ] || lib.elem request.target grant.as)
    && (grant.from == "anywhere" || grant.from == request.place);
in
account:
let
  own = lib.filter (grant: among grant.who account && !among grant.except account) grants;
  otherwise.result = if inGroup "wheel" account then "auth_admin" else "no";
  succeeds = {
    yes = true;
    auth_self = hasPassword account;
    auth_admin = administratorCanAnswer;
    no = false;
  };
in
lib.any (request: succeeds.${(lib.findFirst (matches request) otherwise own).result}) requests
# GameMode's actions are its own, so the grants don't apply to them.
|| (config.programs.gamemode.enable && inGroup "gamemode" account)
