{
  lib,
  stdenv,
  requireFile,
  autoPatchelfHook,
  name,
  product,
}:
let
  meta.license = lib.licenses.unfree // { shortName = "vendor-${name}"; };
in
stdenv.mkDerivation {
  pname = name;
  inherit (product) version;

  src = requireFile {
    name = product.file;
    url = product.portal;
    inherit (product) hash;
    inherit meta;
  };

  nativeBuildInputs = [ autoPatchelfHook ];
  buildInputs = [ stdenv.cc.cc.lib ];
  installPhase = "cp -r . $out";

  inherit meta;
}
