{ lib, root }:
name: entry:
let
  # Never interpolate root: that would copy the checkout into the store.
  at = relative: root + "/${relative}";

  firstOf =
    what: candidates:
    lib.findFirst builtins.pathExists
      (throw "host ${name}: ${what} not found; tried ${lib.concatMapStringsSep ", " toString candidates}")
      candidates;

  # A folder is given as the folder, so that it is the same module as an import of `./web`.
  profile =
    profile:
    firstOf "profile ${profile}" [
      (at "profiles/${profile}.nix")
      (at "profiles/${profile}")
    ];

  host = at "hosts/${name}";
in
map profile entry.profiles
++ lib.optional (entry ? site) (firstOf "site ${entry.site}" [ (at "sites/${entry.site}.nix") ])
++ lib.optional (builtins.pathExists host) host
