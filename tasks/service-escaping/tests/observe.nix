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
  # All that could make a folder before the unit starts. The rules of tmpfiles are in /etc.
  besidesUnit =
    settings:
    let
      host = config settings;
    in
    builtins.unsafeDiscardStringContext (
      builtins.toJSON [
        (lib.mapAttrs (_: unit: unit.text) (removeAttrs host.systemd.units [ "courier.service" ]))
        (lib.mapAttrs (_: file: "${file.source}") (removeAttrs host.environment.etc [ "systemd/system" ]))
        (lib.mapAttrs (_: user: user.home) host.users.users)
        (lib.mapAttrs (_: script: script.text or script) (removeAttrs host.system.activationScripts [ "script" "etc" ]))
      ]
    );
  hasUnit = settings: (config settings).systemd.units."courier.service".enable or false;
}
