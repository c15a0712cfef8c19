{ lib, fetchurl, fetchzip }:
{ kind, url, hash, wrapped ? true }:
let
  digest = lib.substring 0 12 (builtins.hashString "sha1" url);
  common = {
    urls = [ url ];
    inherit hash;
    name = lib.strings.sanitizeDerivationName "${digest}-${if wrapped then "inner" else "whole"}-${baseNameOf url}";
  };
in
if kind == "file" then fetchurl common else fetchzip (common // { extension = "tgz"; } // lib.optionalAttrs (!wrapped) { stripRoot = false; })
