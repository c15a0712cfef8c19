{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) machine pki;
  share = divisor: "${toString (machine.memoryGiB * 1024 / divisor)}MB";
  psql = "${pkgs.util-linux}/bin/runuser -u postgres -- ${config.services.postgresql.package}/bin/psql -XAt";
in
{
  pki.readers = [ "postgres" ];
  pki.reload = [ "postgresql.service" ];

  services.postgresql = {
    enable = true;
    package = pkgs.postgresql_18;
    enableTCPIP = true;
    ensureDatabases = [ "tix" ];
    initdbArgs = [
      "--encoding=UTF8"
      "--locale=C"
    ];

    settings = {
      ssl = true;
      ssl_cert_file = pki.certificate;
      ssl_key_file = pki.key;
      ssl_min_protocol_version = "TLSv1.3";

      # The shop connects for each statement, so an on-sale is all connections.
      max_connections = 300;
      # The orders fit in this many times over; the rest of the memory is for Redis and the page cache.
      shared_buffers = "128MB";
      effective_cache_size = share 2;
      maintenance_work_mem = share 32;
      random_page_cost = 1.1;
      max_parallel_workers = machine.cores;

      checkpoint_timeout = "15min";
      max_wal_size = "4GB";
      idle_in_transaction_session_timeout = "1min";

      log_min_duration_statement = 500;
      log_lock_waits = true;
      log_line_prefix = lib.mkForce "%u@%d from %h: ";
    };
  };

  checks.postgresql = {
    description = "PostgreSQL has connections to spare";
    severity = "page";
    script = ''
      used=$(${psql} -c "SELECT 100 * count(*) / current_setting('max_connections')::int FROM pg_stat_activity") ||
        fail "it doesn't answer"
      [ "$used" -lt 80 ] || fail "$used% are in use"
    '';
  };

  checks.unpaid-orders = {
    description = "Most of the last hour's orders were paid for";
    script = ''
      unpaid=$(${psql} -d tix -c "
        SELECT CASE WHEN count(*) < 20 THEN 0 ELSE 100 - 100 * count(sales.id) / count(*) END
        FROM orders LEFT JOIN sales ON sales.order_id = orders.id WHERE placed > now() - interval '1 hour'")
      [ "$unpaid" -lt 40 ] || fail "$unpaid% were not"
    '';
  };
}
