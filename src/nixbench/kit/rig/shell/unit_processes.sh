# list a unit's processes
group=$(systemctl show --value --property=ControlGroup -- "$1")
[ -z "$group" ] || cat "/sys/fs/cgroup$group/cgroup.procs"
