# The library as it is vendored, or with any of its bugs fixed. No release gives itself away by its version.
fixes:
let
  inherit (builtins) attrNames isAttrs substring stringLength;
  fixed = bug: builtins.elem bug fixes;
  is = kind: value: isAttrs value && value._strata or null == kind;
  isSet = value: isAttrs value && !value ? _strata;

  child = path: name: "${path}.${if fixed "dots" then builtins.replaceStrings [ "." ] [ "\\x2e" ] name else name}";
  begins = prefix: text: substring 0 (stringLength prefix) text == prefix;
  isWithin =
    path: outer:
    if fixed "prefix" then
      begins "${outer}." "${path}."
    else
      begins outer path && !(fixed "dots" && begins "${outer}\\x2e" path);

  without =
    kind: field: value:
    if is kind value then
      without kind field value.${field}
    else if isSet value then
      builtins.mapAttrs (_: without kind field) value
    else
      value;

  locksIn =
    path: value:
    if is "lock" value then
      [ path ]
    else if isSet value then
      builtins.concatMap (name: locksIn (child path name) value.${name}) (attrNames value)
    else
      [ ];

  combine =
    locks: path: below: above:
    let
      sealed = fixed "new-names" && builtins.any (outer: begins "${outer}." "${path}.") locks;
      fresh = if fixed "append" then without "append" "items" else value: value;
    in
    if isSet below && isSet above then
      below
      // builtins.mapAttrs (
        name: value: if below ? ${name} then combine locks (child path name) below.${name} value else fresh value
      ) (if sealed then builtins.intersectAttrs below above else above)
    else if builtins.any (isWithin path) locks then
      below
    else if is "append" above then
      below ++ above.items
    else
      above;

  addLayer = state: layer: {
    settings = combine state.locks "" state.settings (without "lock" "value" layer);
    locks = state.locks ++ locksIn "" layer;
  };
in
{
  version = "withheld";
  lock = value: {
    _strata = "lock";
    inherit value;
  };
  append = items: {
    _strata = "append";
    inherit items;
  };
  merge =
    layers:
    (builtins.foldl' addLayer {
      settings = { };
      locks = [ ];
    } layers).settings;
}
