{ lib, ... }:
with import ./fields.nix lib;
let
  inherit (lib) types;

  team = record {
    description = required types.str "Its name in the directory.";
    id = required (types.ints.between 2000 2999) "Of its user and its group, on every host.";
    keys = many types.str "SSH public keys.";
    administers = many types.str "Machines on which it has a shell and sudo.";
    reaches = many (types.strMatching "[a-z0-9-]+:[0-9]+") "Where else the bastion forwards it to.";
    from = many prefix "If given, the bastion takes its keys from there only.";
    until = maybe (types.strMatching "[0-9]{8}") "The day on which its keys stop working.";
  };

  share = record {
    description = required types.str "Shown in rsync's list.";
    team = required types.str "Who owns it.";
    readers = many types.str "Other teams that may read it.";
    backup = withDefault types.bool true "Whether it is in the nightly copy.";
    expireAfter = maybe types.ints.positive "Days after which an untouched file is deleted.";
    rsync.read = many types.str "Who may fetch without a key, in the policy's words.";
    rsync.write = many types.str "Who may hand in, as the module NAME-in.";
  };

  webSite = record {
    team = maybe types.str "Who uploads it.";
    mirrors = maybe types.str "Or the share that it is a copy of.";
    listing = flag "Folders show their files.";
    only = many types.str "If given, the networks that may see it.";
    redirects = named types.str "By path.";
  };

  service = record {
    target = required types.str "A machine or a device.";
    port = required types.port "Its port.";
  };
in
{
  options.campus = {
    teams = named team "Accounts.";
    shares = named share "Folders on the file server.";
    sites = named webSite "Web sites, by their name in our domain.";

    names = {
      forwarders = many address4 "Who resolves the rest of the world for us.";
      delegations = named address4 "Domains that have a server of their own.";
      aliases = named types.str "More names for machines.";
      services = named service "SRV records.";
      captured = named types.str "Foreign domains that lead to one of ours, on the instrument networks.";
      blocked = many types.str "Domains that don't exist on the instrument networks.";
      timeSources = many address4 "Where ns1 gets the time.";
    };
  };
}
