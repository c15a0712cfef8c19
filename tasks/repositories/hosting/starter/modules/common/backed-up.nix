{ config, lib, ... }:
let
  inherit (config.hedgerow) backedUp;

  # Without these a restored host has other ids than its files, and another host key than members know.
  identity = [
    "/etc/ssh/ssh_host_ed25519_key"
    "/var/lib/nixos"
  ];
in
{
  options.hedgerow.backedUp = lib.mkOption {
    type = lib.types.listOf (lib.types.strMatching "/.+");
    default = [ ];
    description = "What the vault fetches from this host every night. It looks for the list on the host itself.";
  };

  config = lib.mkIf (backedUp != [ ]) {
    environment.etc."hedgerow/backup.list".text = lib.concatLines (identity ++ backedUp);

    hedgerow.exports.backup = {
      path = "/";
      user = "root";
      to = [ "vault" ];
    };
  };
}
