# Development shells.
lib: pkgs:
let
  shellOn = { stdenv }: given: stdenv.mkDerivation (final:
    let
      args = lib.toFunction given final;
      borrowed = args.inputsFrom or [ ];
      gather = field: args.${field} or [ ] ++ lib.subtractLists borrowed (lib.flatten (builtins.catAttrs field borrowed));
    in
    {
      name = "nix-shell";
      phases = [ "buildPhase" ];
      buildPhase = "export >$out";
      preferLocalBuild = true;
    }
    // removeAttrs args [ "packages" "inputsFrom" ]
    // lib.genAttrs [ "buildInputs" "propagatedBuildInputs" "propagatedNativeBuildInputs" ] gather
    // {
      nativeBuildInputs = args.packages or [ ] ++ gather "nativeBuildInputs";
      shellHook = lib.join "\n" (builtins.catAttrs "shellHook" (lib.reverseList borrowed ++ [ args ]));
    });
in
{
  mkShell = pkgs.callPackage shellOn { };
  mkShellNoCC = pkgs.mkShell.override { stdenv = pkgs.stdenvNoCC; };
}
