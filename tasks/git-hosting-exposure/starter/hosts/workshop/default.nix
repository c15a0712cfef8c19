{
  gitHosting.sites = {
    teams = {
      domain = "code.corp.example.org";
      title = "Teams";
      scan.directory = "/srv/git/teams";
      # The office and the build farm, but not the guest network next to them.
      networks = [
        "10.10.0.0/16"
        "10.20.0.0/16"
      ];
    };

    ops = {
      domain = "code.corp.example.org";
      path = "/ops/";
      title = "Operations";
      scan.directory = "/srv/git/ops";
      networks = [ "10.10.8.0/24" ];
      passwordFile = "/var/lib/htpasswd/ops";
    };
  };
}
