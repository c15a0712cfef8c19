# Text that package recipes need: search paths, names, versions and build flags.
lib:
let
  inherit (builtins) isString isBool head parseDrvName;
  inherit (lib) optionalString;
  either = yes: no: flag: assert isBool flag; if flag then yes else no;
in
rec {
  makeSearchPath = sub: roots: lib.concatMapStringsSep ":" (root: root + "/" + sub) (lib.remove null roots);
  makeSearchPathOutput = output: sub: pkgs: makeSearchPath sub (map (lib.getOutput output) pkgs);
  makeBinPath = makeSearchPathOutput "bin" "bin";
  makeLibraryPath = makeSearchPathOutput "lib" "lib";
  makeIncludePath = makeSearchPathOutput "dev" "include";
  isStorePath = x:
    lib.isStringLike x && lib.hasPrefix "/" (toString x) && dirOf (toString x) == builtins.storeDir;

  versionOlder = a: b: builtins.compareVersions a b < 0;
  versionAtLeast = a: b: builtins.compareVersions a b >= 0;
  getName = x: if isString x then (parseDrvName x).name else x.pname or (getName x.name);
  getVersion = x: if isString x then (parseDrvName x).version else x.version or (getVersion x.name);
  nameFromURL = url: sep:
    let file = lib.last (lib.splitString "/" url); name = head (lib.splitString sep file);
    in assert name != file; name;

  cmakeOptionType = type: name: value:
    assert builtins.elem (lib.toUpper type) [ "BOOL" "FILEPATH" "PATH" "STRING" "INTERNAL" "LIST" ];
    assert isString value;
    "-D${name}:${lib.toUpper type}=${value}";
  cmakeFeature = cmakeOptionType "string";
  cmakeBool = name: flag: cmakeOptionType "bool" name (either "TRUE" "FALSE" flag);
  mesonOption = name: value: assert isString value; "-D${name}=${value}";
  mesonBool = name: flag: mesonOption name (either "true" "false" flag);
  mesonEnable = name: flag: mesonOption name (either "enabled" "disabled" flag);
  enableFeature = flag: name: "--${either "enable" "disable" flag}-${name}";
  enableFeatureAs = flag: name: value: enableFeature flag name + optionalString flag "=${value}";
  withFeature = flag: name: "--${either "with" "without" flag}-${name}";
  withFeatureAs = flag: name: value: withFeature flag name + optionalString flag "=${value}";
}
