import ./for-python.nix (self: _: { ledger = self.callPackage ../pkgs/ledger { inherit (self) wirefmt; }; })
