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
  flags = {
    llhttp = "--shared-http-parser.*";
    icu-small = "--with-intl=system-icu";
  };
  replaces = flag: folder: builtins.match (flags.${folder} or "--shared-[^=]*${folder}.*") flag != null;

  harden =
    major: node:
    node.overrideAttrs (old: {
      patches = old.patches ++ due major;
      configureFlags = lib.filter (flag: !lib.any (replaces flag) (lib.concatMap folders (due major))) old.configureFlags;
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
