# Plain data: no `lib`, no `pkgs`. modules/schema says what each field means.
{
  domain = "limno.example.org";

  # Everything that is ours, as the research network has it on file, and the private ranges.
  prefixes = [
    "10.20.0.0/16"
    "192.0.2.0/24"
    "192.168.0.0/22"
    "2001:db8:20::/48"
  ];

  networks = import ./networks.nix;
  machines = import ./machines.nix;
  devices = import ./devices.nix;
  policy = import ./policy.nix;
  names = import ./names.nix;
  teams = import ./teams.nix;
  shares = import ./shares.nix;
  sites = import ./sites.nix;

  inherit (import ./routing.nix) routes stretches;
  inherit (import ./uplinks.nix) uplinks steering forwards;
}
