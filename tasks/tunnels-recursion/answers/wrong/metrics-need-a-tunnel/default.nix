{
  system ? "x86_64-linux",
}:
rec {
  mkHost =
    { site, modules }:
    import <nixpkgs/nixos/lib/eval-config.nix> {
      inherit system;
      # `imports` depends on the site, so it can't come from _module.args.
      specialArgs = { inherit site; };
      modules = [ ./modules/base.nix ] ++ modules;
    };

  hosts.edge = mkHost {
    site = "harbour";
    modules = [ ./hosts/edge.nix ];
  };
}
