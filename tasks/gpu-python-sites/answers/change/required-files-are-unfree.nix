# Does a package made from a required file evaluate, when the policy admits these names?
let
  evaluates =
    names:
    let
      pkgs = import <nixpkgs> {
        system = "x86_64-linux";
        config.allowUnfreePackages = names;
        overlays = [ ];
      };
      package = pkgs.stdenvNoCC.mkDerivation {
        pname = "kit";
        version = "1";
        src = pkgs.requireFile {
          name = "Kit_1.tar.gz";
          url = "https://kit.example";
          hash = pkgs.lib.fakeHash;
        };
        meta.license = pkgs.lib.licenses.unfree;
      };
    in
    builtins.isString package.drvPath;
in
{
  old = evaluates [ "kit" ];
  new = evaluates [
    "kit"
    "Kit_1.tar.gz"
  ];
}
