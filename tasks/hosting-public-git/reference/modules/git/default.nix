# All repositories belong to the account `git`. Members reach them through git-gate, which knows who may do what.
{
  lib,
  pkgs,
  fleet,
  files,
  scripts,
  ...
}:
let
  folder = "/srv/git";

  public = import ../public-git.nix { inherit fleet; };

  export = scripts.shell "git-export" ./export.sh {
    path = [
      pkgs.gitMinimal
      pkgs.util-linux
      pkgs.socat
    ];
    settings = {
      FOLDER = folder;
      COPIES = public.folder;
      # Not the store path, since a push that began before a deploy must go by the new list.
      PUBLIC = "/etc/hedgerow/git-public";
      WEB_HOSTS = toString (map (host: host.back) (fleet.withRole "web"));
      NUDGE_PORT = toString public.nudgePort;
    };
  };

  hooks = pkgs.linkFarm "git-hooks" {
    post-receive = lib.getExe (
      scripts.shell "post-receive" ./post-receive.sh {
        path = [
          pkgs.gitMinimal
          pkgs.gnutar
          export
          "/run/current-system/sw"
        ];
        settings.DEPLOYS = files."git-deploys";
      }
    );
  };

  gate = scripts.shell "git-gate" ./git-gate.sh {
    path = [
      pkgs.gitMinimal
      pkgs.gawk
    ];
    settings = {
      FOLDER = folder;
      ACCESS = files."git-access";
      HOOKS = hooks;
    };
  };

  # With this, `git clone coop::OWNER/NAME` works on the shell host itself.
  remoteHelper = pkgs.writeShellScriptBin "git-remote-coop" ''
    exec ${pkgs.gitMinimal}/bin/git remote-ext "$1" "/run/wrappers/bin/sudo -u git /run/current-system/sw/bin/git-gate %S $2"
  '';

  create = scripts.shell "git-repositories" ./create.sh {
    path = [ pkgs.gitMinimal ];
    settings = {
      FOLDER = folder;
      REPOSITORIES = files."git-repositories";
    };
  };
in
{
  users.users.git = {
    isSystemUser = true;
    uid = 391;
    group = "git";
    home = folder;
    createHome = true;
  };
  users.groups.git.gid = 391;

  environment.systemPackages = [
    pkgs.gitMinimal
    gate
    remoteHelper
  ];

  security.sudo.extraRules = [
    {
      groups = [ "members" ];
      runAs = "git";
      commands = [
        {
          command = "/run/current-system/sw/bin/git-gate";
          options = [ "NOPASSWD" ];
        }
      ];
    }
  ];

  systemd.services.git-repositories = {
    description = "Create the members' repositories";
    wantedBy = [ "multi-user.target" ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      User = "git";
      ExecStart = lib.getExe create;
    };
  };

  environment.etc."hedgerow/git-public".source = files."git-public";

  systemd.tmpfiles.rules = [ "d ${public.folder} 0700 git git" ];

  systemd.services.git-export = {
    description = "Copy the public part of the members' repositories";
    wantedBy = [ "multi-user.target" ];
    after = [ "git-repositories.service" ];
    restartTriggers = [ files."git-public" ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      User = "git";
      ExecStart = lib.getExe export;
    };
  };

  hedgerow.exports.git = {
    path = public.folder;
    user = "git";
    to = [ "web" ];
    secret = "releases";
  };

  hedgerow.backedUp = [ folder ];
}
