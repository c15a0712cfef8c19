{
  nixpkgs ? <nixpkgs>,
  catalogue ? import ./catalogue.nix,
  policy ? import ./policy.nix,
}:
builtins.mapAttrs
  (
    name: host:
    import (nixpkgs + "/nixos/lib/eval-config.nix") {
      system = null;
      modules = [
        ./modules/base.nix
        ./modules/machine.nix
        ./modules/edge
        host
        {
          edge = { inherit catalogue policy; };
          networking.hostName = name;
          system.stateVersion = "25.11";
        }
      ];
    }
  )
  {
    public = ./hosts/public.nix;
    staff = ./hosts/staff.nix;
  }
