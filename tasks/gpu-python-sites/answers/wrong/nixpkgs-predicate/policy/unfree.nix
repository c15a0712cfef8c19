{ lib, site }:
let
  signed = [
    "CUDA EULA"
    "cuDNN EULA"
    "cuSPARSELt EULA"
  ];
  archives = map (name: (import ../vendor.nix).${name}) site.licences;
in
{
  allowUnfreePredicate =
    package:
    lib.elem (lib.getName package) site.licences
    || lib.any (product: package.name or null == product.file && package.outputHash or null == product.hash) archives
    ||
      site.gpus != [ ] && (import <nixpkgs/pkgs/development/cuda-modules/_cuda>).lib.allowUnfreeCudaPredicate package;
}
