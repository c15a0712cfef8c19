# answer in Jenkins's place, and as the builds' proxies, which note that they were asked
cat >/run/answer <<'END'
sed '/^\r$/q' >/dev/null
printf 'HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n'
END
listen() { setsid --fork socat "TCP6-LISTEN:$1,fork,reuseaddr" "EXEC:$2" </dev/null >/dev/null 2>&1; }
listen 8080 'bash /run/answer'
listen 3128 'touch /run/proxied'
listen 1080 'touch /run/proxied'
