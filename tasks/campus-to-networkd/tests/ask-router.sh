# ask a router what an operator would
set +e
echo "the system is $(systemctl is-system-running)" $(systemctl --failed --no-legend --plain | cut -d' ' -f1)
for link in $MTUS; do echo "$link has MTU $(<"/sys/class/net/$link/mtu")"; done
for name in $NAMES; do
  timeout 5 getent ahostsv4 "${name/N/$RANDOM$RANDOM}" | sed -En "1s/([^ ]*) *STREAM *[^.]*(.*)/$name is found in \2 by \1/p"
done
PATH=/run/wrappers/bin:/run/current-system/sw/bin
case $HOSTNAME in
  border*) uplink status; nullroute list | cut -d' ' -f1,3- ;;
  labgw*) labnet list ;;
esac
true
