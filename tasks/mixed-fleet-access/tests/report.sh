#!/usr/rig/dash
# Every login's shell. It says what the session has and what it was to run, and stays until the client has done.
printf 'session %s %s %s %s\n' "${SSH_AUTH_SOCK:--}" "${SSH_TTY:--}" "${DISPLAY:--}" "$2"
read -r _
