# Starts the site's name servers and devices, and head office's name server.
# Its arguments are lists: the two sets of servers, the domains and the families. An address tells who gave it:
# 10.250.1.N and fd00:250:1::N are from /etc/hosts, those with 2 from DNS, and those with 3 from mDNS.
site=$1 office=$2 domains=$3 families=$4
mkdir -p /etc/avahi/services /var/run
echo 0 >/proc/sys/net/ipv4/icmp_ratemask
ip link set hq up
for address in $site; do ip address add "$address/32" dev eth0; done
for address in $office; do ip address add "$address/16" dev hq; done

number=0
announce() {
  number=$((number + 1))
  printf '%s\n' "10.250.3.$number $1" "fd00:250:3::$number $1" >>/etc/avahi/hosts
}
list() {
  printf '%s\n' "10.250.2.1 $2" "fd00:250:2::1 $2" >>"/$1.hosts"
}
for domain in $domains example.org; do
  for name in pinned listed device spare; do announce "$name.$domain"; done
  for name in pinned listed; do list site "$name.$domain"; done
done
announce printer.local
list site printer.local
list site till.dairy.example.org
list office listed.example.org
list office pinned.example.org

# Addresses that have a name in all three places, in DNS and mDNS, and in mDNS alone.
for address in 10.250.1.1 fd00:250:1::1 10.2.40.77 fd00:4::77 10.2.40.78 192.168.77.78 fd00:4::78; do
  echo "$address mdns-$((++number)).local" >>/etc/avahi/hosts
  [[ $address == *78 ]] || echo "$address dns-$number.example.org" >>/site.hosts
done

for server in site office; do
  dnsmasq --conf-file=/dev/null --no-resolv --no-hosts --local=/#/ --user=root --bind-interfaces \
    --listen-address="${!server// /,}" --addn-hosts=/$server.hosts --pid-file=/$server.pid --log-queries --log-facility=/$server.log
done

speaks() { [[ $families == *$1* ]] && echo yes || echo no; }
cat >/etc/avahi/avahi-daemon.conf <<CONF
[server]
enable-dbus=no
allow-interfaces=eth0
use-ipv4=$(speaks ipv4)
use-ipv6=$(speaks ipv6)
[wide-area]
enable-wide-area=no
[publish]
publish-a-on-ipv6=yes
CONF
echo avahi:x:70:70::/:/ >>/etc/passwd
echo avahi:x:70: >>/etc/group
setsid --fork avahi-daemon --no-drop-root --no-chroot --no-rlimits </dev/null &>/avahi.log
