{
  repo,
  inputs,
  kit,
}:
let
  flake = kit.callFlake repo { };
  unit =
    tokenFile:
    let
      machine = kit.nixos {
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
      };
    in
    {
      inherit (machine) pkgs;
      inherit (machine.config.systemd.units."digest.service") text;
    };
in
{
  host = name: import (inputs + "/view.nix") flake.nixosConfigurations.${name};
  withPath = (unit (inputs + "/token")).text;
  file = path: with unit (/. + path); pkgs.writeText "digest.service" text;
}
