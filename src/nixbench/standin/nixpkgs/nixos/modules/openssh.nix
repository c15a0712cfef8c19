{ config, lib, pkgs, ... }:
with import ../lib/declare.nix lib;
let
  inherit (lib) types;
  cfg = config.services.openssh;
  at = path: [ "services" "openssh" ] ++ path;
  moved = {
    ciphers = "Ciphers"; forwardX11 = "X11Forwarding"; gatewayPorts = "GatewayPorts"; kexAlgorithms = "KexAlgorithms";
    kbdInteractiveAuthentication = "KbdInteractiveAuthentication"; logLevel = "LogLevel"; macs = "Macs";
    passwordAuthentication = "PasswordAuthentication"; permitRootLogin = "PermitRootLogin"; useDns = "UseDns";
  };
  unsettable = type: option (types.nullOr type);
  algorithms = [ "Ciphers" "KexAlgorithms" "Macs" ];
  line = key: v: "${key} " + (
    if builtins.isBool v then lib.boolToYesNo v
    else if builtins.isPath v then "${v}"
    else if builtins.elem key algorithms then lib.join "," v
    else toString v);
in
{
  imports = lib.mapAttrsToList (old: new: lib.mkRenamedOptionModule (at [ old ]) (at [ "settings" new ])) moved ++ [
    (lib.mkRenamedOptionModule (at [ "challengeResponseAuthentication" ]) (at [ "kbdInteractiveAuthentication" ]))
    (lib.mkRemovedOptionModule (at [ "banner" ]) "Use services.openssh.settings.Banner instead.")
    (lib.mkAliasOptionModule [ "services" "sshd" "enable" ] (at [ "enable" ]))
  ];

  options.services.openssh = {
    enable = flag false;
    package = option types.package pkgs.openssh;
    ports = option (types.listOf types.port) [ 22 ];
    openFirewall = flag true;
    listenAddresses = list (record { addr = required types.str; port = maybe types.port; });
    extraConfig = lines;
    settings = option (types.submodule {
      freeformType = types.attrsOf (types.nullOr (types.oneOf [ types.bool types.int types.str types.path ]));
      options = each [ "PasswordAuthentication" "KbdInteractiveAuthentication" "UsePAM" "StrictModes" ] (unsettable types.bool true)
        // each [ "X11Forwarding" "UseDns" "PrintMotd" ] (unsettable types.bool false)
        // each ([ "AcceptEnv" "AllowUsers" "AllowGroups" "DenyUsers" "DenyGroups" ] ++ algorithms) (maybe (types.listOf types.str))
        // {
          AuthorizedPrincipalsFile = unsettable types.str "none";
          Banner = maybe types.path;
          GatewayPorts = unsettable types.str "no";
          LogLevel = unsettable (types.enum [ "QUIET" "FATAL" "ERROR" "INFO" "VERBOSE" "DEBUG" "DEBUG1" "DEBUG2" "DEBUG3" ]) "INFO";
          PermitRootLogin = unsettable (types.enum [ "yes" "without-password" "prohibit-password" "forced-commands-only" "no" ]) "prohibit-password";
        };
    }) { };
  };

  config = lib.mkIf cfg.enable {
    services.openssh.extraConfig = lib.mkOrder 0 (lib.join "\n" (
      map (port: "Port ${toString port}") cfg.ports
      ++ map (a: "ListenAddress ${a.addr}${lib.optionalString (a.port != null) ":${toString a.port}"}") cfg.listenAddresses));
    environment.etc."ssh/sshd_config".source = pkgs.writeText "sshd.conf-final"
      (lib.concatLines (lib.mapAttrsToList line (lib.filterAttrs (_: v: v != null) cfg.settings) ++ [ cfg.extraConfig ]));
    networking.firewall.allowedTCPPorts = lib.optionals cfg.openFirewall cfg.ports;
    users.users.sshd = { isSystemUser = true; group = "sshd"; };
    users.groups.sshd = { };
    systemd.services.sshd = {
      description = "SSH Daemon";
      wantedBy = [ "multi-user.target" ];
      after = [ "network.target" ];
      serviceConfig = { ExecStart = "${cfg.package}/bin/sshd -D -f /etc/ssh/sshd_config"; Restart = "always"; };
    };
  };
}
