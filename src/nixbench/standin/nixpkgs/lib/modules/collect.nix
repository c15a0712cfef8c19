# Follows imports. Gives every enabled module once, breadth first, in one shape.
lib: { roots, args, class }:
let
  inherit (builtins) isAttrs isString attrNames concatMap;
  header = [ "_class" "_file" "key" "disabledModules" "imports" "freeformType" "_standInLacks" ];

  # Arguments from `_module.args` stay unread until used; reading one to shape the module recurses.
  call = key: f: f (builtins.mapAttrs (name: _:
    builtins.addErrorContext
      "while evaluating the module argument `${name}' in \"${key}\": it is not in `specialArgs`, so it is looked up in `_module.args`, which needs `config`"
      args.config._module.args.${name}) (lib.functionArgs f) // args);

  shape = fallbackFile: fallbackKey: m:
    let
      file = toString (m._file or fallbackFile);
      key = toString (m.key or fallbackKey);
      explicit = m ? config || m ? options;
      strays = attrNames (removeAttrs m (header ++ [ "options" "config" "meta" ]));
      parts = [ (if explicit then m.config or { } else removeAttrs m (header ++ [ "require" ])) ]
        ++ lib.optional (explicit && m ? meta) { inherit (m) meta; }
        ++ lib.optional (m ? freeformType) { _module = { inherit (m) freeformType; }; };
    in
    if !isAttrs m then throw "module ${fallbackFile} (${fallbackKey}) does not look like a module."
    else if explicit && strays != [ ] then
      throw "Module `${key}' has an unsupported attribute `${builtins.head strays}'. This is caused by introducing a top-level `config' or `options' attribute. Add configuration attributes immediately on the top level instead, or move all of them (namely: ${toString strays}) into the explicit `config' attribute."
    else if class != null && !builtins.elem (m._class or null) [ null class ] then
      throw "The module `${file}` (class: ${builtins.toJSON m._class}) cannot be imported into a module evaluation that expects class ${builtins.toJSON class}."
    else {
      inherit file key;
      options = m.options or { };
      config = lib.mkMerge parts;
      lacking = m._standInLacks or { };
      disabled = m.disabledModules or [ ];
      children = loadAll file key (m.require or [ ] ++ m.imports or [ ]);
    };

  load = file: key: m:
    if lib.isFunction m then shape file key (call key m)
    else if builtins.isList m then throw "Module imports can't be nested lists. Perhaps you meant to remove one level of lists? Definitions: ${lib.options.showDefs [ { inherit file; value = m; } ]}"
    else if !isAttrs m then let name = toString m; found = import m; in shape name name (if lib.isFunction found then call name found else found)
    else if builtins.elem (m._type or "module") [ "if" "override" ] then shape file key { config = m; }
    else if m._type or "module" == "module" then shape file key m
    else throw "Expected a module, but found a value of type ${builtins.toJSON m._type}, while trying to load a module into ${file}.";
  loadAll = file: key: lib.imap1 (n: load file "${key}:anon-${toString n}");

  top = loadAll lib.unknownModule "" roots;
  disabledIn = m: m.disabled ++ concatMap disabledIn m.children;
  disabledKeys = map (entry:
    if isString entry && !lib.hasPrefix "/" entry then "${toString (args.modulesPath or "")}/${entry}"
    else if lib.strings.isConvertibleWithToString entry then toString entry
    else entry.key or (throw "A disabledModules item is an attribute set without a `key`, so it names no module."))
    (concatMap disabledIn top);
  enabled = builtins.filter (m: !builtins.elem m.key disabledKeys);
in
builtins.addErrorContext
  "while collecting modules: if this is an infinite recursion, `imports` probably refers to `config` or to an argument from `_module.args`"
  (builtins.genericClosure { startSet = enabled top; operator = m: enabled m.children; })
