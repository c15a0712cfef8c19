{
  system ? "x86_64-linux",
}:
rec {
  mkHost =
    { site, modules }:
    import <nixpkgs/nixos/lib/eval-config.nix> {
      inherit system;
      modules = [
        { _module.args = { inherit site; }; }
        ./modules/base.nix
      ]
      ++ modules;
    };

  hosts.edge = mkHost {
    site = "harbour";
    modules = [ ./hosts/edge.nix ];
  };
}
