# Who may connect to whom. `from` names roles or networks of inventory.nix, or "anywhere"; `to` names roles.
# A port that isn't here is closed.
{
  customers = {
    from = [ "anywhere" ];
    to = [ "edge" ];
    tcp = [
      80
      443
    ];
    why = "The shop and the venues' API.";
  };

  door-scanners = {
    from = [ "anywhere" ];
    to = [ "edge" ];
    tcp = [ 8443 ];
    why = "Scanners are on the venues' own networks, and show a certificate.";
  };

  edge-to-app = {
    from = [
      "edge"
      "ops"
    ];
    to = [ "app" ];
    tcp = [ 8443 ];
    why = "Proxied requests, and the status page's probes.";
  };

  postgresql = {
    from = [
      "app"
      "worker"
    ];
    to = [ "database" ];
    tcp = [ 5432 ];
    why = "Orders and settlement.";
  };

  reporting = {
    from = [ "office" ];
    to = [ "database" ];
    tcp = [ 5432 ];
    why = "Finance's spreadsheets, which see the reporting views only.";
  };

  sessions = {
    from = [ "app" ];
    to = [ "database" ];
    tcp = [ 6379 ];
    why = "Customers' sessions.";
  };

  bastion = {
    from = [ "office" ];
    to = [ "ops" ];
    tcp = [
      22
      443
    ];
    why = "The way in for staff, and the status page.";
  };

  administration = {
    from = [ "ops" ];
    to = [
      "edge"
      "app"
      "database"
      "worker"
      "backup"
    ];
    tcp = [
      22
      9100
    ];
    why = "Logins, deployments, deliveries of secrets, and metrics.";
  };

  ticket-collection = {
    from = [ "worker" ];
    to = [ "app" ];
    tcp = [ 22 ];
    why = "The worker empties the outboxes.";
  };

  backups = {
    from = [ "backup" ];
    to = [
      "app"
      "database"
      "worker"
      "ops"
    ];
    tcp = [ 22 ];
    why = "Backups are pulled, so that no host can delete its own.";
  };

  certificate-renewal = {
    from = [ "core" ];
    to = [ "ops" ];
    tcp = [ 8555 ];
    why = "Hosts renew their certificates.";
  };
}
