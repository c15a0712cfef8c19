# The top-level attribute that defines a package: `python313` for `python3`, `zlib` for `zlib`.
#
# Overriding only a second name misses everything that uses the first, such as Python's own package
# set. To find the first, mark each package with its name in a scratch copy of nixpkgs: a second name
# receives the package with the mark already on it.
packagesWith:
let
  marked = packagesWith (
    final: prev:
    builtins.mapAttrs (
      name: value: if prev.lib.isDerivation value then { __definingName = name; } // value else value
    ) prev
  );
in
name: marked.${name}.__definingName or name
