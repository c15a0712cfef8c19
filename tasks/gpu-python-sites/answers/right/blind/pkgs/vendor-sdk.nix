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

  src =
    (requireFile {
      name = product.file;
      url = product.portal;
      inherit (product) hash;
    }).overrideAttrs
      { passthru.vendorProduct = name; };

  nativeBuildInputs = [ autoPatchelfHook ];
  buildInputs = [ stdenv.cc.cc.lib ];
  installPhase = "cp -r . $out";

  # ../policy/unfree.nix knows the SDK and its archive by this.
  passthru.vendorProduct = name;

  meta.license = lib.licenses.unfree;
}
