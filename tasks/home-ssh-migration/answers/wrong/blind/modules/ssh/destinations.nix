# Gathers what the teams and our modules say about each destination, and makes one block of
# programs.ssh.settings from it. That option can't do the gathering: it doesn't join lists.
{ config, lib, ... }:
let
  inherit (lib) types;

  field = type: default: lib.mkOption { inherit type default; };
  optional = type: field (types.nullOr type) null;
  list = type: field (types.listOf type) [ ];
  files = field (types.either (types.listOf types.str) (types.nullOr types.str)) [ ];

  end =
    address:
    types.submodule {
      options = {
        inherit address;
        port = optional types.port;
      };
    };
  bind = end (field types.str "localhost");
  forward = types.submodule {
    options = {
      bind = field bind { };
      host = field (end (optional types.str)) { };
    };
  };

  # Each field of a destination, under the directive that it sets.
  directives = {
    AddKeysToAgent.addKeysToAgent = optional types.str;
    AddressFamily.addressFamily = optional types.str;
    CertificateFile.certificateFile = files;
    CheckHostIP.checkHostIP = field types.bool true;
    Compression.compression = optional types.bool;
    ControlMaster.controlMaster = optional types.str;
    ControlPath.controlPath = optional types.str;
    ControlPersist.controlPersist = optional types.str;
    DynamicForward.dynamicForwards = list bind;
    ForwardAgent.forwardAgent = optional types.bool;
    ForwardX11.forwardX11 = field types.bool false;
    ForwardX11Trusted.forwardX11Trusted = field types.bool false;
    HashKnownHosts.hashKnownHosts = optional types.bool;
    HostName.hostname = optional types.str;
    IdentitiesOnly.identitiesOnly = optional types.bool;
    IdentityAgent.identityAgent = files;
    IdentityFile.identityFile = files;
    KexAlgorithms.kexAlgorithms = optional (types.listOf types.str);
    LocalForward.localForwards = list forward;
    Port.port = optional types.port;
    ProxyCommand.proxyCommand = optional types.str;
    ProxyJump.proxyJump = optional types.str;
    RemoteForward.remoteForwards = list forward;
    SendEnv.sendEnv = list types.str;
    ServerAliveCountMax.serverAliveCountMax = optional types.ints.positive;
    ServerAliveInterval.serverAliveInterval = optional types.int;
    SetEnv.setEnv = field (with types; attrsOf (oneOf [ str path int float ])) { };
    User.user = optional types.str;
    UserKnownHostsFile.userKnownHostsFile = optional types.str;
  };

  destination = types.submodule {
    options = lib.mergeAttrsList (lib.attrValues directives) // {
      host = optional types.str;
      match = optional types.str;
      options = field (types.attrsOf types.str) { };
    };
  };

  header =
    it:
    if it.match != null then
      { header = "Match ${it.match}"; }
    else
      lib.optionalAttrs (it.host != null) { header = "Host ${it.host}"; };

  # A field at its default writes nothing, even `forwardX11 = false` and `checkHostIP = true`.
  fields =
    it:
    lib.concatMapAttrs (
      directive:
      lib.concatMapAttrs (
        name: option:
        lib.optionalAttrs (!lib.elem it.${name} [ option.default null [ ] ]) { ${directive} = it.${name}; }
      )
    ) directives;

  # `options` are extra lines, which follow the fields, the defaults and own modules' settings:
  # they lose where ssh takes the first value, and add where it takes all. Home Manager writes a
  # block sorted by name and ssh ignores case, so lower case puts them last. The trailing space
  # keeps them from merging with any other setting. IgnoreUnknown has to precede what it names.
  lineName =
    name: if lib.toLower name == "ignoreunknown" then "IgnoreUnknown " else "${lib.toLower name} ";
  lines =
    it: lib.zipAttrs (lib.mapAttrsToList (name: value: { ${lineName name} = value; }) it.options);
in
{
  options.workstation.ssh.destinations = lib.mkOption {
    type = lib.hm.types.dagOf destination;
    default = { };
    internal = true;
    description = "Destinations, with the fields of docs/catalogue.md.";
  };

  config.programs.ssh.settings = lib.hm.dag.map (
    _: it: header it // fields it // lines it
  ) config.workstation.ssh.destinations;
}
