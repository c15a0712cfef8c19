{
  repo,
  lib,
  kit,
  system,
}:
let
  addition = name: ps: _: {
    ${name} = ps.buildPythonPackage {
      pname = name;
      version = "1";
      pyproject = false;
    };
  };
  markBy = method: name: _: ps: {
    ${name} = ps.${name}.${method} (old: {
      postInstall = (old.postInstall or "") + "\n# marked\n";
    });
  };
  mark = markBy "overrideAttrs";
  theirs = lib.composeManyExtensions [
    (addition "theirs")
    (mark "six")
    (markBy "overridePythonAttrs" "certifi")
  ];
  # A certifi of the team's own making, whose hook owes nothing to the one before.
  pinned = _: ps: {
    certifi = ps.certifi.overridePythonAttrs (_: {
      postInstall = "touch $out/pinned # marked\n";
    });
  };
  changingOurs = ps: old: mark "wirefmt" ps old // markBy "overridePythonAttrs" "daybook" ps old;
  extending = extension: _: prev: { pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [ extension ]; };
  overriding = packageOverrides: _: prev: { python3 = prev.python3.override { inherit packageOverrides; }; };
  overlays = {
    platform = import (repo + "/overlays/platform.nix");
    finance = import (repo + "/overlays/finance.nix");
    extension = extending theirs;
    override = overriding theirs;
    pinning-extension = extending pinned;
    changing-extension = extending changingOurs;
    changing-override = overriding changingOurs;
    wirefmt-extension = extending (mark "wirefmt");
  };
  setFor = names: import <nixpkgs> {
    inherit system;
    config = { };
    overlays = lib.attrVals names overlays;
  };
  references = drv: kit.context (builtins.toJSON drv.drvAttrs);
  present = ps: builtins.filter (name: ps ? ${name}) [ "daybook" "theirs" "wirefmt" ];
  describe = ps: {
    added = present ps;
    certificate = builtins.any (lib.hasSuffix "company-root.txt") (references ps.certifi);
    marked = builtins.filter (name: lib.hasInfix "# marked" (ps.${name}.postInstall or "")) [ "certifi" "daybook" "six" "wirefmt" ];
    oneWirefmt = !(ps ? daybook) || builtins.elem ps.wirefmt.drvPath (references ps.daybook);
  };
in
{
  seen =
    names: routes:
    let
      pkgs = setFor names;
      # The set that `withPackages` offers shows only in what is chosen from it, so the answer travels as a name.
      carrier = ps: ps.buildPythonPackage {
        name = "seen-${builtins.hashString "md5" (builtins.toJSON (describe ps))}";
        pyproject = false;
      };
      env = pkgs.python3.withPackages (ps: [ (carrier ps) ]);
    in
    lib.getAttrs routes {
      "python3.pkgs" = describe pkgs.python3.pkgs;
      python3Packages = describe pkgs.python3Packages;
      withPackagesAgrees = builtins.any (lib.hasInfix (carrier pkgs.python3.pkgs).name) (references env);
    };
  built =
    let
      inherit (setFor [ "pinning-extension" "finance" "platform" ]) python3;
    in
    toString [
      (lib.toFunction (import repo) { }).env
      (python3.withPackages (ps: [ ps.daybook ]))
      python3.pkgs.certifi
    ];
}
