{
  system ? "x86_64-linux",
}:
let
  pkgs = import <nixpkgs> {
    inherit system;
    config = { };
    overlays = [ (import ./nix/runtimes.nix) ];
  };
  inherit (pkgs) lib;

  tools = { inherit (pkgs) typescript redocly; };

  each =
    file:
    lib.mapAttrs (
      name: entry:
      pkgs.newScope {
        inherit tools;
        service = entry // {
          inherit name;
          src = ./services + "/${name}";
          package = services.${name};
          programs = map (program: pkgs.${program}) (entry.programs or [ ]);
        };
        nodejs = pkgs."nodejs_${toString entry.node}";
        nodejs-slim = pkgs."nodejs-slim_${toString entry.node}";
      } (file entry) { }
    ) (import ./services.nix);

  services = each (entry: ./nix + "/${entry.manager}-service.nix");
in
{
  inherit services tools;
  images = lib.optionalAttrs pkgs.stdenv.hostPlatform.isLinux (each (_: ./nix/image.nix));
  shells = each (_: ./nix/shell.nix);
}
