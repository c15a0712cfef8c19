# A copy of a program of nixpkgs, in which each reference to a stock Node leads to the patched one. Nothing is compiled.
pkgs: name:
pkgs.replaceDirectDependencies {
  drv = pkgs.lib.getBin pkgs.${name};
  replacements = pkgs.lib.filter (pair: pair.oldDependency != pair.newDependency) (
    pkgs.lib.concatMap (
      major:
      pkgs.lib.mapAttrsToList (kind: node: {
        oldDependency = pkgs."${kind}_${toString major}";
        newDependency = node;
      }) (pkgs.runtimeFor major)
    ) [ 22 24 26 ]
  );
}
