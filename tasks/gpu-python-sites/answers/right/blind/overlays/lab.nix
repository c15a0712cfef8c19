final: prev: {
  vendor = builtins.mapAttrs (
    name: product: final.callPackage ../pkgs/vendor-sdk.nix { inherit name product; }
  ) (import ../vendor.nix);

  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (self: _: {
      denoise = self.callPackage ../pkgs/denoise { };
      tomokernels = self.callPackage ../pkgs/tomokernels { };
    })
  ];
}
