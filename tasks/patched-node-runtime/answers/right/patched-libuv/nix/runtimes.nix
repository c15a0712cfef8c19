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

  # nixpkgs links Node to its own libraries, and never compiles the copies in deps/.
  folders = { libuv = "uv"; llhttp = "llhttp"; c-ares = "cares"; brotli = "brotli"; nghttp2 = "nghttp2"; uvwasi = "uvwasi"; };
  touches = folder: file: lib.hasInfix "+++ b/deps/${folder}/" (builtins.readFile file);

  harden =
    major: node:
    let
      libraries = lib.mapAttrs (
        name: folder:
        let
          patches = lib.filter (touches folder) (due major);
        in
        if patches == [ ] then final.${name} else final.${name}.overrideAttrs { inherit patches; patchFlags = [ "-p3" ]; }
      ) folders;
    in
    (node.override { callPackage = final.newScope libraries; }).overrideAttrs (old: {
      patches = old.patches ++ lib.filter (file: !lib.any (folder: touches folder file) (lib.attrValues folders)) (due major);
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
