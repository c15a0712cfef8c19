# Packages that really run: links to the host's programs.
lib: pkgs:
let
  host = import ../host.nix;
  facts = import ./facts.nix lib;
  tool = attr: folder: programs: more: pkgs.callPackage ({ stdenvNoCC, ... }: import ../lib/lacks.nix "pkgs.${attr}." [ ] // stdenvNoCC.mkDerivation ({
    inherit (facts.${attr}) pname version meta;
    inherit folder programs;
    phases = [ "installPhase" ];
    installPhase = builtins.readFile ./link-programs.sh;
  } // more)) { };
  fromStdenv = {
    findutils = [ "find" "xargs" ];
    diffutils = [ "diff" "cmp" ];
    gnused = [ "sed" ];
    gnugrep = [ "grep" ];
    gnutar = [ "tar" ];
    gzip = [ "gzip" ];
  };
  shell = attr: tool attr host.stdenv [ "bash" "sh" ] { passthru.shellPath = "/bin/bash"; };
in
builtins.mapAttrs (attr: programs: tool attr host.stdenv programs { }) fromStdenv // {
  gawk = tool "gawk" host.stdenv [ ] {
    script = "#!${host.stdenv}/bash\n" + builtins.replaceStrings [ "@folder@" ] [ host.stdenv ] (builtins.readFile ./awk.sh);
    postInstall = ''printf %s "$script" >$out/bin/gawk && chmod +x $out/bin/gawk && ln -s gawk $out/bin/awk'';
  };
  bash = shell "bash";
  bashInteractive = pkgs.bash;
  bashNonInteractive = shell "bashNonInteractive";
  runtimeShellPackage = pkgs.bashNonInteractive;
  runtimeShell = "${pkgs.runtimeShellPackage}/bin/bash";
  coreutils = tool "coreutils" host.stdenv [ ] { allBut = [ "bash" "sh" "awk" ] ++ lib.concatAttrValues fromStdenv; };
  git = tool "git" host.bin [ "git" ] { };
  gitMinimal = tool "gitMinimal" host.bin [ "git" ] { };

  hello = pkgs.callPackage ({ stdenv }: stdenv.mkDerivation {
    inherit (facts.hello) pname version meta;
    src = ./hello;
    installPhase = "runHook preInstall; install -Dm755 hello $out/bin/hello; runHook postInstall";
  }) { };
}
