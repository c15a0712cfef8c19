# Prints the password and the SSH keys of each of these accounts, and whether its shell runs commands.
set +e
for user; do
  echo "$user's password: $(getent shadow "$user" | cut -d: -f2)"
  echo "$user's keys: $(cat /etc/ssh/*.d/"$user" | xargs)"
  echo "$user's shell: $("$(getent passwd "$user" | cut -d: -f7)" -c 'echo works' </dev/null | grep -x works)"
done
