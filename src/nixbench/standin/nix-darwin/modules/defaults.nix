{ config, lib, ... }:
with import ./declare.nix lib;
let
  inherit (lib) types;
  switches = names: each names (maybe types.bool);
  perUser = {
    dock = switches [ "autohide" "mru-spaces" "show-recents" "launchanim" ] // {
      orientation = maybe (types.enum [ "bottom" "left" "right" ]);
      tilesize = maybe types.int;
    };
    finder = switches [ "AppleShowAllExtensions" "AppleShowAllFiles" "ShowPathbar" "ShowStatusBar" ] // { FXPreferredViewStyle = maybe types.str; };
    NSGlobalDomain = switches [ "AppleShowAllExtensions" "ApplePressAndHoldEnabled" ] // each [ "KeyRepeat" "InitialKeyRepeat" ] (maybe types.int) // {
      AppleInterfaceStyle = maybe (types.enum [ "Dark" ]);
    };
    trackpad = switches [ "Clicking" "TrackpadRightClick" ];
  };
in
{
  options.system.defaults = perUser // { CustomUserPreferences = set types.json; loginwindow = switches [ "GuestEnabled" ]; };
  config.system.requiresPrimaryUser = builtins.concatLists (lib.mapAttrsToList (domain: keys:
    map (key: "system.defaults.${domain}.${key}") (builtins.filter (key: config.system.defaults.${domain}.${key} != null) (builtins.attrNames keys))) perUser);
}
