{ lib, site }:
let
  signed = [
    "CUDA EULA"
    "cuDNN EULA"
    "cuSPARSELt EULA"
  ];
  archives = map (name: (import ../vendor.nix).${name}.file) site.licences;
in
{
  allowUnfreePredicate =
    package:
    lib.elem (lib.getName package) site.licences
    || lib.elem (lib.getName package) (map lib.getName archives)
    ||
      site.gpus != [ ]
      && lib.all (licence: licence.free || lib.elem licence.shortName signed) (lib.toList package.meta.license)
      # nixpkgs says "CUDA EULA" of every download that nobody has labelled.
      && lib.elem (package.passthru.release.license or "CUDA Toolkit") [
        "CUDA Toolkit"
        "cudnn"
        "cuSPARSELt"
      ];
}
