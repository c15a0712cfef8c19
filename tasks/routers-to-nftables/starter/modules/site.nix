{ lib, ... }:
let
  inherit (lib) types;
  required = type: lib.mkOption { inherit type; };
  optional = type: default: lib.mkOption { inherit type default; };
  list = type: optional (types.listOf type) [ ];
  maybe = type: optional (types.nullOr type) null;
  record = options: types.submodule { inherit options; };
  flag = optional types.bool false;
  strings = list types.str;
  port = types.either types.port (types.strMatching "[0-9]*:[0-9]*");
in
{
  options.site = {
    uplink = {
      interface = required types.str;
      addresses = strings;
      gateways = strings;
      natAddress = maybe types.str;
    };
    links = optional (types.attrsOf (types.listOf types.str)) { };
    tunnels = optional (types.attrsOf (record {
      addresses = strings;
      port = required types.port;
      peers = list (record {
        publicKey = required types.str;
        endpoint = maybe types.str;
        networks = strings;
      });
    })) { };
    refuse = flag;
    blocked = strings;
    zones = optional (types.attrsOf (record {
      interfaces = strings;
      trusted = flag;
      masquerade = flag;
      captureDns = flag;
      tcp = list types.port;
      udp = list types.port;
    })) { };
    rules = list (record {
      from = required types.str;
      to = required types.str;
      protocols = list (
        types.enum [
          "tcp"
          "udp"
          "icmp"
          "esp"
          "gre"
        ]
      );
      ports = list port;
      sources = strings;
      destinations = strings;
      except = strings;
      action = optional (types.enum [
        "accept"
        "drop"
        "reject"
      ]) "accept";
      comment = optional types.singleLineStr "";
    });
    forwards = list (record {
      address = required types.str;
      port = required port;
      protocols = optional (types.listOf (
        types.enum [
          "tcp"
          "udp"
        ]
      )) [ "tcp" ];
      to = required types.str;
      toPort = maybe types.port;
      sources = strings;
      hairpin = strings;
    });
    aliases = list (record {
      interface = required types.str;
      inside = required types.str;
      outside = required types.str;
    });
  };
}
