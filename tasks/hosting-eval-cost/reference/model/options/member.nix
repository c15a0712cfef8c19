# What a member's file can say.
{ lib, ... }:
let
  inherit (lib) mkOption types;

  limit =
    what:
    mkOption {
      type = types.ints.unsigned;
      default = 0;
      description = "How many ${what} the member may have.";
    };

  each =
    module: description:
    mkOption {
      type = types.attrsOf (types.submodule module);
      default = { };
      inherit description;
    };
in
{
  options = {
    number = mkOption {
      type = types.ints.between 1 9999;
      description = "The number in the register of members. It is never given out again.";
    };

    title = mkOption {
      type = types.strMatching "[^:\n]+";
      description = "What the member calls itself; by default its name.";
    };

    status = mkOption {
      type = types.enum [
        "active"
        "suspended"
        "left"
      ];
      default = "active";
      description = "A suspended member keeps its data and its names, but nothing of it is served or run.";
    };

    plan = mkOption {
      type = types.str;
      default = "basic";
      description = "One of plans.nix.";
    };

    extras = mkOption {
      type = types.listOf types.str;
      default = [ ];
      description = "Further plans, which the member pays for on top.";
    };

    contacts = mkOption {
      type = types.listOf (types.strMatching "[^@ ]+@[^@ ]+");
      default = [ ];
      description = "Who hears of it when a site is down.";
    };

    shell = mkOption {
      type = types.bool;
      default = false;
      description = "Whether its keys open a shell, and not only git and uploads.";
    };

    limits = {
      sites = limit "sites";
      databases = limit "databases";
      jobs = limit "jobs";
      diskMiB = limit "MiB in its home";
    };

    backup = {
      days = mkOption {
        type = types.ints.unsigned;
        default = 7;
        description = "For how long its nightly backups are kept. With 0 there are none.";
      };
      keep = mkOption {
        type = types.attrsOf types.ints.positive;
        default = { };
        example."accounts/2025" = 2200;
        description = "Folders of its home that are kept for some other number of days.";
      };
      exclude = mkOption {
        type = types.listOf types.str;
        default = [ ];
        description = "Patterns for restic. Their order counts, since one can start with `!`.";
      };
    };

    environment = mkOption {
      type = import ./environment.nix lib;
      default = { };
      description = "Variables for all its jobs.";
    };

    keys = mkOption {
      type = types.listOf (types.coercedTo types.str (key: { inherit key; }) (types.submodule ./key.nix));
      default = [ ];
      description = "Public SSH keys.";
    };

    domains = each ./domain.nix "The domains that it has registered, or been given by another member.";
    sites = each ./site.nix "Its sites. The one called `main` has the member's name as its id.";
    repositories = each ./repository.nix "Its git repositories.";
    databases = each ./database.nix "Its PostgreSQL databases.";
    jobs = each ./job.nix "What cron runs for it on the shell host.";
  };
}
