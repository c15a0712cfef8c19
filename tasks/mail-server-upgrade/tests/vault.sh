# Start the vault's sshd, and make /empty a repository.
# /repository.json is an empty restic repository whose key takes no time to open. Its password is `restic`.
mkdir -p /empty/{data,index,keys,locks,snapshots} /vault/mail
jq -r .config /repository.json | base64 -d >/empty/config
jq .key /repository.json >/key
mv /key "/empty/keys/$(sha256sum </key | cut -c-64)"

printf '%s\n' 'backup::0:0::/vault:/usr/rig/bash' 'sshd:x:74:74::/run/sshd:/usr/rig/false' >>/etc/passwd
ssh-keygen -q -t ed25519 -N '' -f /host-key
/usr/rig/sshd -f /dev/null -h /host-key -o PermitEmptyPasswords=yes -o PermitRootLogin=yes -o 'Subsystem sftp internal-sftp'
