# From the inventory to what the co-op serves. Each part can read the others through `model`.
{ lib, plans, ... }@given:
lib.fix (
  model:
  let
    part = file: import file (given // { inherit model; });
  in
  {
    inherit plans;
    members = part ./members.nix;
    grants = part ./grants.nix;
    keys = part ./keys.nix;
    domains = part ./domains.nix;
    sites = part ./sites.nix;
    redirects = part ./redirects.nix;
    policies = part ./policies.nix;
    certificates = part ./certificates.nix;
    zones = part ./zones.nix;
    repositories = part ./repositories.nix;
    databases = part ./databases.nix;
    jobs = part ./jobs.nix;
    backups = part ./backups.nix;
    monitoring = part ./monitoring.nix;

    # What the shell host needs to make the members' accounts.
    accounts = map (member: {
      inherit (member)
        name
        uid
        title
        status
        ;
      inherit (member.limits) diskMiB;
    }) model.members.current;

    # Messages. While there are any, no file is generated.
    problems = lib.concatMap (name: model.${name}.problems) [
      "members"
      "keys"
      "domains"
      "sites"
      "zones"
      "repositories"
      "databases"
      "jobs"
    ];
  }
)
