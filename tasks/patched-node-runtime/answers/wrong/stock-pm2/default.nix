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
          programs = map (import ./nix/program.nix pkgs) (entry.programs or [ ]);
        };
        inherit (pkgs.runtimeFor entry.node) nodejs nodejs-slim;
      } (file entry) { }
    ) (import ./services.nix);

  services = each (entry: ./nix + "/${entry.manager}-service.nix");
in
{
  inherit services tools;
  images = lib.optionalAttrs pkgs.stdenv.hostPlatform.isLinux (each (_: ./nix/image.nix));
  shells = each (_: ./nix/shell.nix);
}
