{
  imports = [
    ../modules/database/postgresql.nix
    ../modules/database/roles.nix
    ../modules/database/schema.nix
    ../modules/database/sessions.nix
    ../modules/database/dumps.nix
  ];

  database.roles = {
    tix = {
      secret = "db-password";
      overlap = true;
      from = [
        "app"
        "worker"
      ];
      connections = 280;
      settings.statement_timeout = "20s";
    };

    finance = {
      secret = "finance-password";
      from = [ "office" ];
      connections = 5;
      settings = {
        default_transaction_read_only = "on";
        search_path = "reporting";
        statement_timeout = "5min";
      };
    };
  };
}
