let
  beacon = builtins.getFlake (toString ../.);
  host = import <nixpkgs/nixos/lib/eval-config.nix> {
    system = "aarch64-linux";
    modules = [
      beacon.nixosModules.default
      {
        services.beacon.enable = true;
        services.beacon.collector = "storage.example.org:7400";
      }
    ];
  };
in
host.config.systemd.services.beacon.serviceConfig.ExecStart
