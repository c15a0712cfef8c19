# Makes a machine what an enrolled Mac is to sshd, with these logins. IT's files are in /enrolled.
rm -r /etc/ssl /etc/nix
mkdir -p /etc/ssh /etc/pam.d /private
ln -s /etc /private/etc
cp -R /enrolled/. /etc/ssh
echo 'Property of IT.' >/etc/banner
printf '%s required pam_permit.so\n' account session >/etc/pam.d/sshd
echo 'auth required pam_deny.so' >>/etc/pam.d/sshd
ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key

# sshd runs only commands that belong to root, so these are copies.
cp --remove-destination /usr/rig/{bash,cat,echo,expr,ls,test} /bin
cp --remove-destination /usr/rig/{awk,cut,env,false,find,grep,head,perl,printf,sed,sort,tail,tr,true,uniq,xargs} /usr/bin
cp --remove-destination /usr/rig/bash /bin/sh

echo '_sshd:*:75:75::/var/empty:/usr/bin/false' >>/etc/passwd
sed -i 's|^\(root:.*\):/usr/rig/bash$|\1:/report|' /etc/passwd
uid=501
for login; do
  echo "$login:*:$((uid++)):20::/Users/$login:/report" >>/etc/passwd
done
for group in staff:x:20 everyone:x:12 localaccounts:x:61 admin:x:80; do
  echo "$group:$(IFS=,; echo "$*")" >>/etc/group
done
