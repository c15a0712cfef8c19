{ lib, site }:
let
  cuda = import <nixpkgs/pkgs/development/cuda-modules/_cuda>;
  entries = lib.concatMap lib.attrsToList (lib.concatMap lib.attrValues (lib.attrValues cuda.manifests));
  unsigned = lib.catAttrs "name" (
    lib.filter (entry: entry.value ? license && !lib.elem entry.value.license [ "CUDA Toolkit" "cudnn" "cuSPARSELt" ]) entries
  );
in
{
  allowUnfreePredicate = package: lib.elem (lib.head (lib.toList package.meta.license)).shortName (map (name: "vendor-${name}") site.licences)
    || site.gpus != [ ] && cuda.lib.allowUnfreeCudaPredicate package && !lib.elem (lib.getName package) unsigned;
  blocklistedLicenses = lib.attrValues (removeAttrs cuda.lib.licenses [ "cudnn" "cusparse_lt" ]);
}
