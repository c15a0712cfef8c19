lib: rec {
  addMetaAttrs = more: drv:
    let change = old: { meta = old.meta or { } // more; };
    in if drv ? overrideAttrs then drv.overrideAttrs change else drv // change drv;
  dontDistribute = addMetaAttrs { hydraPlatforms = [ ]; };
  setName = name: drv: drv // { inherit name; };
  updateName = f: drv: setName (f drv.name) drv;
  appendToName = suffix: updateName (name: let parts = builtins.parseDrvName name; in "${parts.name}-${suffix}-${parts.version}");
  defaultPriority = 5;
  setPrio = priority: addMetaAttrs { inherit priority; };
  hiPrio = setPrio (-10);
  lowPrio = setPrio 10;

  platformMatch = platform: pattern:
    if builtins.isString pattern then platform.system or null == pattern
    else lib.matchAttrs (if pattern ? parsed then pattern else { parsed = pattern; }) platform;
  availableOn = platform: pkg:
    let listed = builtins.any (platformMatch platform);
    in (!pkg ? meta.platforms || listed pkg.meta.platforms) && !listed (pkg.meta.badPlatforms or [ ]);

  getExe' = pkg: program:
    if !lib.isDerivation pkg then throw "lib.meta.getExe': The first argument is of type ${builtins.typeOf pkg}, but it should be a derivation instead."
    else if lib.hasInfix "/" program then throw "lib.meta.getExe': The second argument \"${program}\" is a nested path with a \"/\" character, but it should just be the name of the executable instead."
    else "${lib.getBin pkg}/bin/${program}";
  getExe = pkg:
    getExe' pkg (pkg.meta.mainProgram or (lib.warn
      "getExe: Package \"${pkg.name}\" does not have the meta.mainProgram attribute. We'll assume that the main program has the same name for now."
      (lib.getName pkg)));
}
