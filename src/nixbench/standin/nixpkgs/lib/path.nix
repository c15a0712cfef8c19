lib:
let
  parts = text: builtins.filter (p: p != "" && p != ".") (lib.splitString "/" text);
  render = components: "./" + (if components == [ ] then "." else lib.join "/" components);
  isValid = s: builtins.isString s && s != "" && !lib.hasPrefix "/" s && !builtins.elem ".." (parts s);
  subparts = caller: s:
    if isValid s then parts s
    else throw "lib.path.${caller}: ${lib.generators.toPretty { } s} is not a valid subpath string: it must be relative, not empty, and free of `..`";
  pathParts = caller: p:
    if builtins.isPath p then parts (toString p)
    else throw "lib.path.${caller}: The argument is of type ${builtins.typeOf p}, but a path was expected";
in
{
  append = base: sub: builtins.seq (pathParts "append" base) (base + "/${render (subparts "append" sub)}");
  hasPrefix = a: b: lib.lists.hasPrefix (pathParts "hasPrefix" a) (pathParts "hasPrefix" b);
  removePrefix = a: b: render (lib.lists.removePrefix (pathParts "removePrefix" a) (pathParts "removePrefix" b));
  splitRoot = p: { root = /.; subpath = render (pathParts "splitRoot" p); };
  subpath = {
    inherit isValid;
    components = subparts "subpath.components";
    normalise = s: render (subparts "subpath.normalise" s);
    join = subs: render (builtins.concatMap (subparts "subpath.join") subs);
  };
}
