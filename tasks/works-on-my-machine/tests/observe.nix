{
  repo,
  inputs,
  kit,
}:
let
  flake = kit.callFlake repo { };
  consumer =
    tokenFile:
    (kit.nixos {
      modules = [
        flake.nixosModules.digest
        {
          services.digest = {
            inherit tokenFile;
            enable = true;
            recipient = "audit@example.test";
          };
        }
      ];
    }).config;
in
{
  host = name: import (inputs + "/view.nix") flake.nixosConfigurations.${name};
  files = name: kit.systemFiles flake.nixosConfigurations.${name}.config;
  withPath = (consumer (inputs + "/token")).systemd.units."digest.service".unit;
  withToken = path: kit.systemFiles (consumer (/. + path));
}
