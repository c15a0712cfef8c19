# A small system with the shape of a NixOS one, and no nixpkgs.
rec {
  inherit (builtins) attrNames concatStringsSep;
  system = "x86_64-linux";

  download =
    name:
    derivation {
      inherit name system;
      builder = "builtin:fetchurl";
      url = "https://example.org/${name}";
      outputHashAlgo = "sha256";
      outputHash = builtins.hashString "sha256" name;
    };

  # Compiled from a download, so the rig grafts it.
  package =
    pname:
    derivation {
      inherit pname system;
      name = "${pname}-1.0";
      version = "1.0";
      src = download "${pname}.tar.gz";
      builder = "/no-compiler";
    };

  bash = package "bash";
  coreutils = package "coreutils";
  systemd = package "systemd";

  run =
    name: attrs: script:
    derivation (
      {
        inherit name system;
        builder = "${bash}/bin/bash";
        args = [ "-euc" script ];
        PATH = "${coreutils}/bin";
      }
      // attrs
    );

  file = name: text: run name { inherit text; } ''printf %s "$text" >$out'';

  # `units` are started at boot and `idle` only asked for. Both hold each unit's text by its path.
  host =
    {
      units ? { },
      idle ? { },
      activation ? "",
      fstab ? "",
    }:
    let
      all = units // idle;
    in
    run "host" {
      inherit bash systemd activation fstab;
      switch = package "switch-to-configuration";
      names = attrNames all;
      texts = builtins.toJSON all;
      wanted = attrNames units;
      jq = package "jq";
    } "source ${./build-host.sh}";
}
