# Merges what the teams and our modules say about each destination, and hands the result to Home Manager.
# The merging has to happen here: `programs.ssh.settings` neither concatenates lists nor checks fields.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;

  optional =
    type:
    mkOption {
      type = types.nullOr type;
      default = null;
    };
  list =
    type:
    mkOption {
      type = types.listOf type;
      default = [ ];
    };
  attrs =
    type:
    mkOption {
      type = types.attrsOf type;
      default = { };
    };
  files = mkOption {
    type = with types; either (listOf str) (nullOr str);
    default = [ ];
    apply = value: if value == null then [ ] else lib.toList value;
  };
  # Written only when it differs from `default`, so that restating the default doesn't mask a later block.
  flag =
    default:
    mkOption {
      type = types.bool;
      inherit default;
      apply = value: if value == default then null else value;
    };

  end =
    address:
    types.submodule {
      options = {
        address = optional types.str // {
          default = address;
        };
        port = optional types.port;
      };
    };
  forward = types.submodule {
    options = {
      bind = mkOption {
        type = end "localhost";
        default = { };
      };
      host = mkOption {
        type = end null;
        default = { };
      };
    };
  };

  field = directive: option: { inherit directive option; };
  fields = with types; {
    addKeysToAgent = field "AddKeysToAgent" (optional str);
    addressFamily = field "AddressFamily" (optional str);
    certificateFile = field "CertificateFile" files;
    checkHostIP = field "CheckHostIP" (flag true);
    compression = field "Compression" (optional bool);
    controlMaster = field "ControlMaster" (optional str);
    controlPath = field "ControlPath" (optional str);
    controlPersist = field "ControlPersist" (optional str);
    dynamicForwards = field "DynamicForward" (list (end "localhost"));
    forwardAgent = field "ForwardAgent" (optional bool);
    forwardX11 = field "ForwardX11" (flag false);
    forwardX11Trusted = field "ForwardX11Trusted" (flag false);
    hashKnownHosts = field "HashKnownHosts" (optional bool);
    hostname = field "HostName" (optional str);
    identitiesOnly = field "IdentitiesOnly" (optional bool);
    identityAgent = field "IdentityAgent" files;
    identityFile = field "IdentityFile" files;
    kexAlgorithms = field "KexAlgorithms" (optional (listOf str));
    localForwards = field "LocalForward" (list forward);
    port = field "Port" (optional port);
    proxyCommand = field "ProxyCommand" (optional str);
    proxyJump = field "ProxyJump" (optional str);
    remoteForwards = field "RemoteForward" (list forward);
    sendEnv = field "SendEnv" (list str);
    serverAliveCountMax = field "ServerAliveCountMax" (optional ints.positive);
    serverAliveInterval = field "ServerAliveInterval" (optional int);
    setEnv = field "SetEnv" (attrs (oneOf [ str path number ]));
    user = field "User" (optional str);
    userKnownHostsFile = field "UserKnownHostsFile" (optional str);
  };

  destination = types.submodule {
    options = lib.mapAttrs (_: it: it.option) fields // {
      host = optional types.str;
      match = optional types.str;
      verbatim = attrs types.str;
    };
  };

  # A destination's `options` are written as they are, at the end of its block. There ssh lets a field, a default of
  # `*` or an own module's setting win over them, or adds them up (IdentityFile, SendEnv, forwards).
  #
  # Home Manager sorts a block by key, and ssh ignores case and extra blanks. So `User` gets the key "user ", which
  # sorts after every other spelling, collides with none, and has no special renderer (as `SetEnv` has).
  # An option that this would move ahead of its predecessor is appended to that one instead, because their order can
  # matter too (IgnoreUnknown, ProxyCommand and ProxyJump).
  verbatimSettings = lib.foldlAttrs (
    settings: name: value:
    let
      key = "${lib.toLower name} ";
      previous = lib.last (lib.attrNames settings);
    in
    if settings == { } || key > previous then
      settings // { ${key} = value; }
    else
      settings // { ${previous} = "${settings.${previous}}\n  ${name} ${value}"; }
  ) { };

  header =
    it:
    if it.match != null then
      "Match ${it.match}"
    else if it.host != null then
      "Host ${it.host}"
    else
      null;

  # Unset fields are left out, so that own modules can set them without mkForce.
  toSettings =
    it:
    lib.filterAttrs (_: value: value != null && value != [ ] && value != { }) (
      lib.mapAttrs' (name: { directive, ... }: lib.nameValuePair directive it.${name}) fields
      // {
        header = header it;
      }
    )
    // verbatimSettings it.verbatim;
in
{
  options.workstation.ssh.destinations = mkOption {
    type = lib.hm.types.dagOf destination;
    default = { };
    internal = true;
    description = "Destinations as in docs/catalogue.md, with `options` under the name `verbatim`.";
  };

  config.programs.ssh.settings = lib.mapAttrs (
    _: entry: entry // { data = toSettings entry.data; }
  ) config.workstation.ssh.destinations;
}
