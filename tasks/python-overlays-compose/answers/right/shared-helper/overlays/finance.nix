import ./for-python.nix (self: _: { daybook = self.callPackage ../pkgs/daybook { inherit (self) wirefmt; }; })
