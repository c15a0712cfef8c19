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

  runtimes = import ./nix/runtimes.nix { inherit pkgs; };

  tools = { inherit (pkgs) typescript redocly; };

  each =
    file:
    lib.mapAttrs (
      name: entry:
      pkgs.newScope (
        runtimes.forMajor entry.node
        // {
          inherit tools;
          service = entry // {
            inherit name;
            src = ./services + "/${name}";
            package = services.${name};
            programs = map (program: runtimes.patchProgram pkgs.${program}) (entry.programs or [ ]);
          };
        }
      ) (file entry) { }
    ) (import ./services.nix);

  services = each (entry: ./nix + "/${entry.manager}-service.nix");
in
{
  inherit services tools;
  images = lib.optionalAttrs pkgs.stdenv.hostPlatform.isLinux (each (_: ./nix/image.nix));
  shells = each (_: ./nix/shell.nix);
}
