# nixpkgs links Node to its own libuv, OpenSSL and so on, so a patch to the copy in deps/ would apply but never be compiled.
# This argument for overrideAttrs goes back to Node's copy, which the security team tests, of each library that is patched.
lib: patches: old:
let
  # The files that the patches change, as `patch -p1` reads them.
  files = lib.concatMap (
    patch:
    lib.concatMap (
      line:
      let
        match = builtins.match ''(---|\+\+\+) [^/[:space:]]+/([^[:space:]]+).*'' line;
      in
      lib.optional (match != null) (lib.toLower (lib.last match))
    ) (lib.splitString "\n" (builtins.readFile patch))
  ) patches;

  # The folders in deps/ that `--shared-NAME` takes out of the build, where that isn't just deps/NAME.
  folders = {
    ffi = [ "libffi" ];
    gtest = [ "googletest" ];
    hdr-histogram = [ "histogram" ];
    http-parser = [ "llhttp" ];
    libuv = [ "uv" ];
    nghttp3 = [ "ngtcp2" ];
    simdutf = [
      "simdutf"
      "v8/third_party/simdutf"
    ];
    temporal_capi = [ "crates" ];
  };

  # Shared libraries that would load an unpatched copy of another one, or are built together with it.
  follows = {
    hdr-histogram = [ "zlib" ];
    merve = [ "simdutf" ];
    nghttp3 = [ "openssl" ];
    ngtcp2 = [ "openssl" ];
    uvwasi = [ "libuv" ];
  };

  isPatched = name: lib.any (folder: lib.any (lib.hasPrefix "deps/${folder}/") files) (folders.${name} or [ name ]);

  shared = lib.concatMap (flag: lib.defaultTo [ ] (builtins.match "--shared-([^=]+)-libpath=.*" flag)) old.configureFlags;
  bundled = lib.filter (name: lib.any isPatched ([ name ] ++ follows.${name} or [ ])) shared;
  bundleIcu = isPatched "icu-small";

  droppedFlags = lib.filter (
    flag: lib.any (name: flag == "--shared-${name}" || lib.hasPrefix "--shared-${name}-" flag) bundled
  ) old.configureFlags;

  isDropped =
    input:
    lib.any (name: lib.elem "--shared-${name}-libpath=${lib.getLib input}/lib" droppedFlags) bundled
    || (bundleIcu && lib.getName input == "icu4c");
  inputs = lib.partition isDropped old.buildInputs;
in
{
  # In a release tarball, deps/icu-small has the full data.
  configureFlags = map (flag: if bundleIcu && flag == "--with-intl=system-icu" then "--with-intl=full-icu" else flag) (
    lib.subtractLists droppedFlags old.configureFlags
  );
  buildInputs = inputs.wrong;
  # Node installs the headers of its own copies, which nixpkgs' must not overwrite.
  postInstall = lib.foldl' (
    script: input: lib.replaceStrings [ " ${lib.getDev input}/include/*" ] [ "" ] script
  ) old.postInstall inputs.right;
}
