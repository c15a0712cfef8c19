# Placeholders. They evaluate like the real packages; their programs only say what they are.
lib: pkgs:
let
  facts = import ./facts.nix lib;
  uses = { curl = [ "openssl" "zlib" ]; nginx = [ "openssl" "zlib" ]; openssh = [ "openssl" "zlib" ]; postgresql = [ "openssl" "zlib" ]; };
  programs = {
    nodejs = [ "npm" "npx" ];
    openssh = [ "sshd" "scp" "ssh-keygen" ];
    postgresql = [ "postgres" "psql" "pg_dump" ];
    systemd = [ "systemctl" "journalctl" ];
    gcc = [ "cc" ];
  };
  extras = {
    gcc = { lib = pkgs.gcc; cc = pkgs.gcc; isGNU = true; isClang = false; targetPrefix = ""; };
    zsh.shellPath = "/bin/zsh";
    fish.shellPath = "/bin/fish";
    shadow.shellPath = "/bin/nologin";
  };

  placeholder = attr: fact:
    let needs = uses.${attr} or [ ]; in
    pkgs.callPackage (lib.setFunctionArgs (args: args.stdenv.mkDerivation {
      inherit (fact) pname version outputs meta;
      buildInputs = lib.attrVals needs args;
      # So that an `override` gives another derivation, as it would for the real package.
      overrides = builtins.toJSON (lib.filterAttrs (_: v: !lib.isFunction v) (removeAttrs args ([ "stdenv" ] ++ needs)));
      programs = lib.optional (fact.meta ? mainProgram) fact.meta.mainProgram ++ programs.${attr} or [ ];
      phases = [ "installPhase" "fixupPhase" ];
      installPhase = builtins.readFile ./placeholder.sh;
      passthru = import ../lib/lacks.nix "pkgs.${attr}." [ ] // extras.${attr} or { };
    }) (lib.genAttrs ([ "stdenv" ] ++ needs) (_: false))) { };
in
builtins.mapAttrs placeholder facts // {
  cudaPackages = lib.makeScope pkgs.newScope (self:
    import ../lib/lacks.nix "pkgs.cudaPackages." [ "cuda_cupti" "cuda_nvtx" "cuda_gdb" "libnpp" "tensorrt" "cutensor" "flags" ]
    // builtins.mapAttrs placeholder (import ./cuda-facts.nix lib) // {
      cudaPackages = self;
      cuda_cccl = lib.warn "cudaPackages.cuda_cccl is deprecated, use cccl instead" self.cccl;
      backendStdenv = pkgs.stdenv;
      cudaMajorMinorVersion = lib.versions.majorMinor self.cuda_cudart.version;
      cudaMajorVersion = lib.versions.major self.cuda_cudart.version;
      cudaAtLeast = lib.versionAtLeast self.cudaMajorMinorVersion;
      cudaOlder = lib.versionOlder self.cudaMajorMinorVersion;
    });
  cudaPackages_12 = pkgs.cudaPackages;
  inherit (pkgs.cudaPackages) cudatoolkit;
}
