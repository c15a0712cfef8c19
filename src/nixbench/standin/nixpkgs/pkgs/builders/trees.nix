# Folders of links to other store paths.
lib: pkgs: {
  symlinkJoin = given: pkgs.stdenvNoCC.mkDerivation (final:
    let args = lib.toFunction given final; in
    args // {
      paths = map (path: "${path}${args.stripPrefix or ""}") (lib.remove null (lib.flatten args.paths));
      onCollision = "keep";
      buildCommand = "source ${./link-trees.sh}\n${args.postBuild or ""}";
    });

  buildEnv = lib.makeOverridable (given: pkgs.stdenvNoCC.mkDerivation (final:
    let
      args = lib.toFunction given final;
      priority = pkg: pkg.meta.priority or lib.meta.defaultPriority;
      outputsOf = pkg:
        (if pkg ? meta.outputsToInstall && !pkg.outputSpecified or false then map (o: pkg.${o}) pkg.meta.outputsToInstall else [ pkg ])
        ++ builtins.concatMap (o: lib.optional (pkg ? ${o}) pkg.${o}) (args.extraOutputsToInstall or [ ]);
      ranked = builtins.concatMap outputsOf (lib.sortOn priority args.paths);
    in
    removeAttrs args [ "derivationArgs" ] // args.derivationArgs or { } // {
      __structuredAttrs = true;
      paths = map (path: "${path}") ranked;
      priorities = map priority ranked;
      passthru = { inherit (args) paths; } // args.passthru or { };
      onCollision = if args.ignoreCollisions or false then "keep" else "fail";
      buildCommand = "source ${./link-trees.sh}\n${args.postBuild or ""}";
    }));

  linkFarm = name: given:
    let entries = if builtins.isList given then lib.mergeAttrsList (map (e: { ${e.name} = e.path; }) given) else given;
    in pkgs.runCommand name { passthru = { inherit entries; }; } ("mkdir -p $out; cd $out\n" + lib.concatMapAttrsStringSep "\n"
      (link: path: "mkdir -p -- ${lib.escapeShellArg (dirOf link)}; ln -s -- ${lib.escapeShellArgs [ "${path}" link ]}") entries);
  linkFarmFromDrvs = name: drvs: pkgs.linkFarm name (map (path: { inherit (path) name; inherit path; }) drvs);
}
