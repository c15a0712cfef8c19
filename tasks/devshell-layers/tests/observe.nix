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
  ciInTrial = trial: (shells system false [ (_: _: { evaluatorTrial = trial; }) ]).ci.drvPath;
  withoutArguments = (import repo { }).full.drvPath;
  text = file: builtins.readFile (repo + "/${file}");
  derivation = name: (shell system name).drvPath;
}
