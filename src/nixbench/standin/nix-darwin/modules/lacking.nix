# By parent, the real options that the stand-in does not implement. `*` leads into an option's submodule.
{
  "" = [ "documentation" "fonts" "homebrew" "ids" "power" "security" ];
  "environment" = [
    "darwinConfig" "defaultPackages" "enableAllTerminfo" "extraOutputsToInstall" "extraSetup" "postBuild"
    "profiles" "shells" "systemPath"
  ];
  "environment.etc.*" = [ "knownSha256Hashes" ];
  "environment.launchAgents.*" = [ "knownSha256Hashes" ];
  "environment.launchDaemons.*" = [ "knownSha256Hashes" ];
  "environment.userLaunchAgents.*" = [ "knownSha256Hashes" ];
  "launchd" = [ "envVariables" ];
  "launchd.agents.*" = [ ];
  "launchd.agents.*.serviceConfig.*" = [
    "Debug" "EnableGlobbing" "EnableTransactions" "InitGroups" "LaunchEvents" "LimitLoadFromHosts"
    "LimitLoadToHosts" "LimitLoadToSessionType" "LowPriorityBackgroundIO" "OnDemand" "RootDirectory"
    "ServiceIPC" "StartOnMount" "TimeOut" "WaitForDebugger" "inetdCompatibility"
  ];
  "launchd.daemons.*" = [ ];
  "launchd.daemons.*.serviceConfig.*" = [
    "Debug" "EnableGlobbing" "EnableTransactions" "InitGroups" "LaunchEvents" "LimitLoadFromHosts"
    "LimitLoadToHosts" "LimitLoadToSessionType" "LowPriorityBackgroundIO" "OnDemand" "RootDirectory"
    "ServiceIPC" "StartOnMount" "TimeOut" "WaitForDebugger" "inetdCompatibility"
  ];
  "launchd.user" = [ "envVariables" ];
  "launchd.user.agents.*" = [ "managedBy" ];
  "launchd.user.agents.*.serviceConfig.*" = [
    "Debug" "EnableGlobbing" "EnableTransactions" "InitGroups" "LaunchEvents" "LimitLoadFromHosts"
    "LimitLoadToHosts" "LimitLoadToSessionType" "LowPriorityBackgroundIO" "OnDemand" "RootDirectory"
    "ServiceIPC" "StartOnMount" "TimeOut" "WaitForDebugger" "inetdCompatibility"
  ];
  "networking" = [
    "applicationFirewall" "dhcpClientId" "dns" "domain" "fqdn" "fqdnOrHostName" "knownNetworkServices"
    "networkservices" "search" "wakeOnLan" "wg-quick"
  ];
  "nix" = [
    "allowedUsers" "autoOptimiseStore" "binaryCachePublicKeys" "binaryCaches" "buildCores" "buildMachines"
    "channel" "checkConfig" "daemonIOLowPriority" "daemonIONice" "daemonProcessType" "distributedBuilds"
    "envVars" "extraOptions" "gc" "linux-builder" "maxJobs" "nixPath" "nrBuildUsers" "optimise" "package"
    "registry" "requireSignedBinaryCaches" "sandboxPaths" "trustedBinaryCaches" "trustedUsers" "useSandbox"
  ];
  "nixpkgs" = [ "buildPlatform" "constructedByUs" "flake" ];
  "programs" = [
    "_1password" "_1password-gui" "arqbackup" "bash" "direnv" "fish" "gnupg" "info" "man" "nix-index" "ssh"
    "tmux" "vim"
  ];
  "programs.zsh" = [
    "enableAutosuggestions" "enableBashCompletion" "enableCompletion" "enableFastSyntaxHighlighting"
    "enableFzfCompletion" "enableFzfGit" "enableFzfHistory" "enableGlobalCompInit" "enableSyntaxHighlighting"
    "histFile" "histSize" "interactiveShellInit" "loginShellInit" "promptInit" "shellInit" "variables"
  ];
  "services" = [
    "aerospace" "autossh" "buildkite-agents" "cachix-agent" "chunkwm" "dnscrypt-proxy" "dnsmasq" "emacs"
    "eternal-terminal" "github-runners" "gitlab-runner" "hercules-ci-agent" "ipfs" "jankyborders"
    "karabiner-elements" "khd" "kwm" "lorri" "mopidy" "netbird" "netdata" "nextdns" "nix-daemon" "ofborg"
    "offlineimap" "postgresql" "privoxy" "prometheus" "redis" "sketchybar" "skhd" "spacebar" "spotifyd"
    "synapse-bt" "synergy" "tailscale" "telegraf" "trezord" "yabai"
  ];
  "services.openssh" = [ "extraConfig" "hostKeys" ];
  "system" = [
    "checks" "darwinLabel" "darwinRelease" "darwinRevision" "darwinVersion" "darwinVersionSuffix"
    "includeUninstaller" "keyboard" "maxStateVersion" "nixpkgsRelease" "nixpkgsRevision" "nixpkgsVersion"
    "nixpkgsVersionSuffix" "nvram" "patches" "primaryUserHome" "profile" "startup" "systemBuilderArgs"
    "systemBuilderCommands" "tools"
  ];
  "system.activationScripts.*" = [ "knownSha256Hashes" "source" "target" ];
  "system.defaults" = [
    ".GlobalPreferences" "ActivityMonitor" "CustomSystemPreferences" "LaunchServices" "SoftwareUpdate"
    "WindowManager" "controlcenter" "hitoolbox" "iCal" "magicmouse" "menuExtraClock" "screencapture"
    "screensaver" "smb" "spaces" "universalaccess"
  ];
  "system.defaults.NSGlobalDomain" = [
    "AppleEnableMouseSwipeNavigateWithScrolls" "AppleEnableSwipeNavigateWithScrolls" "AppleFontSmoothing"
    "AppleICUForce24HourTime" "AppleIconAppearanceTheme" "AppleInterfaceStyleSwitchesAutomatically"
    "AppleKeyboardUIMode" "AppleMeasurementUnits" "AppleMetricUnits" "AppleScrollerPagingBehavior"
    "AppleShowAllFiles" "AppleShowScrollBars" "AppleSpacesSwitchOnActivate" "AppleTemperatureUnit"
    "AppleWindowTabbingMode" "NSAutomaticCapitalizationEnabled" "NSAutomaticDashSubstitutionEnabled"
    "NSAutomaticInlinePredictionEnabled" "NSAutomaticPeriodSubstitutionEnabled"
    "NSAutomaticQuoteSubstitutionEnabled" "NSAutomaticSpellingCorrectionEnabled"
    "NSAutomaticWindowAnimationsEnabled" "NSDisableAutomaticTermination" "NSDocumentSaveNewDocumentsToCloud"
    "NSNavPanelExpandedStateForSaveMode" "NSNavPanelExpandedStateForSaveMode2" "NSScrollAnimationEnabled"
    "NSStatusItemSelectionPadding" "NSStatusItemSpacing" "NSTableViewDefaultSizeMode"
    "NSTextShowsControlCharacters" "NSUseAnimatedFocusRing" "NSWindowResizeTime" "NSWindowShouldDragOnGesture"
    "PMPrintingExpandedStateForPrint" "PMPrintingExpandedStateForPrint2" "_HIHideMenuBar"
    "com.apple.keyboard.fnState" "com.apple.mouse.tapBehavior" "com.apple.sound.beep.feedback"
    "com.apple.sound.beep.volume" "com.apple.springing.delay" "com.apple.springing.enabled"
    "com.apple.swipescrolldirection" "com.apple.trackpad.enableSecondaryClick" "com.apple.trackpad.forceClick"
    "com.apple.trackpad.scaling" "com.apple.trackpad.trackpadCornerClickBehavior"
  ];
  "system.defaults.dock" = [
    "appswitcher-all-displays" "autohide-delay" "autohide-time-modifier" "dashboard-in-overlay"
    "enable-spring-load-actions-on-all-items" "expose-animation-duration" "expose-group-apps"
    "expose-group-by-app" "largesize" "magnification" "mineffect" "minimize-to-application"
    "mouse-over-hilite-stack" "persistent-apps" "persistent-others" "scroll-to-open" "show-process-indicators"
    "showAppExposeGestureEnabled" "showDesktopGestureEnabled" "showLaunchpadGestureEnabled"
    "showMissionControlGestureEnabled" "showhidden" "slow-motion-allowed" "static-only" "wvous-bl-corner"
    "wvous-br-corner" "wvous-tl-corner" "wvous-tr-corner"
  ];
  "system.defaults.finder" = [
    "CreateDesktop" "FXDefaultSearchScope" "FXEnableExtensionChangeWarning" "FXRemoveOldTrashItems"
    "NewWindowTarget" "NewWindowTargetPath" "QuitMenuItem" "ShowExternalHardDrivesOnDesktop"
    "ShowHardDrivesOnDesktop" "ShowMountedServersOnDesktop" "ShowRemovableMediaOnDesktop"
    "_FXEnableColumnAutoSizing" "_FXShowPosixPathInTitle" "_FXSortFoldersFirst" "_FXSortFoldersFirstOnDesktop"
  ];
  "system.defaults.loginwindow" = [
    "DisableConsoleAccess" "LoginwindowText" "PowerOffDisabledWhileLoggedIn" "RestartDisabled"
    "RestartDisabledWhileLoggedIn" "SHOWFULLNAME" "ShutDownDisabled" "ShutDownDisabledWhileLoggedIn"
    "SleepDisabled" "autoLoginUser"
  ];
  "system.defaults.trackpad" = [
    "ActuateDetents" "ActuationStrength" "DragLock" "Dragging" "FirstClickThreshold" "ForceSuppressed"
    "SecondClickThreshold" "TrackpadCornerSecondaryClick" "TrackpadFourFingerHorizSwipeGesture"
    "TrackpadFourFingerPinchGesture" "TrackpadFourFingerVertSwipeGesture" "TrackpadMomentumScroll"
    "TrackpadPinch" "TrackpadRotate" "TrackpadThreeFingerDrag" "TrackpadThreeFingerHorizSwipeGesture"
    "TrackpadThreeFingerTapGesture" "TrackpadThreeFingerVertSwipeGesture" "TrackpadTwoFingerDoubleTapGesture"
    "TrackpadTwoFingerFromRightEdgeSwipeGesture"
  ];
  "users" = [ "gids" "nix" "uids" ];
  "users.groups.*" = [ "description" ];
  "users.users.*" = [ "ignoreShellProgramCheck" "openssh" ];
}
