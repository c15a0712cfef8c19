# By parent, the real options that the stand-in does not implement. `*` leads into an option's submodule.
{
  "" = [
    "accounts" "dbus" "dconf" "editorconfig" "fonts" "gtk" "i18n" "manual" "mozilla" "news" "nix" "nixGL"
    "pam" "qt" "services" "specialisation" "specialization" "sshAuthSock" "targets" "uninstall" "vdirsyncer"
    "wayland" "xfconf" "xresources" "xsession"
  ];
  "home" = [
    "activationGenerateGcRoot" "checks" "emptyActivationPath" "enableDebugInfo" "extraActivationPath"
    "extraBuilderCommands" "extraDependencies" "extraOutputsToInstall" "extraProfileCommands"
    "fileOverlapResolution" "keyboard" "language" "pointerCursor" "preferXdgDirectories" "services"
    "sessionSearchVariables" "sessionVariablesExtra" "sessionVariablesPackage" "shell" "uid" "version"
  ];
  "home.file.*" = [ "ignorelinks" ];
  "launchd" = [ ];
  "launchd.agents.*" = [ "domain" ];
  "meta" = [ "buildDocsInSandbox" "doc" "teams" ];
  "nixpkgs" = [ "system" ];
  "programs" = [
    "abaddon" "abook" "acd-cli" "aerc" "aerospace" "afew" "ahoviewer" "aiac" "aichat" "aider-chat" "airlift"
    "alacritty" "algia" "aliae" "alistral" "alot" "am2rlauncher" "amber" "amfora" "amoco" "amp" "andcli"
    "animdl" "anime-downloader" "anki" "antigravity" "antigravity-cli" "anup" "anvil-editor" "anyrun"
    "aperture" "aphorme" "aria2" "aria2p" "asciinema" "ashell" "astroid" "atool" "atuin" "autojump"
    "autorandr" "awscli" "bacon" "bash" "bashmount" "bat" "beets" "bemenu" "bluetuith" "borgmatic" "bottom"
    "boxxy" "brave" "broot" "browserpass" "btop" "bun" "calibre" "carapace" "cargo" "cava" "cavalier" "chawan"
    "chromium" "claude-code" "clock-rs" "cmus" "codex" "command-not-found" "comodoro" "cudatext" "cursor"
    "darcs" "dbeaver" "delta" "desktoppr" "devenv" "diff-highlight" "diff-so-fancy" "difftastic" "dircolors"
    "direnv" "discocss" "discord" "distrobox" "docker-cli" "earthly" "ec" "eclipse" "element-desktop" "emacs"
    "equibop" "eww" "exa" "eza" "fabric-ai" "fastfetch" "fd" "feedr" "feh" "firefox" "firefoxpwa" "fish"
    "flashspace" "floorp" "foliate" "foot" "formiko" "freetube" "fresh-editor" "fuzzel" "fzf" "gallery-dl"
    "gcc" "gemini-cli" "gh" "gh-dash" "ghostty" "git-cliff" "git-credential-keepassxc" "git-credential-oauth"
    "git-worktree-switcher" "github-copilot-cli" "gitui" "gnome-shell" "gnome-terminal" "go" "google-chrome"
    "google-chrome-beta" "google-chrome-dev" "goto" "gpg" "gradle" "granted" "grep" "grype" "gurk-rs" "halloy"
    "havoc" "helix" "herdr" "hexchat" "himalaya" "hstr" "htop" "hwatch" "hyfetch" "hyprland-qt-support"
    "hyprlock" "hyprpanel" "hyprshot" "i3bar-river" "i3blocks" "i3status" "i3status-rust" "iamb" "imv" "infat"
    "info" "inori" "intelli-shell" "ion" "irssi" "java" "jetbrains-remote" "jjui" "joplin-desktop" "joshuto"
    "jq" "jqp" "jrnl" "jujutsu" "k9s" "kakoune" "keepassxc" "keychain" "khal" "khard" "kickoff" "kiro"
    "kiro-cli" "kitty" "kodi" "kraftkit" "kubecolor" "kubeswitch" "lapce" "lazydocker" "lazygit" "lazysql"
    "lazyworktree" "ledger" "less" "lesspipe" "lf" "librewolf" "lieer" "looking-glass-client" "lsd" "lutris"
    "macchina" "macos-terminal" "man" "mangohud" "matplotlib" "mbsync" "mc" "mcfly" "mcp" "meli" "mercurial"
    "mergiraf" "micro" "microsoft-edge" "mise" "mistral-vibe" "mods" "mpv" "mpvpaper" "mr" "msmtp" "mu"
    "mujmap" "mullvad-vpn" "mypy" "navi" "ncmpcpp" "ncspot" "ne" "neomutt" "neovide" "neovim" "newsboat" "nh"
    "nheko" "nix-index" "nix-init" "nix-search-tv" "nix-your-shell" "nnn" "nom" "noti" "notmuch" "npm"
    "numbat" "nushell" "nvchecker" "nyxt" "obs-studio" "obsidian" "offlineimap" "oh-my-posh" "onagre"
    "onedrive" "onlyoffice" "opam" "opencode" "openstackclient" "opkssh" "pandoc" "papis" "parallel"
    "password-store" "patdiff" "pay-respects" "pazi" "pet" "pgcli" "pi-coding-agent" "pianobar" "pidgin"
    "pimsync" "pistol" "piston-cli" "pls" "poetry" "powerline-go" "pqiv" "prismlauncher" "ptyxis" "pubs"
    "pyenv" "pylint" "pyradio" "pywal" "qalculate" "qcal" "quickshell" "qutebrowser" "radicle" "radio-active"
    "radio-cli" "ranger" "rbenv" "rbw" "rclone" "readline" "rectangle" "retext" "retroarch" "riff" "rio"
    "ripgrep" "ripgrep-all" "rizin" "rmpc" "rofi" "rtorrent" "ruff" "sagemath" "sapling" "satty" "sbt"
    "scmpuff" "screen" "script-directory" "senpai" "sesh" "sftpman" "sheldon" "sherlock" "sioyek" "sketchybar"
    "skim" "sm64ex" "smug" "spotify-player" "sqls" "ssh" "starship" "streamlink" "superfile" "swappy"
    "sway-easyfocus" "swayimg" "swaylock" "swayr" "t3code" "taskwarrior" "tealdeer" "television" "terminator"
    "termite" "tex-fmt" "texlive" "thunderbird" "timidity" "tint2" "tiny" "tirith" "tmate" "tmux" "todoman"
    "tofi" "topgrade" "translate-shell" "tray-tui" "trippy" "ttyper" "twitch-tui" "ty" "urxvt" "uv"
    "vdirsyncer" "vesktop" "vicinae" "vifm" "vim" "vim-vint" "vinegar" "visidata" "vivaldi" "vivid" "vscode"
    "vscodium" "w3m" "wallust" "watson" "waveterm" "waybar" "waylogout" "wayprompt" "wezterm" "windsurf"
    "wleave" "wlogout" "wofi" "workstyle" "wpaperd" "xmobar" "xplr" "yambar" "yarn" "yazi" "yofi" "yt-dlp"
    "z-lua" "zapzap" "zathura" "zed-editor" "zellij" "zk" "zoxide" "zsh"
  ];
  "programs.git" = [
    "delta" "diff-highlight" "diff-so-fancy" "difftastic" "hooks" "lfs" "maintenance" "patdiff" "riff"
    "signing"
  ];
  "programs.git.includes.*" = [ "contentSuffix" ];
  "programs.home-manager" = [ "package" "path" ];
  "systemd" = [ ];
  "systemd.user" = [
    "automounts" "mounts" "packages" "servicesStartTimeoutMs" "sessionVariables" "settings" "slices"
    "startServices" "systemctlPath" "tmpfiles"
  ];
  "xdg" = [
    "autostart" "binHome" "desktopEntries" "localBinInPath" "mime" "mimeApps" "portal" "systemDirs"
    "terminal-exec" "userDirs"
  ];
  "xdg.cacheFile.*" = [ "ignorelinks" ];
  "xdg.configFile.*" = [ "ignorelinks" ];
  "xdg.dataFile.*" = [ "ignorelinks" ];
  "xdg.stateFile.*" = [ "ignorelinks" ];
}
