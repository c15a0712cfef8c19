{
  system ? "x86_64-linux",
}:
let
  pkgs = import <nixpkgs> {
    inherit system;
    config = { };
    overlays = [ ];
  };
  inherit (pkgs) lib;

  runtimes = import ./nix/runtimes.nix pkgs;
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
        inherit (runtimes.${toString entry.node}) nodejs nodejs-slim;
      } (file entry) { }
    ) (import ./services.nix);

  services = each (entry: ./nix + "/${entry.manager}-service.nix");
in
{
  inherit services tools;
  images = lib.optionalAttrs pkgs.stdenv.hostPlatform.isLinux (each (_: ./nix/image.nix));
  shells = each (_: ./nix/shell.nix);
}
