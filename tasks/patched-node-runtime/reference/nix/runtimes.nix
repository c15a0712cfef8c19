final: prev:
let
  inherit (prev) lib;
  kernel = prev.stdenv.hostPlatform.parsed.kernel.name;

  due =
    major:
    lib.catAttrs "file" (
      lib.filter (patch: lib.elem major patch.majors && lib.elem kernel (patch.kernels or [ kernel ])) (
        import ../patches
      )
    );

  # nixpkgs links Node to its own libuv, llhttp and so on, and never compiles the copies in deps/.
  folders =
    file:
    lib.concatLists (lib.filter lib.isList (builtins.split "[+]{3} b/deps/([^/]+)/" (builtins.readFile file)));
  # The flags that don't have their folder's name in them. ngtcp2 also holds nghttp3, and V8 holds simdutf.
  flags = {
    llhttp = "--shared-http-parser.*";
    icu-small = "--with-intl=system-icu";
    ngtcp2 = "--shared-(ngtcp2|nghttp3).*";
    LIEF = "--shared-lief.*";
    libffi = "--shared-ffi.*";
    crates = "--shared-temporal_capi.*";
    v8 = "--shared-simdutf.*";
  };
  replaces = flag: folder: builtins.match (flags.${folder} or "--shared-[^=]*${folder}.*") flag != null;

  harden =
    major: node:
    node.overrideAttrs (old: {
      patches = old.patches ++ due major;
      configureFlags = lib.filter (flag: !lib.any (replaces flag) (lib.concatMap folders (due major))) old.configureFlags;
      # Temporal is written in Rust.
      nativeBuildInputs =
        old.nativeBuildInputs
        ++ lib.optionals (lib.elem "crates" (lib.concatMap folders (due major))) [
          final.cargo
          final.rustc
        ];
      postInstall = old.postInstall + ''
        mkdir -p $out/share
        printf '%s\n' ${lib.escapeShellArgs (map baseNameOf (due major))} > $out/share/node-patches
      '';
    });
in
{
  # Under a name of its own, so that nothing in nixpkgs is rebuilt.
  runtimeFor =
    major:
    let
      stock = final."nodejs-slim_${toString major}";
    in
    rec {
      nodejs-slim = if due major == [ ] then stock else harden major stock;
      nodejs = final."nodejs_${toString major}".override { inherit nodejs-slim; };
    };
}
