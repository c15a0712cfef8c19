-- pg_hba.conf is only asked when somebody connects.
SELECT usename, client_addr, pg_terminate_backend(pid, 5000) AS ended
FROM pg_stat_activity
WHERE backend_type = 'client backend' AND client_addr IS NOT NULL AND usename IS NOT NULL
  AND NOT EXISTS (
    SELECT FROM pg_hba_file_rules
    WHERE type LIKE 'host%' AND auth_method <> 'reject'
      AND user_name && ARRAY[usename::text, 'all'] AND database && ARRAY[datname::text, 'all']
      AND CASE
        WHEN netmask IS NULL THEN true
        WHEN family(netmask::inet) = family(client_addr) THEN host(client_addr & netmask::inet) = host(address::inet & netmask::inet)
      END
  );
