# See docs/licences.md. This goes by licence rather than by name: a product or its archive may share a name with anything.
{ lib, site }:
let
  cuda = import <nixpkgs/pkgs/development/cuda-modules/_cuda>;

  # Not nixpkgs' `allowUnfreeCudaPredicate`, which also accepts agreements that we haven't signed.
  nvidia = [
    lib.licenses.nvidiaCuda
    lib.licenses.nvidiaCudaRedist
    cuda.lib.licenses.cudnn
    cuda.lib.licenses.cusparse_lt
  ];

  signed = map (license: license.shortName) (
    map (import ./vendor-licence.nix lib) site.licences ++ lib.optionals (site.gpus != [ ]) nvidia
  );
in
{
  allowUnfreePredicate =
    package:
    lib.all (license: license.free or false || lib.elem (license.shortName or null) signed) (
      lib.toList package.meta.license
    );
}
