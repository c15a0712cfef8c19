# Accounts that other hosts log in to, to fetch files with rsync and do nothing else.
{
  config,
  lib,
  pkgs,
  ...
}:
with lib;
let
  # rsync's last argument is what is asked for. Only the folders that are offered can be named.
  gate =
    user: t:
    pkgs.writeShellScript "fetch-as-${user}" ''
      set -euf
      set -- ''${SSH_ORIGINAL_COMMAND:-}
      refuse() {
        echo "${user}@${config.networking.hostName}: $1" >&2
        exit 1
      }
      [ $# -ge 6 ] && [ "$1 $2 $3" = "rsync --server --sender" ] || refuse "this account only sends files"
      shift 3
      flags=()
      while [ $# -gt 2 ]; do
        case $1 in
          --numeric-ids | --timeout=* ${optionalString t.mayRemove "| --remove-source-files"}) ;;
          --* | [!-]*) refuse "$1 is not allowed" ;;
        esac
        flags+=("$1")
        shift
      done
      case $2 in
        ${concatStrings (
          mapAttrsToList (name: path: ''
            ${name}/) cd ${escapeShellArg path} ;;
          '') t.folders
        )}
        *) refuse "$2 is not on offer" ;;
      esac
      exec ${pkgs.rsync}/bin/rsync --server --sender "''${flags[@]}" . ./
    '';
in
{
  options.transfers = mkOption {
    default = { };
    description = "By the account that is logged in to, which must exist.";
    type = types.attrsOf (
      types.submodule {
        options = {
          key = mkOption {
            type = types.str;
            description = "The name of the public key, among those that the installer brings.";
          };
          folders = mkOption {
            type = types.attrsOf types.str;
            description = "What is on offer, by the name that the other side asks for.";
          };
          mayRemove = mkOption {
            type = types.bool;
            default = false;
            description = "Files may be deleted once they have been sent.";
          };
        };
      }
    );
  };

  config = {
    # sshd runs even a forced command with the account's shell.
    users.users = mapAttrs (_: _: { shell = pkgs.bashInteractive; }) config.transfers;

    services.openssh.extraConfig = mkAfter (
      concatStrings (
        mapAttrsToList (user: t: ''
          Match User ${user}
            AuthorizedKeysFile ${config.pki.directory}/ssh/${t.key}.pub
            ForceCommand ${gate user t}
            DisableForwarding yes
            PermitTTY no
        '') config.transfers
      )
    );
  };
}
