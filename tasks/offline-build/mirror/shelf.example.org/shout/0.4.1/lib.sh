shout() { echo "${*^^}"; }
