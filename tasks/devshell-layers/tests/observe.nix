{
  repo,
  lib,
  kit,
  system,
}:
let
  shells = on: allowUnfree: overlays: import repo {
    pkgs = import <nixpkgs> {
      system = on;
      config = { inherit allowUnfree; };
      inherit overlays;
    };
  };
  shell = on: name: (shells on (name != "ci") [ ]).${name};
in
{
  tools =
    on: name:
    let
      drv = shell on name;
    in
    builtins.seq drv.drvPath (kit.names (drv.nativeBuildInputs ++ drv.buildInputs));
  ciWithUnfreeTool = (shells system false [ (_: _: { withUnfreeTool = true; }) ]).ci.drvPath;
  derivation = name: (shell system name).drvPath;
}
