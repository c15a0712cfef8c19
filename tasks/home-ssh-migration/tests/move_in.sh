# give an account the home's files
account=$1 home=$2 files=$3
rm -rf /home /Users
sed -i '/:1001:/d' /etc/passwd
echo "$account:x:1001:100::$home:/usr/rig/bash" >>/etc/passwd
mkdir -p "$home/.ssh"
cp -RsL --no-preserve=mode "$files/." "$home"
cp /by-hand/* "$home/.ssh"
git init --quiet --template= "$home/project"
chown -Rh 1001 "$home"
