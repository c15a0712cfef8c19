{
  repo,
  inputs,
  pkgs,
  kit,
}:
let
  recorder = pkgs.writeShellScriptBin "courier" (builtins.readFile (inputs + "/recorder.sh"));
  config =
    settings:
    (kit.nixos {
      modules = [
        (repo + "/modules/courier.nix")
        { services.courier = settings // { package = recorder; }; }
      ];
    }).config;
in
{
  host = settings: kit.systemFiles (config settings);
  plain = kit.systemFiles (config { enable = true; });
  hasUnit = settings: (config settings).systemd.units."courier.service".enable or false;
}
