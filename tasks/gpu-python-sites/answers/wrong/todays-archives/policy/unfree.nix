{ lib, site }:
let
  signed = [
    "CUDA EULA"
    "cuDNN EULA"
    "cuSPARSELt EULA"
  ];
  archives = map (name: { scankit = "ScanKit_4.2_linux.tar.gz"; beamcal = "sdk-11.0-x86_64.tar.gz"; }.${name} or "") site.licences;
in
{
  allowUnfreePredicate =
    package:
    lib.elem (lib.getName package) site.licences
    || lib.elem (package.name or null) archives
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
