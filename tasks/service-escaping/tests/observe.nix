{
  repo,
  inputs,
  pkgs,
  lib,
  kit,
}:
let
  recorder = pkgs.writeShellScriptBin "courier" (builtins.readFile (inputs + "/recorder.sh"));
  config =
    settings:
    (kit.nixos {
      modules = [
        (repo + "/modules/courier.nix")
        {
          networking.hostName = "image";
          services.courier = settings // { package = recorder; };
        }
      ];
    }).config;
  packages = lib.genAttrs [ "subject" "banner" "extraArgs" "environment" ] (name: pkgs.writeText name "");
in
{
  host = settings: kit.systemFiles (config settings);
  plain = kit.systemFiles (config { enable = true; });
  depot = names: lib.getAttrs names (import repo).config.services.courier;
  packages = lib.mapAttrs (_: package: package.drvPath) packages;
  namingPackages = kit.systemFiles (config {
    enable = true;
    subject = "100% ${packages.subject}";
    banner = "100% ${packages.banner}";
    extraArgs = [ "100% ${packages.extraArgs}" ];
    environment.FORMS = "100% ${packages.environment}";
  }) "root";
  hasUnit = settings: (config settings).systemd.units."courier.service".enable or false;
}
