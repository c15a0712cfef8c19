units=$out/etc/systemd/system
mkdir -p "$units"/{multi-user,sysinit}.target.wants "$out/bin"
cd "$systemd/example/systemd/system"
ln -s -t "$units" "$PWD"/{basic,sysinit,multi-user,sockets,timers,paths,slices,local-fs,local-fs-pre}.target \
  "$PWD"/{shutdown,umount,final,poweroff,exit}.target "$PWD"/systemd-{poweroff,exit,journald}.service \
  "$PWD"/systemd-journald{,-dev-log}.socket
ln -s multi-user.target "$units/default.target"
ln -s ../systemd-journald.service "$units/sysinit.target.wants/"
printf '[Unit]\nDescription=Reactivation\n' >"$units/sysinit-reactivation.target"
for name in $names; do
  mkdir -p "$(dirname "$units/$name")"
  "$jq/bin/jq" --join-output --arg name "$name" '.[$name]' <<<"$texts" >"$units/$name"
done
for name in $wanted; do
  name=${name%%.d/*}
  ln -sf "../$name" "$units/multi-user.target.wants/"
done
printf %s "$fstab" >"$out/etc/fstab"

script() { printf '#!%s\nexport PATH=%s\n%s\n' "$bash/bin/bash" "$PATH" "$2" >"$out/$1" && chmod +x "$out/$1"; }
script activate "
ln -sfn $out /run/current-system
ln -sfn $out/etc/systemd /etc/systemd
ln -sfn $out/etc/fstab /etc/fstab
cp /usr/inside/etc/{passwd,group,hosts} /etc/
ln -sf /usr/lib/os-release /etc/
$activation"
script init "$out/activate && exec $systemd/lib/systemd/systemd"
script check "[ ! -e /run/inhibited ]"
script bin/switch-to-configuration \
  "OUT=$out TOPLEVEL=$out PRE_SWITCH_CHECK=$out/check exec $switch/bin/switch-to-configuration \"\$@\""
