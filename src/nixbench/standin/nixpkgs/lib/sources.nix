lib:
let
  inherit (builtins) match any;
  unwrap = src:
    if src ? _isLibCleanSourceWith then src else { origSrc = src; filter = _: _: true; name = "source"; };
in
rec {
  inherit (builtins) filterSource;
  canCleanSource = src: src ? _isLibCleanSourceWith || !pathHasContext (toString src);
  pathHasContext = path: builtins.hasContext path || lib.hasPrefix builtins.storeDir path;

  cleanSourceFilter = path: type:
    let name = baseNameOf (toString path);
    in !(type == "unknown"
      || match ''\.git|.*~|\.sw[a-z]|\..*\.sw[a-z]|.*\.s?o'' name != null
      || type == "directory" && match ''\.svn|CVS|\.hg|\.jj|\.pijul|_darcs'' name != null
      || type == "symlink" && lib.hasPrefix "result" name);
  cleanSourceWith = { src, filter ? _: _: true, name ? null }:
    let
      inner = unwrap src;
      result = {
        _isLibCleanSourceWith = true;
        inherit (inner) origSrc;
        name = lib.defaultTo inner.name name;
        filter = path: type: filter path type && inner.filter path type;
        outPath = builtins.path { inherit (result) name filter; path = inner.origSrc; };
      };
    in result;
  cleanSource = src: cleanSourceWith { inherit src; filter = cleanSourceFilter; };
  sourceByRegex = src: patterns: cleanSourceWith {
    inherit src;
    filter = path: _: any (p: match p (lib.removePrefix "${toString (unwrap src).origSrc}/" (toString path)) != null) patterns;
  };
  sourceFilesBySuffices = src: suffixes: cleanSourceWith {
    inherit src;
    filter = path: type: type == "directory" || any (s: lib.hasSuffix s (baseNameOf path)) suffixes;
  };
}
