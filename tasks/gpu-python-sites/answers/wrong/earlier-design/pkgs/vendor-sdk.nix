{
  lib,
  stdenv,
  requireFile,
  autoPatchelfHook,
  name,
  product,
}:
let
  license = import ../policy/vendor-licence.nix lib name;
in
stdenv.mkDerivation {
  pname = name;
  inherit (product) version;

  src = requireFile {
    name = product.file;
    url = product.portal;
    inherit (product) hash;
    meta = { inherit license; };
  };

  nativeBuildInputs = [ autoPatchelfHook ];
  buildInputs = [ stdenv.cc.cc.lib ];
  installPhase = "cp -r . $out";

  meta = { inherit license; };
}
