# The destinations, merged from all that adds to them, as blocks of programs.ssh.settings.
{ config, lib, ... }:
let
  inherit (lib) types;

  option = type: default: lib.mkOption { inherit type default; };
  maybe = type: option (types.nullOr type) null;
  list = type: option (types.listOf type) [ ];

  forwards = list types.raw;

  destination = types.submodule {
    options = {
      host = maybe types.str;
      match = maybe types.str;
      hostname = maybe types.str;
      user = maybe types.str;
      proxyJump = maybe types.str;
      proxyCommand = maybe types.str;
      port = maybe types.port;
      serverAliveInterval = maybe types.int;
      identitiesOnly = maybe types.bool;
      forwardAgent = maybe types.bool;
      forwardX11 = maybe types.bool;
      checkHostIP = maybe types.bool;
      identityFile = list types.str;
      sendEnv = list types.str;
      setEnv = option (types.attrsOf types.anything) { };
      localForwards = forwards;
      remoteForwards = forwards;
      extraOptions = option (types.attrsOf types.str) { };
    };
  };

  forward = it: it // { host = { address = null; } // it.host or { }; };

  fields =
    it:
    lib.filterAttrs (_: value: value != null && value != [ ] && value != { }) {
      header =
        if it.match != null then "Match ${it.match}" else lib.mapNullable (host: "Host ${host}") it.host;
      HostName = it.hostname;
      User = it.user;
      ProxyJump = it.proxyJump;
      ProxyCommand = it.proxyCommand;
      Port = it.port;
      ServerAliveInterval = it.serverAliveInterval;
      IdentitiesOnly = it.identitiesOnly;
      ForwardAgent = it.forwardAgent;
      # These two only ever speak in one direction, and otherwise leave the choice to later blocks.
      ForwardX11 = it.forwardX11;
      CheckHostIP = if it.checkHostIP == false then false else null;
      IdentityFile = it.identityFile;
      SendEnv = it.sendEnv;
      SetEnv = it.setEnv;
      LocalForward = it.localForwards;
      RemoteForward = map forward it.remoteForwards;
    };

  # Home Manager sorts a block by key, and `options` belong behind all else. So they, and the keys that an own module
  # has spelt in lower case, become one setting under a lower-case key.
  finish =
    block:
    let
      late = lib.filterAttrs (key: _: key >= "a" && key != "header") block;
      render = value: if lib.isBool value then lib.boolToYesNo value else toString value;
      directives = lib.concatMap (set: lib.attrsToList (lib.filterAttrs (_: value: value != null) set)) [
        (removeAttrs late [ "verbatim" ])
        block.verbatim or { }
      ];
      lines = lib.concatMap (it: map (value: "${it.name} ${render value}") (lib.toList it.value)) directives;
      words = lib.splitString " " (lib.concatStringsSep "\n  " lines);
    in
    removeAttrs block (lib.attrNames late)
    // lib.optionalAttrs (lines != [ ]) {
      ${builtins.unsafeDiscardStringContext (lib.toLower (lib.head words))} = toString (lib.tail words);
    };
in
{
  options = {
    workstation.destinations = lib.mkOption { type = lib.hm.types.dagOf destination; };
    programs.ssh.settings = lib.mkOption { apply = lib.hm.dag.map (_: finish); };
  };

  config.programs.ssh.settings = lib.hm.dag.map (
    _: it: fields it // { verbatim = it.extraOptions; }
  ) config.workstation.destinations;
}
