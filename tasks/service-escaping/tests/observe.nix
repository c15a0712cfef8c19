{
  repo,
  inputs,
  pkgs,
  kit,
}:
let
  recorder = pkgs.writeShellScriptBin "courier" (builtins.readFile (inputs + "/recorder.sh"));
  units =
    settings:
    (kit.nixos {
      modules = [
        (repo + "/modules/courier.nix")
        { services.courier = settings // { package = recorder; }; }
      ];
    }).config.systemd.units;
in
{
  text = settings: (units settings)."courier.service".text or null;
  file = settings: pkgs.writeText "courier.service" (units settings)."courier.service".text;
}
