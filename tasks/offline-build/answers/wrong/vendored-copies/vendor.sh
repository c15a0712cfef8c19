frame() { echo "[ $* ]"; }
shout() { echo "${*^^}"; }
