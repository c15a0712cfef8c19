# Secrets never pass through Nix. The security team's vault logs in and calls `secret-put` or `secret-drop`; this
# module only says which ones a host takes, and whose they are. See docs/secrets.md.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (lib) mkOption types;
  cfg = config.secrets;

  directory = "/var/lib/secrets";

  secret =
    { name, ... }:
    {
      options = {
        owner = mkOption {
          type = types.str;
          default = "root";
          description = "The file's owner.";
        };
        group = mkOption {
          type = types.str;
          default = "root";
          description = "The file's group.";
        };
        mode = mkOption {
          type = types.strMatching "0[0-7]{3}";
          default = "0400";
          description = "The file's mode.";
        };
        many = mkOption {
          type = types.bool;
          default = false;
          description = "It is a folder, and the vault decides which files there are in it.";
        };
        optional = mkOption {
          type = types.bool;
          default = false;
          description = "Nothing is wrong if it isn't there.";
        };
        onChange = mkOption {
          type = types.lines;
          default = "";
          description = "Shell commands to run after it has been delivered or dropped.";
        };
        path = mkOption {
          type = types.str;
          readOnly = true;
          default = "${directory}/${name}";
          description = "Where it is.";
        };
      };
    };

  # Sets the variables that the scripts beside this file use, or gives up.
  lookUp = ''
    directory=${directory}
    look_up() {
      case $1 in
        .* | */.* | */*/* | */)
          echo "$1 is not a secret's name" >&2
          exit 2
          ;;
        ${lib.concatStrings (
          lib.mapAttrsToList (name: each: ''
            ${lib.escapeShellArg name}${lib.optionalString each.many "/*"})
              owner=${each.owner}:${each.group} mode=${each.mode}
              on_change=${lib.escapeShellArg each.onChange}
              ;;
          '') cfg
        )}
        *)
          echo "this host takes no secret called $1" >&2
          exit 2
          ;;
      esac
    }
  '';

  command =
    name: file:
    pkgs.writeShellScriptBin name ''
      set -euo pipefail
      export PATH=${
        lib.makeBinPath [
          pkgs.coreutils
          pkgs.util-linux
          config.systemd.package
        ]
      }
      ${lookUp}
      ${builtins.readFile file}
    '';

  handOver = each: ''
    ${lib.optionalString each.many "install -d -m 0750 -o ${each.owner} -g ${each.group} ${each.path}"}
    for file in ${each.path}${lib.optionalString each.many "/*"}; do
      if [ -f "$file" ]; then
        chown ${each.owner}:${each.group} "$file"
        chmod ${each.mode} "$file"
      fi
    done
  '';

  needed = lib.filter (each: !each.optional) (lib.attrValues cfg);
in
{
  options.secrets = mkOption {
    type = types.attrsOf (types.submodule secret);
    default = { };
    description = "The secrets that this host takes.";
  };

  config = {
    environment.systemPackages = [
      (command "secret-put" ./put.sh)
      (command "secret-drop" ./drop.sh)
    ];

    # The installer brings the first secrets before there are any accounts to own them.
    system.activationScripts.secrets = {
      deps = [
        "users"
        "groups"
      ];
      text = ''
        install -d -m 0751 ${directory}
        ${lib.concatMapStrings handOver (lib.attrValues cfg)}
      '';
    };

    checks.secrets = lib.mkIf (needed != [ ]) {
      description = "The vault has delivered every secret";
      script = ''
        for file in ${toString (map (each: each.path) needed)}; do
          [ -e "$file" ] || fail "$file is missing"
        done
      '';
    };
  };
}
