{
  destinations = {
    "*" = {
      identityFile = [ "~/.ssh/id_fallback" ];
      options = { Compression = "yes"; VisualHostKey = "yes"; ConnectTimeout = "9"; };
    };
    app = {
      hostname = "app.fleet.internal";
      identitiesOnly = true;
      identityFile = [ "~/.ssh/id_one" "~/.ssh/id_again" ];
      sendEnv = [ "ONE" "LC_*" ];
      setEnv = { GREETING = "say \"hi\" \\ there"; LEVEL = 2; };
      options = { IdentityFile = "~/.ssh/id_verbatim"; User = "app"; SendEnv = "RAW -ONE"; };
    };
    db = {
      host = "db db-? !db-0";
      port = 2201;
      user = "dba";
      proxyJump = "gate";
      forwardAgent = false;
      localForwards = [
        { bind = { port = 5432; }; host = { address = "2001:db8::5"; port = 5432; }; }
        { bind = { address = "/tmp/db.sock"; }; host = { address = "/run/db.sock"; }; }
      ];
      options = {
        ProxyCommand = "nc -x proxy.internal %h %p";
        Port = "22";
        LocalForward = "6432 localhost:6432";
        ConnectTimeout = "60";
      };
    };
    fleet = {
      match = "host *.fleet.internal";
      after = [ "app" ];
      user = "fleet";
      forwardAgent = true;
      identitiesOnly = false;
      serverAliveInterval = 0;
      setEnv = { FLEET = "1"; };
    };
    lab-1 = { before = [ "lab-*" ]; forwardX11 = false; checkHostIP = true; port = 2301; };
    "lab-*" = { port = 2300; options = { ForwardX11 = "yes"; CheckHostIP = "no"; }; };
    vendor = {
      user = "customer";
      serverAliveInterval = 10;
      options = {
        Include = "vendor.conf";
        Compression = "yes";
        LocalForward = "8443 localhost:443";
        ProxyCommand = "vendor-connect %h";
        SetEnv = "PLAN=gold NOTE=\"two words\"";
        CertificateFile = "~/.ssh/vendor-cert.pub";
      };
    };
  };
  git = {
    aliases = { who = "!git log --format=\"%an\" | sort -u"; };
    config = {
      alias = { co = "checkout"; };
      user = { useConfigOnly = true; };
      credential = { helper = [ "" "cache" ]; };
    };
  };
}
