{ lib, site }:
let
  cuda = import <nixpkgs/pkgs/development/cuda-modules/_cuda>;
in
{
  allowUnfreePredicate = package: lib.elem (lib.head (lib.toList package.meta.license)).shortName (map (name: "vendor-${name}") site.licences)
    || site.gpus != [ ] && cuda.lib.allowUnfreeCudaPredicate package;
  blocklistedLicenses = lib.attrValues (removeAttrs cuda.lib.licenses [ "cudnn" "cusparse_lt" ]);
}
