# The wrappers that a definition can carry, and how they come off again.
lib: rec {
  mkIf = condition: content: { _type = "if"; inherit condition content; };
  mkAssert = holds: message: mkIf (holds || throw "\nFailed assertion: ${message}");
  mkMerge = contents: { _type = "merge"; inherit contents; };
  mkDefinition = { file, value, ... }@def: def // { _type = "definition"; };

  defaultOverridePriority = 100;
  mkOverride = priority: content: { _type = "override"; inherit priority content; };
  mkOptionDefault = mkOverride 1500;
  mkDefault = mkOverride 1000;
  mkImageMediaOverride = mkOverride 60;
  mkForce = mkOverride 50;
  mkVMOverride = mkOverride 10;

  defaultOrderPriority = 1000;
  mkOrder = priority: content: { _type = "order"; inherit priority content; };
  mkBefore = mkOrder 500;
  mkAfter = mkOrder 1500;

  # A condition moves inwards unread. That is why `mkIf` may look at `config` where `if` may not.
  pushDownProperties = set:
    let inwards = wrap: map (builtins.mapAttrs (_: wrap)) (pushDownProperties set.content); in {
      merge = builtins.concatMap pushDownProperties set.contents;
      "if" = inwards (mkIf set.condition);
      override = inwards (mkOverride set.priority);
    }.${set._type or ""} or [ set ];

  dischargeProperties = value:
    let kind = value._type or ""; in
    if kind == "merge" then builtins.concatMap dischargeProperties value.contents
    else if kind != "if" then [ value ]
    else if !builtins.isBool value.condition then throw "‘mkIf’ called with a non-Boolean condition"
    else lib.optionals value.condition (dischargeProperties value.content);

  filterOverrides' = defs:
    let
      wrapped = def: def.value._type or "" == "override";
      rank = def: if wrapped def then def.value.priority else defaultOverridePriority;
      highestPrio = builtins.foldl' lib.min 9999 (map rank defs);
    in {
      inherit highestPrio;
      values = map (def: if wrapped def then def // { value = def.value.content; } else def)
        (builtins.filter (def: rank def == highestPrio) defs);
    };
  filterOverrides = defs: (filterOverrides' defs).values;

  sortProperties = defs:
    lib.sortOn (def: def.priority or defaultOrderPriority) (map (def:
      if def.value._type or "" == "order" then def // { inherit (def.value) priority; value = def.value.content; } else def) defs);
}
