final: prev:
let
  fix =
    name:
    prev.${name}.override {
      self = final.${name};
      packageOverrides = _: old: {
        tifffile = old.tifffile.overridePythonAttrs (attrs: {
          patches = (attrs.patches or [ ]) ++ [ ../patches/tifffile-scanner-tags.patch ];
        });
      };
    };
in
{
  python312 = fix "python312";
  python313 = fix "python313";
}
