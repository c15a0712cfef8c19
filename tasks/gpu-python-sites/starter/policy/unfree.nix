{ lib, site }:
let
  cuda = import <nixpkgs/pkgs/development/cuda-modules/_cuda>;
in
{
  allowUnfreePredicate =
    package: lib.elem (lib.getName package) site.licences || cuda.lib.allowUnfreeCudaPredicate package;
}
