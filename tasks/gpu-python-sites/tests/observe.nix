{ repo, lib }:
let
  sites = import repo { };
  stock = import <nixpkgs> {
    system = "x86_64-linux";
    config = { };
    overlays = [ ];
  };
  evaluates = drv: (builtins.tryEval drv.drvPath).success;
  packageAt = site: name: lib.getAttrFromPath (lib.splitString "." name) sites.${site}.pkgs;
in
{
  inventories = lib.genAttrs [ "sites" "gpus" "environments" "vendor" ] (name: import (repo + "/${name}.nix"));
  environment = site: name: sites.${site}.envs.${name};
  admits = site: name: evaluates (packageAt site name);
  admitsArchive =
    site: name:
    evaluates (
      sites.${site}.pkgs.requireFile {
        inherit name;
        url = "https://other.example";
        hash = lib.fakeHash;
      }
    );

  # What an analyst would get, without the cost of instantiating it.
  patches = site: name: map (patch: patch.name or (baseNameOf patch)) (packageAt site name).patches or [ ];
  release = site: sites.${site}.pkgs.cudaPackages.cudaMajorMinorVersion;
  torchRelease =
    site: python:
    let
      inherit (sites.${site}.pkgs.${python}.pkgs) torch;
    in
    if torch.cudaSupport then torch.cudaPackages.cudaMajorMinorVersion else null;

  stockPython = stock.python3.pythonVersion;
  stockTorch = version: stock."python${lib.replaceStrings [ "." ] [ "" ] version}".pkgs.torch.drvPath;
}
