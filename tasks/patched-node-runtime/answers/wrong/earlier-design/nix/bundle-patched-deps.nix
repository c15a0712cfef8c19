# nixpkgs links Node to its own libuv, OpenSSL, zlib and so on, so a patch to the copy in `deps/` would apply and never be
# compiled. This makes `node` use its own copy of each library that `patches` touch, as the security team's build does.
pkgs: patches: node:
let
  inherit (pkgs) lib;

  headers = lib.concatMap (
    patch:
    lib.filter (line: lib.isString line && (lib.hasPrefix "--- " line || lib.hasPrefix "+++ " line)) (
      builtins.split "\n" (builtins.readFile patch)
    )
  ) patches;
  touches = dir: lib.any (lib.hasInfix "/deps/${dir}/") headers;

  # For each `--shared-NAME`, the folders of `deps/` that call for Node's own copy, where that isn't just `deps/NAME`.
  # A library also lists those that it links, or its shared build would load their unpatched copies.
  simdutf = [
    "simdutf"
    "v8/third_party/simdutf"
  ];
  folders = {
    inherit simdutf;
    ffi = [ "libffi" ];
    gtest = [ "googletest" ];
    hdr-histogram = [ "histogram" ];
    http-parser = [ "llhttp" ];
    libuv = [ "uv" ];
    lief = [ "LIEF" ];
    merve = simdutf;
    nghttp3 = [ "ngtcp2" ];
    ngtcp2 = [ "openssl" ];
    temporal_capi = [ "crates" ];
    uvwasi = [ "uv" ];
  };
in
node.overrideAttrs (
  old:
  let
    shared = lib.concatMap (
      flag: lib.optionals (lib.hasInfix "-libpath=" flag) (builtins.match "--shared-(.*)-libpath=.*" flag)
    ) old.configureFlags;
    bundled = lib.filter (name: lib.any touches ([ name ] ++ folders.${name} or [ ])) shared;
    bundleIcu = touches "icu-small";

    dropFlags = lib.filter (
      flag: lib.any (name: flag == "--shared-${name}" || lib.hasPrefix "--shared-${name}-libpath=" flag) bundled
    ) old.configureFlags;
    dropInputs = lib.filter (
      input:
      lib.any (lib.hasSuffix "=${lib.getLib input}/lib") dropFlags || (bundleIcu && lib.getName input == "icu4c")
    ) old.buildInputs;
  in
  {
    configureFlags = map (flag: if bundleIcu && flag == "--with-intl=system-icu" then "--with-intl=full-icu" else flag) (
      lib.subtractLists dropFlags old.configureFlags
    );
    buildInputs = lib.subtractLists dropInputs old.buildInputs;
    nativeBuildInputs =
      old.nativeBuildInputs
      ++ lib.optionals (lib.elem "temporal_capi" bundled) [
        pkgs.cargo
        pkgs.rustc
      ];
    # Don't install the shared libraries' headers over Node's own.
    postInstall = lib.foldl' (
      script: input: lib.replaceStrings [ "${lib.getDev input}/include/*" ] [ "" ] script
    ) old.postInstall dropInputs;
  }
)
