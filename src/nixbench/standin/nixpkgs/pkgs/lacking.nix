# Well-known names in the real package set that this one does not implement.
[
  "age" "nixfmt" "pandoc" "shellcheck" "alacritty" "alejandra" "appimageTools" "autoreconfHook" "awscli2" "bc"
  "binutils" "btop" "buildFHSEnv" "buildGoModule" "buildNpmPackage" "bun" "busybox" "chromium"
  "clangStdenv" "closureInfo" "copyDesktopItems" "dash" "deadnix" "delta" "deno" "discord" "dockerTools"
  "emacs" "eza" "fetchCrate" "fetchFromSourcehut" "fetchNpmDeps" "firefox" "gccStdenv"
  "gdb" "ghc" "gnupatch" "google-chrome" "grafana" "graphviz" "haskellPackages" "helix"
  "home-manager" "hostname" "inetutils" "jdk" "kitty" "kubectl" "lib3mf" "libiconv"
  "linuxPackages" "llvmPackages" "lua" "makeDesktopItem" "mariadb" "nano" "nftables" "nil" "nixd" "nixosTests"
  "nixpkgs-fmt" "nmap" "nodejs-slim" "nodejs_22" "nodejs_24" "opentofu" "patch" "patchelf" "pcre2"
  "perlPackages" "php" "pkgsCross" "pkgsMusl" "pkgsStatic" "pkgsi686Linux" "pnpm" "poetry" "postgresql_16"
  "postgresql_17" "prometheus" "protobuf" "python311" "python311Packages" "python312" "python312Packages"
  "python314" "python314Packages" "python3Minimal" "qt6" "requireFile" "rocmPackages" "ruby" "rustPlatform"
  "shfmt" "slack" "sops" "spotify" "starship" "statix" "steam" "strace" "sudo"
  "texlive" "uv" "vimPlugins" "wrapGAppsHook3" "writeCBin" "writeClosure" "xorg" "yarn" "yq"
  "gitUpdater" "unstableGitUpdater"
]
