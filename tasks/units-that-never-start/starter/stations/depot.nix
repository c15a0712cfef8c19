{ pkgs, ... }:
{
  # The switch locks a port that it has once seen with another address.
  survey.hooks.registered-mac = {
    on = "pre-network";
    path = [ pkgs.iproute2 ];
    script = ''
      udevadm wait --timeout=30 /sys/class/net/enp1s0
      ip link set dev enp1s0 address 02:00:00:00:03:02
    '';
  };
}
