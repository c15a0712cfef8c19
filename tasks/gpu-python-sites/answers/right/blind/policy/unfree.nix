# See ../docs/licences.md.
{ lib, site }:
let
  cuda = import <nixpkgs/pkgs/development/cuda-modules/_cuda>;

  # What we have signed, as nixpkgs names it and as NVIDIA's release manifests do.
  signedLicences = map (licence: licence.shortName) [
    lib.licenses.nvidiaCuda
    lib.licenses.nvidiaCudaRedist
    cuda.lib.licenses.cudnn
    cuda.lib.licenses.cusparse_lt
  ];
  signedTerms = [
    "CUDA Toolkit"
    "cudnn"
    "cuSPARSELt"
  ];

  acceptable =
    licence:
    if licence ? licenses then
      (if licence.operator == "OR" then lib.any else lib.all) acceptable licence.licenses
    else if licence ? license then
      acceptable licence.license && (licence ? exception -> acceptable licence.exception)
    else
      licence.free or false || lib.elem (licence.shortName or null) signedLicences;

  # nixpkgs labels NVIDIA's downloads "CUDA EULA" by default, whatever their terms, so the manifest
  # decides where there is one.
  signed =
    package:
    if package ? passthru.redistName then
      lib.elem (package.passthru.release.license or null) signedTerms
    else
      lib.all acceptable (lib.toList package.meta.license);

  # Set by ../pkgs/vendor-sdk.nix. Names won't do: an archive's may be anything, and a product's may
  # also be that of something in nixpkgs.
  bought = package: lib.elem (package.passthru.vendorProduct or null) site.licences;
in
{
  allowUnfreePredicate = package: bought package || (site.gpus != [ ] && signed package);
}
