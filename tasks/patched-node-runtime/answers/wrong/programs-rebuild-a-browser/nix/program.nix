# A program of nixpkgs, from a second package set in which every Node is patched.
pkgs:
let
  hardened = pkgs.extend (
    _: _: {
      inherit (pkgs) typescript redocly;
      nodejs-slim_22 = (pkgs.runtimeFor 22).nodejs-slim;
      nodejs-slim_24 = (pkgs.runtimeFor 24).nodejs-slim;
      nodejs-slim_26 = (pkgs.runtimeFor 26).nodejs-slim;
    }
  );
in
name: hardened.${name}
