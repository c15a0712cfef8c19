{
  gitHosting.sites = {
    projects = {
      domain = "git.example.org";
      title = "Open source";
      repositories = import ../../catalogue.nix;
    };

    vendor = {
      domain = "git.example.org";
      path = "/vendor/";
      title = "Third-party mirrors";
      scan = {
        directory = "/srv/git/vendor";
        markedOnly = true;
      };
    };

    partners = {
      domain = "git.example.org";
      path = "/partners/";
      title = "For partners";
      passwordFile = "/var/lib/htpasswd/partners";
      repositories = {
        berth-sdk.description = "The berth booking SDK";
        berth-sdk-preview = {
          description = "Next quarter's SDK";
          visibility = "embargoed";
        };
      };
    };
  };
}
