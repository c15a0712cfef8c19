# The scope of every test expression. It reads the same over the stand-ins and the real trees.
let
  lib = import <nixpkgs/lib>;
  inherit (lib) types mkOption;

  plain = x:
    if builtins.isFunction x || x ? __functor then "<function>"
    else if builtins.isPath x then { path = toString x; }
    else if builtins.isString x then
      if builtins.hasContext x then { withContext = builtins.unsafeDiscardStringContext x; } else x
    else if builtins.isList x then map plain x
    else if x.type or null == "derivation" then { derivation = x.name; }
    else if builtins.isAttrs x then builtins.mapAttrs (_: plain) x
    else x;

  functionsIn = path: set: builtins.concatMap (name:
    let here = path ++ [ name ]; found = builtins.tryEval set.${name}; in
    if !found.success then [ ]
    else if lib.isFunction found.value || found.value._type or null == "option-type" then [ (builtins.concatStringsSep "." here) ]
    else if builtins.isAttrs found.value && builtins.length path < 2 then functionsIn here found.value
    else [ ]) (builtins.attrNames set);
in
lib // rec {
  inherit lib;
  reportOn = cases: i: builtins.trace "CASE" (builtins.trace "VALUE ${builtins.toJSON (plain (builtins.elemAt cases i))}" null);
  exported = functionsIn [ ] lib;

  sample = ./sample;
  stored = builtins.toFile "stored" "text";
  drv = name: outputs: derivation { inherit name outputs; system = "x86_64-linux"; builder = "/bin/sh"; };
  fails = x: !(builtins.tryEval (builtins.deepSeq x x)).success;
  pick = names: set: builtins.intersectAttrs (lib.genAttrs names lib.id) set;

  run = modules: (lib.evalModules { inherit modules; }).config;
  inspect = option: pick [ "value" "isDefined" "highestPrio" "files" "definitionsWithLocations" "loc" ] option;
  option = type: values: (lib.evalModules {
    modules = [ { options.x = mkOption { inherit type; }; } ] ++ lib.imap0 (i: x: { _file = "m${toString i}"; inherit x; }) values;
  }).options.x;
  merged = type: values: (option type values).value;
  probe = type: values: [ type.name type.description (merged type values) ];
  defs = lib.imap0 (i: value: { file = "f${toString i}"; inherit value; });
  declared.options = {
    on = lib.mkEnableOption "it";
    n = mkOption { type = types.int; default = 0; };
    log = mkOption { type = types.listOf types.str; default = [ "default" ]; };
    group.text = mkOption { type = types.lines; default = ""; };
    warnings = mkOption { type = types.listOf types.str; default = [ ]; };
    assertions = mkOption { type = types.listOf types.unspecified; default = [ ]; };
  };
  renamed = module: definitions: pick [ "n" "log" "warnings" "assertions" ] (run ([ declared module ] ++ definitions));

  pkgsWith = args: import <nixpkgs> ({ system = "x86_64-linux"; config = { }; overlays = [ ]; } // args);
  pkgs = pkgsWith { };
  darwinPkgs = pkgsWith { system = "aarch64-darwin"; };
  package = more: pkgs.stdenvNoCC.mkDerivation (final: {
    pname = "demo";
    version = "1";
    label = "v${final.version}";
    passthru.twin = final.finalPackage.name;
  } // more);
  evaluates = p: !fails p.drvPath;

  nixosWith = args: module: (import <nixpkgs/nixos/lib/eval-config.nix> ({
    system = null;
    modules = [ { nixpkgs.pkgs = pkgs; system.stateVersion = "26.05"; boot.isContainer = true; } module ];
  } // args)).config;
  nixos = nixosWith { };
  failed = config: map (a: builtins.head (lib.splitString "." a.message)) (builtins.filter (a: !a.assertion) config.assertions);
  # The real system also sets these two variables for every service.
  withoutLocale = text: builtins.filter (line: builtins.match ''Environment="(LOCALE_ARCHIVE|TZDIR)=.*'' line == null) (lib.splitString "\n" (builtins.unsafeDiscardStringContext text));
  unitsOf = kind: units:
    let named = lib.listToAttrs (lib.imap0 (i: lib.nameValuePair "demo${toString i}") units); config = nixos { systemd."${kind}s" = named; };
    in lib.mapAttrs (name: _: withoutLocale config.systemd.units."${name}.${kind}".text) named;
  homeOn = pkgs: module: (import <home-manager/modules> {
    inherit pkgs;
    configuration = { imports = [ module ]; home = { username = "demo"; homeDirectory = "/home/demo"; stateVersion = "26.05"; }; };
  }).config;
  home = homeOn pkgs;
  darwin = module: (import <nix-darwin/eval-config.nix> {
    inherit lib;
    modules = [ { nixpkgs = { pkgs = darwinPkgs; source = <nixpkgs>; }; system.stateVersion = 6; } module ];
  }).config;
}
