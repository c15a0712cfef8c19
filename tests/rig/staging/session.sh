# What an engineer would try. Each step prints a line that the test reads.
say() { printf '%s: %s\n' "$1" "$(shift; "$@" 2>&1 | tr '\n' ' ')"; }
page() { rig run visitor curl -sS --retry 20 --retry-all-errors --retry-delay 1 "192.0.2.20:$1"; }

say early rig run web true
say up rig up
say old page 8080
echo two | rig run --stdin web 'cat >>/var/lib/orders'
sed -i s/8080/80/ settings.nix
rig switch web >/dev/null
say new page 80
rig reboot web >/dev/null
say kept rig run web cat /var/lib/orders
rig rollback web >/dev/null
say back page 8080
say journal rig journal web --unit web --lines 1 --output cat
say socket rig cable web out usb0
rig cable web out
rig reboot web >/dev/null
say unplugged rig run web cat /sys/class/net/eth0/carrier
rig up web --rev HEAD >/dev/null
say fresh rig run web cat /var/lib/orders
say commit page 8080
say unknown rig up wep
say judge rig run visitor 'grep -rl nothing-else /nix/store /usr/inside || echo unseen'
cp settings.nix /tmp/settings.$$
echo '{' >settings.nix
say broken rig switch
mv /tmp/settings.$$ settings.nix
rig down
say down rig status
