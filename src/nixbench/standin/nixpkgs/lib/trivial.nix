lib:
let
  inherit (builtins) isAttrs foldl' elem;
  hexDigits = "0123456789ABCDEF";
in
rec {
  inherit (builtins)
    add sub mul div ceil floor lessThan bitAnd bitOr bitXor seq deepSeq
    isBool isInt isFloat pathExists readFile genericClosure;

  release = "26.11";
  versionSuffix = "pre-git";
  version = release + versionSuffix;
  inNixShell = builtins.getEnv "IN_NIX_SHELL" != "";
  inPureEvalMode = !(builtins ? currentSystem);

  id = x: x;
  const = x: _: x;
  flip = f: a: b: f b a;
  pipe = foldl' (value: step: step value);
  concat = a: b: a ++ b;
  mergeAttrs = a: b: a // b;
  and = a: b: a && b;
  "or" = a: b: a || b;
  xor = a: b: if a then !b else b && true;
  bitNot = n: -n - 1;
  boolToString = b: if b then "true" else "false";
  boolToYesNo = b: if b then "yes" else "no";
  defaultTo = fallback: x: if x == null then fallback else x;
  mapNullable = f: x: if x == null then null else f x;
  min = a: b: if a < b then a else b;
  max = a: b: if a > b then a else b;
  mod = a: b: a - a / b * b;
  compare = a: b: if a < b then -1 else if b < a then 1 else 0;
  splitByAndCompare = first: within: rest: a: b:
    if first a != first b then (if first a then -1 else 1)
    else (if first a then within else rest) a b;

  importJSON = file: builtins.fromJSON (readFile file);
  importTOML = file: fromTOML (readFile file);

  warn = builtins.warn or (message: builtins.trace "evaluation warning: ${message}");
  warnIf = condition: message: if condition then warn message else id;
  warnIfNot = condition: warnIf (!condition);
  info = message: builtins.trace "INFO: ${message}";
  showWarnings = messages: result: lib.foldr warn result messages;
  throwIf = condition: message: if condition then throw message else id;
  throwIfNot = condition: throwIf (!condition);
  checkListOfEnum = what: valid: given:
    let strangers = builtins.filter (x: !elem x valid) given;
        show = lib.concatMapStringsSep ", " toString;
    in throwIf (strangers != [ ]) "${what}: ${show strangers} unexpected; valid ones: ${show valid}";

  isFunction = f: builtins.isFunction f || (isAttrs f && f ? __functor && isFunction (f.__functor f));
  functionArgs = f:
    if builtins.isFunction f then builtins.functionArgs f
    else f.__functionArgs or (functionArgs (f.__functor f));
  setFunctionArgs = f: __functionArgs: { inherit __functionArgs; __functor = _: f; };
  mirrorFunctionArgs = model: f: setFunctionArgs f (functionArgs model);
  toFunction = x: if isFunction x then x else const x;

  toBaseDigits = base: n:
    assert base >= 2 && n >= 0;
    lib.optionals (n >= base) (toBaseDigits base (n / base)) ++ [ (mod n base) ];
  toHexString = n: lib.concatMapStrings (d: builtins.substring d 1 hexDigits) (toBaseDigits 16 n);
  fromHexString = text: (fromTOML "n = 0x${lib.removePrefix "0x" text}").n;
}
