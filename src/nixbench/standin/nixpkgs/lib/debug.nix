lib: rec {
  inherit (builtins) trace addErrorContext unsafeGetAttrPos;
  traceIf = condition: message: x: if condition then trace message x else x;
  traceValFn = f: x: trace (f x) x;
  traceVal = traceValFn lib.id;
  traceSeq = shown: trace (builtins.deepSeq shown shown);
  traceValSeqFn = f: x: builtins.deepSeq x (traceValFn f x);
  traceValSeq = traceValSeqFn lib.id;
  traceSeqN = depth: shown:
    let
      cut = left: x:
        if builtins.isList x then (if left == 0 then "[…]" else map (cut (left - 1)) x)
        else if builtins.isAttrs x then (if left == 0 then "{…}" else builtins.mapAttrs (_: cut (left - 1)) x)
        else x;
    in trace (lib.generators.toPretty { } (cut depth shown));
  traceValSeqN = depth: x: traceSeqN depth x x;
  runTests = tests:
    let chosen = name: if tests ? tests then builtins.elem name tests.tests else lib.hasPrefix "test" name;
    in map (name: { inherit name; inherit (tests.${name}) expected; result = tests.${name}.expr; })
      (builtins.filter (name: chosen name && tests.${name}.expr != tests.${name}.expected) (builtins.attrNames tests));
}
