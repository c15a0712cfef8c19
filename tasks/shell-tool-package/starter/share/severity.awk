$2 ~ /^(WARN|ERROR|FATAL)$/ { seen[$2]++ }
END { for (severity in seen) print seen[severity], severity }
