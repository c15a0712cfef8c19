# The `nodejs` and `nodejs-slim` of each major, with the patches that are due.
# Not an overlay: the tools and the rest of nixpkgs keep the Node that nixpkgs gives them.
pkgs:
let
  inherit (pkgs) lib;
  kernel = pkgs.stdenv.hostPlatform.parsed.kernel.name;

  due =
    major:
    lib.catAttrs "file" (
      lib.filter (patch: lib.elem major patch.majors && lib.elem kernel (patch.kernels or [ kernel ])) (
        import ../patches
      )
    );

  harden =
    patches: node:
    (import ./bundle-patched-deps.nix pkgs patches node).overrideAttrs (old: {
      patches = old.patches ++ patches;
      postInstall = old.postInstall + ''
        mkdir -p $out/share
        printf '%s\n' ${lib.escapeShellArgs (map baseNameOf patches)} > $out/share/node-patches
      '';
    });
in
lib.genAttrs [ "22" "24" "26" ] (
  major:
  let
    patches = due (lib.toInt major);
    stock = pkgs."nodejs-slim_${major}";
  in
  rec {
    # This is what compiles Node. `nodejs` is only symlinks to its outputs.
    nodejs-slim = if patches == [ ] then stock else harden patches stock;
    nodejs = pkgs."nodejs_${major}".override { inherit nodejs-slim; };
  }
)
