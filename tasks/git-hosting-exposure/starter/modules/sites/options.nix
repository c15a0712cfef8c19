{ lib, ... }:
let
  inherit (lib) mkOption types;

  repository = {
    options = {
      description = mkOption {
        type = types.str;
        default = "";
        description = "Shown next to the name.";
      };
      visibility = mkOption {
        type = types.enum [
          "listed"
          "unlisted"
          "embargoed"
        ];
        default = "listed";
        description = "See docs/visibility.md.";
      };
    };
  };

  site = {
    options = {
      enable = mkOption {
        type = types.bool;
        default = true;
        description = "Whether the site is served.";
      };
      domain = mkOption {
        type = types.str;
        description = "The virtual host. Any number of sites can share one.";
      };
      path = mkOption {
        type = types.strMatching "/([a-z0-9-]+/)*";
        default = "/";
        example = "/partners/archive/";
        description = "Where the site is on its domain. A URL belongs to the site with the longest path that it starts with.";
      };
      title = mkOption {
        type = types.str;
        default = "Repositories";
        description = "The heading of the index.";
      };
      repositories = mkOption {
        type = types.attrsOf (types.submodule repository);
        default = { };
        description = ''
          The repositories of a catalogued site. NAME is /srv/git/projects/NAME.git, and is served as NAME.git. A name
          is any string of letters, digits, dots and hyphens.
        '';
      };
      scan.directory = mkOption {
        type = types.nullOr types.str;
        default = null;
        description = "The directory of a scanned site. A site has either this or `repositories`.";
      };
      scan.markedOnly = mkOption {
        type = types.bool;
        default = false;
        description = "Whether to serve only the repositories that have a git-daemon-export-ok file.";
      };
      networks = mkOption {
        type = types.nullOr (types.listOf types.str);
        default = null;
        description = "The only networks from which the site can be used, or null for anywhere.";
      };
      passwordFile = mkOption {
        type = types.nullOr types.str;
        default = null;
        description = "An htpasswd file on the host. If set, the site asks for a password, from allowed networks too.";
      };
    };
  };
in
{
  options.gitHosting.sites = mkOption {
    type = types.attrsOf (types.submodule site);
    default = { };
    description = "The sites of this host.";
  };
}
