{
  files = {
    platform = "x86_64-linux";
    stateVersion = "25.05";
    accounts = [
      "ops"
      "analyst"
      "backup"
    ];
  };

  studio = {
    platform = "aarch64-darwin";
    stateVersion = 6;
    accounts = [
      "ops"
      "analyst"
    ];
    logins.ops = "operations";
  };

  signer = {
    platform = "aarch64-darwin";
    stateVersion = 5;
    accounts = [
      "ops"
      "backup"
    ];
    banner = ''
      Release signing. Every session is reviewed.
    '';
  };
}
