{
  system ? "x86_64-linux",
}:
let
  pkgs = import <nixpkgs> {
    inherit system;
    config = { };
    overlays = [ ];
  };
  inherit (pkgs) lib;

  tools = { inherit (pkgs) typescript redocly; };

  hardened = pkgs.extend (import ./nix/runtimes.nix);
  sets = lib.genAttrs [ "22" "24" "26" ] (major: rec {
    nodejs = hardened."nodejs_${major}";
    nodejs-slim = hardened."nodejs-slim_${major}";
    pm2 = pkgs.pm2.override { buildNpmPackage = args: pkgs.buildNpmPackage (args // { inherit nodejs; }); };
  });

  # A program runs on the Node of its service, unless its recipe names a major.
  program =
    major: name:
    let
      inherit (sets.${toString major}) nodejs nodejs-slim;
      nodejsInstallExecutables = pkgs.nodejsInstallExecutables.override { inherit nodejs; };
      given = lib.filterAttrs (name: _: builtins.match "nodejs(-slim)?_.+" name != null) hardened // {
        inherit nodejs nodejs-slim nodejsInstallExecutables;
        buildNpmPackage = pkgs.buildNpmPackage.override { inherit nodejs; };
        npmHooks = pkgs.npmHooks.override { inherit nodejs; };
        yarnInstallHook = pkgs.yarnInstallHook.override { inherit nodejsInstallExecutables; };
      };
    in
    pkgs.${name}.override (old: builtins.intersectAttrs old given);

  each =
    file:
    lib.mapAttrs (
      name: entry:
      pkgs.newScope {
        inherit tools;
        service = entry // {
          inherit name;
          src = ./services + "/${name}";
          package = services.${name};
          programs = map (program entry.node) (entry.programs or [ ]);
        };
        inherit (sets.${toString entry.node}) nodejs nodejs-slim pm2;
      } (file entry) { }
    ) (import ./services.nix);

  services = each (entry: ./nix + "/${entry.manager}-service.nix");
in
{
  inherit services tools;
  images = lib.optionalAttrs pkgs.stdenv.hostPlatform.isLinux (each (_: ./nix/image.nix));
  shells = each (_: ./nix/shell.nix);
}
