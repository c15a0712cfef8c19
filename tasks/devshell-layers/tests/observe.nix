{
  repo,
  lib,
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
  bySystem = lib.genAttrs [ system "x86_64-linux" "aarch64-darwin" ] (on: shells on true [ ] // { inherit (shells on false [ ]) ci; });
  shell = on: name: bySystem.${on}.${name};
in
{
  inherit shell;
  ciWithUnfreeTool = (shells system false [ (_: _: { withUnfreeTool = true; }) ]).ci.drvPath;
  ciWithBrokenTool = (shells system false [ (_: _: { withBrokenTool = true; }) ]).ci.drvPath;
  derivation = name: (shell system name).drvPath;
}
