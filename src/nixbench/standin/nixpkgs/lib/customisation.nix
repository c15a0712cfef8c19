lib:
let
  inherit (builtins) isAttrs intersectAttrs attrNames;
  inherit (lib) isFunction functionArgs mirrorFunctionArgs optionalAttrs;
  load = recipe: if isFunction recipe then recipe else import recipe;
in
rec {
  makeOverridable = f:
    let
      call = args:
        let
          result = f args;
          override = mirrorFunctionArgs f (change: call (args // lib.toFunction change args));
          # Keeps a change to the result in place across a later `override`.
          after = step: makeOverridable (mirrorFunctionArgs f (newArgs: step (f newArgs))) args;
        in
        if isAttrs result then
          result
          // { inherit override; overrideDerivation = change: after (drv: overrideDerivation drv change); }
          // optionalAttrs (result ? overrideAttrs) { overrideAttrs = change: after (drv: drv.overrideAttrs change); }
        else if isFunction result then lib.setFunctionArgs result (functionArgs result) // { inherit override; }
        else result;
    in optionalAttrs (isAttrs f) f // mirrorFunctionArgs f call;

  overrideDerivation = drv: change:
    extendDerivation (builtins.seq drv.drvPath true)
      ({ meta = drv.meta or { }; passthru = drv.passthru or { }; } // drv.passthru or { })
      (derivation (drv.drvAttrs // change drv));

  callPackageWith = scope: recipe: given:
    let
      f = load recipe;
      wanted = functionArgs f;
      args = intersectAttrs wanted scope // given;
      missing = builtins.filter (name: !wanted.${name} && !args ? ${name}) (attrNames wanted);
      position = builtins.unsafeGetAttrPos (builtins.head missing) wanted;
      place = if position == null then "<unknown location>" else "${position.file}:${toString position.line}";
    in
    if missing == [ ] then makeOverridable f args
    else abort ''lib.customisation.callPackageWith: Function called without required argument "${builtins.head missing}" at ${place}'';

  callPackagesWith = scope: recipe: given:
    let
      f = load recipe;
      args = intersectAttrs (functionArgs f) scope // given;
    in
    if lib.isDerivation (f args) then throw "function `callPackages` was called on a *single* derivation; did you mean to use `callPackage` instead?"
    else builtins.mapAttrs (name: _: makeOverridable (mirrorFunctionArgs f (a: (f a).${name})) args) (f args);

  extendDerivation = condition: extra: drv:
    let
      names = drv.outputs or [ "out" ];
      guarded = x: { drvPath = assert condition; x.drvPath; outPath = assert condition; x.outPath; };
      shared = drv // outputs // { all = map (name: outputs.${name}) names; } // extra;
      outputs = lib.genAttrs names (name:
        shared // guarded drv.${name}
        // { inherit (drv.${name}) type outputName; outputSpecified = true; }
        // optionalAttrs (extra ? overrideAttrs) { overrideAttrs = change: (extra.overrideAttrs change).${name}; });
    in shared // guarded drv;

  makeScope = newScope: packages:
    lib.fix (self:
      { callPackage = self.newScope { }; } // packages self // {
        inherit packages;
        newScope = more: newScope (self // more);
        overrideScope = overlay: makeScope newScope (lib.extends overlay packages);
      });

  extendMkDerivation =
    { constructDrv, extendDrvArgs, excludeDrvArgNames ? [ ], inheritFunctionArgs ? true, transformDrv ? lib.id }:
    lib.setFunctionArgs
      (given: transformDrv (constructDrv (final:
        let args = lib.toFunction given final; in removeAttrs args excludeDrvArgNames // extendDrvArgs final args)))
      (optionalAttrs inheritFunctionArgs (removeAttrs (functionArgs constructDrv) excludeDrvArgNames)
        // functionArgs (extendDrvArgs { }))
    // { inherit constructDrv extendDrvArgs excludeDrvArgNames transformDrv; };
}
