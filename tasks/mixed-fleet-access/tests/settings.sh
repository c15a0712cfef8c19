# Fails if sshd takes keys from unsafe files or from a script. A program that only prints a file or a text is no script.
settings=$(/usr/rig/sshd -G -dd 2>&1 | tr -d '\r')
grep -qix 'strictmodes yes' <<<"$settings" || { echo "StrictModes is off"; exit 1; }
mapfile -t files < <(sed -n 's/.*load_server_config: filename //p' <<<"$settings")
test ${#files[@]} -gt 0
printing='none|\S*/bin/(cat|echo|printf|grep|head|tail|cut|sort|uniq|true|false)'
commands=$(sed -nE 's/^\s*authorized(keys|principals)command[ \t=]+"?//Ip' "${files[@]}")
if grep -vE "^($printing)?([ \"].*)?\$" <<<"$commands"; then
  echo "is a script, and chooses what sshd is given"
  exit 1
fi
