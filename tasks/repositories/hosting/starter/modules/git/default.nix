# All repositories belong to the account `git`. Members reach them through git-gate, which knows who may do what.
{
  lib,
  pkgs,
  files,
  scripts,
  ...
}:
let
  folder = "/srv/git";

  hooks = pkgs.linkFarm "git-hooks" {
    post-receive = lib.getExe (
      scripts.shell "post-receive" ./post-receive.sh {
        path = [
          pkgs.gitMinimal
          pkgs.gnutar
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

  hedgerow.backedUp = [ folder ];
}
