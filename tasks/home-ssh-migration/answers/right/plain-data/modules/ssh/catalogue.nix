# The teams' destinations and the profile's additions, merged as plain data.
{ lib, pkgs, profile, teams, ... }:
let
  join =
    values:
    let
      first = lib.head values;
    in
    if lib.isList first then
      lib.concatLists values
    else if lib.isAttrs first then
      lib.zipAttrsWith (_: join) values
    else
      assert lib.all (value: value == first) values;
      first;

  tunnels = map (it: {
    ${it.via}.localForwards = [ { bind.port = it.port; host = { address = it.to; port = it.toPort; }; } ];
  }) profile.tunnels;

  keychain = lib.optional pkgs.stdenv.hostPlatform.isDarwin {
    "*".options = { IgnoreUnknown = "UseKeychain"; UseKeychain = "yes"; };
  };

  merged = join ([ { } ] ++ (map (team: team.destinations or { }) teams) ++ tunnels ++ keychain);

  directives = {
    hostname = "HostName";
    user = "User";
    proxyJump = "ProxyJump";
    proxyCommand = "ProxyCommand";
    port = "Port";
    serverAliveInterval = "ServerAliveInterval";
    identitiesOnly = "IdentitiesOnly";
    forwardAgent = "ForwardAgent";
    sendEnv = "SendEnv";
    setEnv = "SetEnv";
    localForwards = "LocalForward";
  };

  remote = it: if it ? host then it else "${it.bind.address or "localhost"}:${toString it.bind.port}";

  block =
    it:
    let
      keys =
        lib.optional (profile.hardwareKey != null && it.identitiesOnly or false) profile.hardwareKey
        ++ it.identityFile or [ ];
    in
    lib.hm.dag.entryBetween (it.before or [ ]) (it.after or [ ]) (
      lib.concatMapAttrs (name: value: { ${directives.${name} or null} = value; }) it
      // lib.optionalAttrs (it ? host) { header = "Host ${it.host}"; }
      // lib.optionalAttrs (it ? match) { header = "Match ${it.match}"; }
      // lib.optionalAttrs (it.forwardX11 or false) { ForwardX11 = "yes"; }
      // lib.optionalAttrs (!it.checkHostIP or true) { CheckHostIP = "no"; }
      // lib.optionalAttrs (keys != [ ]) { IdentityFile = keys; }
      // lib.optionalAttrs (it ? remoteForwards) { RemoteForward = map remote it.remoteForwards; }
      // lib.mapAttrs (_: map (option: option.value)) (
        lib.groupBy (option: lib.toLower option.name) (lib.attrsToList (it.options or { }))
      )
    );
in
{
  programs.ssh = {
    enable = true;
    includes = [ "config.local" ];
    settings = lib.mkMerge [
      (lib.mapAttrs (_: block) merged)
      {
        "*" = {
          ServerAliveCountMax = 6;
          AddKeysToAgent = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin "yes";
        };
      }
    ];
    extraConfig = ''
      UpdateHostKeys yes
      ConnectTimeout 20
    '';
  };
}
