{
  lib,
  stdenv,
  requireFile,
  autoPatchelfHook,
  name,
  product,
}:
stdenv.mkDerivation {
  pname = name;
  inherit (product) version;

  src = requireFile {
    name = product.file;
    url = product.portal;
    inherit (product) hash;
  };

  nativeBuildInputs = [ autoPatchelfHook ];
  buildInputs = [ stdenv.cc.cc.lib ];
  installPhase = "cp -r . $out";

  meta.license = lib.licenses.unfree;
}
