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

  harden =
    major: node:
    node.overrideAttrs {
      patches = due major;
      postInstall = ''
        mkdir -p $out/share
        printf '%s\n' ${lib.escapeShellArgs (map baseNameOf (due major))} > $out/share/node-patches
      '';
    };
in
{
  nodejs_22 = harden 22 prev.nodejs_22;
  nodejs_24 = harden 24 prev.nodejs_24;
  nodejs_26 = harden 26 prev.nodejs_26;
}
