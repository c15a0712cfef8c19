# Sourced by dhcpcd-run-hooks. Keeps the table `cable`, and the rule for our own address, in step with the lease.

forget_address() {
  while ip rule del pref 995 2>/dev/null; do :; done
  rm -f /run/cable/address
}

case "$reason" in
  BOUND | RENEW | REBIND | REBOOT)
    ip route replace default via "${new_routers%% *}" dev "$interface" table cable \
      ${new_interface_mtu:+mtu "$new_interface_mtu"}
    if [ "$new_ip_address" != "$(cat /run/cable/address 2>/dev/null)" ]; then
      forget_address
      # The provider drops what doesn't come from its own address, and so does the research network.
      ip rule add pref 995 from "$new_ip_address" lookup cable
      echo "$new_ip_address" >/run/cable/address
      chmod 644 /run/cable/address
    fi
    ;;
  EXPIRE | NAK | NOCARRIER | STOP | DEPARTED)
    ip route flush table cable 2>/dev/null
    forget_address
    ;;
esac
