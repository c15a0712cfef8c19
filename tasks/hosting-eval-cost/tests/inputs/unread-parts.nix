with import <nixpkgs/lib>;
let
  stale = throw "this was read";
in
import ./cases.nix {
  left.members = {
    a = {
      status = "left";
      plan = "abolished";
      contacts = [ "nobody" ];
      keys = [ "not a key" ];
      limits.sites = -1;
      domains."b.example".ttl = "long";
      sites.main = { names = [ "b.example" ]; php = true; };
      jobs = stale;
    };
    b = { domains."b.example" = { }; sites.main = { names = [ "b.example" ]; publishers = [ "a" "@plan:basic" "@everyone" ]; }; };
  };

  switched-off.members.a = {
    limits = { sites = 0; jobs = 0; databases = 0; };
    sites.main = { enable = false; names = [ "no such name" ]; https = "sometimes"; redirects = [ { too = "/x"; } ]; publishers = [ "stranger" ]; };
    jobs."bad name" = { enable = false; schedule = "often"; };
    databases.main = { enable = false; connections = stale; };
    repositories.r = { enable = false; deploy.main = "none"; };
  };

  unused = {
    plans = { orphan.inherits = [ "abolished" ]; circle.inherits = [ "circle" ]; wrong.limits.sites = "many"; broken = stale; };
    teams = { old = [ "stranger" "@none" ]; broken = stale; used = [ "a" ]; };
    members.a.sites.main.publishers = [ "@used" "@plan:basic" "@plan:orphan" ];
  };

  outranked = {
    plans.wrong = { inherits = [ "basic" ]; site.https = "never"; backup.days = -1; };
    members.a = {
      plan = "wrong";
      backup.days = 3;
      sites.main = {
        https = "force";
        private = mkMerge [ (mkDefault stale) true ];
        allow = mkMerge [ "10.0.0.1" (mkForce [ ]) ];
        canonical = mkIf false stale;
      };
      sites.other = mkIf false stale;
    };
  };

  suspended.members = {
    a = {
      status = "suspended";
      keys = [ "not a key" ];
      sites.main = { redirects = [ { from = "/x"; to = "/x"; } ]; publishers = [ "stranger" ]; canonical = "lost.example"; };
      jobs.j.schedule = "often";
      repositories.r = { writers = [ "stranger" ]; deploy.main = "none"; };
      databases.main.readers = [ "stranger" ];
    };
    b.sites.main = { };
  };

  not-hosted.members.a = {
    domains."a.example" = { dns = false; records = [ { name = "other.example."; type = "SRV"; } ]; sharedWith = [ "stranger" ]; };
    sites.main = { names = [ "a.example" ]; monitor = { enable = false; minutes = 0; }; };
    environment.NO_JOBS = [ ];
  };
}
