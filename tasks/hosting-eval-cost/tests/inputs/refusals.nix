with import <nixpkgs/lib>;
let
  a = member: { members.a = member; };
  site = main: a { sites = { inherit main; }; };
  records = list: a { domains."a.example".records = list; };
  rule = from: to: { inherit from to; };
  withName = name: { sites.main.names = [ name ]; };
  sharing = sharedWith: { domains."a.example" = { inherit sharedWith; }; };
in
import ./cases.nix {
  unknown-option = a { site.main = { }; };
  unknown-in-group = a { limits.site = 1; };
  unknown-in-site = site { name = [ ]; };
  unknown-in-monitor = site { monitor.pth = "/"; };
  unknown-in-redirect = site { redirects = [ (rule "/a" "/b" // { code = 302; }) ]; };
  unknown-in-key = a { keys = [ { key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL"; onyl = "git"; } ]; };
  unknown-in-record = records [ { type = "A"; value = "192.0.2.1"; tll = 1; } ];
  unknown-in-job = a { jobs.j = { command = "x"; when = "daily"; }; };
  unknown-under-a-condition = a { limits = mkIf false { site = 1; }; };
  no-number = a { config.contacts = [ "a@example.org" ]; };
  no-command = a { jobs.j.schedule = "daily"; };
  no-target = site { redirects = [ { from = "/a"; } ]; };

  number-too-high = a { number = 10000; contacts = [ "a@example.org" ]; };
  number-as-float = a { number = 1.0; contacts = [ "a@example.org" ]; };
  status = a { status = "gone"; };
  contact = a { contacts = [ "nobody" ]; sites.main = { }; };
  negative-limit = a { limits.sites = -1; };
  text-for-list = site { allow = "10.0.0.1"; };
  list-for-set = a { sites = [ ]; };
  text-for-flag = site { private = "yes"; };
  https = site { https = "always"; };
  header = site { headers.A = "$host"; };
  header-number = site { headers.A = 1; };
  network = site { allow = [ "everyone" ]; };
  host-name = a { domains."a.example" = { }; sites.main.names = [ "a_b.a.example" ]; };
  redirect-status = site { redirects = [ (rule "/a" "/b" // { status = 303; }) ]; };
  redirect-from = site { redirects = [ (rule "/a*" "/b") ]; };
  redirect-to = site { redirects = [ (rule "/a" "b") ]; };
  relative-page = site { notFound = "404.html"; };
  minutes = site { monitor.minutes = 61; };
  record-type = records [ { type = "SRV"; value = "x"; } ];
  record-ttl = records [ { type = "A"; value = "192.0.2.1"; ttl = 0; } ];
  schedule = a { jobs.j = { command = "x"; schedule = "monthly"; }; };
  variable = a { jobs.j = { command = "x"; environment.A = [ ]; }; };
  connections = a { databases.main.connections = 51; };
  keep-days = a { backup.keep.x = 0; };
  exclude-number = a { backup.exclude = [ 1 ]; };
  key-use = a { keys = [ { key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL"; only = "shell"; } ]; };
  wrong-in-plan = { plans.p = { inherits = [ "basic" ]; site.https = "never"; }; members.a = { plan = "p"; sites.main = { }; }; };

  conflict = site (mkMerge [ { private = true; } { private = false; } ]);
  conflict-with-null = site { headers.A = mkMerge [ null "1" ]; };
  conflict-with-default = site { https = mkOptionDefault "force"; };
  default-against-plan = a { limits.sites = mkDefault 7; };
  force-against-lock = {
    plans.p = { inherits = [ "basic" ]; backup.days = 1; locked = [ "backup.days" ]; };
    members.a = { plan = "p"; backup.days = mkForce 2; };
  };
  extras-disagree = { plans = { p.backup.days = 1; q.backup.days = 2; }; members.a.extras = [ "p" "q" ]; };

  no-such-plan = a { plan = "gold"; };
  no-such-extra = a { extras = [ "gold" ]; };
  no-such-parent = { plans.p.inherits = [ "gold" ]; members.a.plan = "p"; };
  plans-in-a-circle = { plans = { p.inherits = [ "q" ]; q.inherits = [ "basic" "p" ]; }; members.a.plan = "p"; };

  number-of-one-who-left.members = { a = { }; b = { number = 3; status = "left"; }; };
  account-name.members.Big = { number = 1; contacts = [ "a@example.org" ]; };
  no-contact = a { contacts = [ ]; };
  too-many-sites = a { limits.sites = 1; sites = { x = { }; y = { }; }; };
  too-many-jobs-though-equal = a { limits.jobs = 1; jobs = { x.command = "x"; y.command = "x"; }; };
  too-many-while-suspended = a { status = "suspended"; limits.databases = 0; databases.main = { }; };

  stranger = site { publishers = [ "stranger" ]; };
  stranger-taken-out = site { publishers = [ "-stranger" ]; };
  no-such-team = site { publishers = [ "@none" ]; };
  no-such-plan-in-grant = site { publishers = [ "@plan:gold" ]; };
  stranger-in-team = { teams = { t = [ "@u" ]; u = [ "@t" "stranger" ]; }; members.a.repositories.r.writers = [ "@t" ]; };
  stranger-reads = { members = { a.repositories.r.readers = [ "stranger" ]; b = { }; }; };

  not-a-key = a { keys = [ "ssh-dss AAAA" ]; };
  two-keys-in-one = a { keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL x\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINRzXjomXhbu4D9ZcYubXQMBnAfYtsUfkNo6Zm7sE6s1" ]; };
  not-a-key-in-revoked = { revoked = [ "lost laptop" ]; members.a.keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL" ]; };
  shared-key.members = { a.keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL one" ]; b.keys = [ { key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGuGsnP/NPzhnWuATv9aP1dHraTqoi8dScAeUt23h1tL other"; only = "git"; } ]; };

  domain-twice.members = { a.domains."a.example" = { }; b = { status = "suspended"; domains."A.example." = { }; }; };
  domain-spelt-twice = a { domains = { "a.example" = { }; "A.example" = { }; }; };
  not-a-domain = a { domains.localhost = { }; };
  our-domain = a { domains."x.Hedgerow.example" = { }; };
  inside-anothers.members = { a = sharing [ ]; b.domains."x.y.a.example" = { }; };
  in-no-domain = a (sharing [ ] // withName "aa.example");
  not-shared.members = { a = sharing [ "@everyone" "-b" ]; b = withName "b.a.example"; };
  in-the-part-given-away.members = { a = sharing [ "b" ] // withName "x.b.a.example"; b.domains."b.a.example" = { }; };
  domain-of-one-who-left.members = { a = sharing [ "b" ] // { status = "left"; }; b = withName "b.a.example"; };
  suspended-outside-domains = a (withName "x.example" // { status = "suspended"; });
  name-twice.members = {
    a = sharing [ "@everyone" ] // withName "x.a.example";
    b = withName "x.a.example" // { status = "suspended"; };
    c = withName "X.a.example.";
  };
  id-twice.members = { a.sites.b = { }; a-b.sites.main = { }; };
  id-with-capital = a { sites.Shop = { }; };
  canonical-elsewhere = a (sharing [ ] // { sites.main = { names = [ "a.example" ]; canonical = "x.a.example"; }; });
  canonical-wildcard = a (sharing [ ] // { sites.main = { names = [ "*.a.example" ]; canonical = "*.a.example"; }; });
  canonical-lost = a (sharing [ ] // { sites = { early.names = [ "a.example" ]; late = { names = [ "a.example" ]; canonical = "a.example"; }; }; });

  redirect-to-itself = site { redirects = [ (rule "/a" "/A") ]; };
  circle-across-sites.members = {
    a.sites.main.redirects = [ (rule "/in" "/x") (rule "/x" "https://b.pages.hedgerow.example/y") ];
    b.sites.main.redirects = [ (rule "/y" "http://A.pages.hedgerow.example/x") ];
  };

  record-outside = records [ { name = "aa.example."; type = "A"; value = "192.0.2.1"; } ];
  alias-at-the-top = records [ { type = "CNAME"; value = "x.example."; } ];
  alias-beside-text = records [ { name = "x"; type = "CNAME"; value = "x.example."; } { name = "X.a.example."; type = "TXT"; value = "x"; } ];
  two-aliases = records (map (value: { name = "x"; type = "CNAME"; inherit value; }) [ "x.example." "y.example." ]);

  repository-name = a { repositories.".r" = { }; };
  deploy-to-nothing = a { repositories.r.deploy.main = "main"; };
  deploy-without-grant.members = { a.repositories.r.deploy.main = "b/main"; b.sites.main = { }; };
  database-twice.members = { a.databases.B = { }; a-b.databases.main = { }; };
  databases-cut-alike = a { databases = genAttrs (map (end: strings.replicate 61 "n" + end) [ "x" "y" ]) (_: { }); };
  database-reserved.members.all = { number = 1; contacts = [ "a@example.org" ]; databases.main = { }; };
  job-name = a { jobs."a b".command = "x"; };
  job-minute = a { jobs.j = { command = "x"; schedule = "60 * * * *"; }; };
  backup-outside = a { backup.keep."x/../../b" = 9; };
}
