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
      // lib.optionalAttrs (it ? options) {
        lastLines = lib.concatLines (lib.mapAttrsToList (name: value: "  ${name} ${value}") it.options);
      }
    );

  # A block's options follow it as the header of a block of their own. Those of `*` open extraConfig instead.
  split =
    settings:
    let
      bare = data: removeAttrs data [ "lastLines" ];
      sorted = (lib.hm.dag.topoSort (removeAttrs settings [ "*" ])).result;
      parts = lib.concatMap (
        { data, ... }: [ (bare data) ] ++ lib.optional (data ? lastLines) { header = data.lastLines; }
      ) sorted;
    in
    lib.hm.dag.entriesAnywhere "block" parts // { "*" = lib.hm.dag.entryAnywhere (bare settings."*".data); };
in
{
  options.programs.ssh.settings = lib.mkOption { apply = split; };

  config.programs.ssh = {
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
    extraConfig = lib.mkMerge [
      (lib.mkOrder 0 (block merged."*" or { }).data.lastLines or "")
      ''
        UpdateHostKeys yes
        ConnectTimeout 20
      ''
    ];
  };
}
