{ repo, lib }:
let
  sites = import repo { };
  stock = import <nixpkgs> {
    system = "x86_64-linux";
    config = { };
    overlays = [ ];
  };
  evaluates = drv: (builtins.tryEval drv.drvPath).success;
  probes = {
    environments = lib.mapAttrs (_: site: builtins.attrNames site.envs) sites;
    environment = site: name: sites.${site}.envs.${name};
    admits = site: name: evaluates (lib.getAttrFromPath (lib.splitString "." name) sites.${site}.pkgs);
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
    patches =
      site: python: name:
      map (patch: patch.name or (baseNameOf patch)) sites.${site}.pkgs.${python}.pkgs.${name}.patches or [ ];
    torchHasCuda = site: python: sites.${site}.pkgs.${python}.pkgs.torch.cudaSupport;
    release = site: sites.${site}.pkgs.cudaPackages.cudaMajorMinorVersion;
    stockTorch = python: stock.${python}.pkgs.torch.drvPath;
  };
in
probes
