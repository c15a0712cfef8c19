{
  destinations = {
    "*" = { serverAliveInterval = 45; sendEnv = [ "EVERYWHERE" ]; };
    app = {
      identitiesOnly = true;
      identityFile = [ "~/.ssh/id_two" ];
      sendEnv = [ "TWO" ];
      setEnv = { TEAM = "two"; };
      options = { SetEnv = "IGNORED=1"; };
    };
    db = {
      user = "dba";
      localForwards = [ { bind = { port = 9187; }; host = { address = "10.0.0.7"; port = 9187; }; } ];
    };
    fleet = { after = [ "zone" ]; options = { LogLevel = "VERBOSE"; }; };
    zone = { host = "*.fleet.internal"; user = "zone"; checkHostIP = false; forwardX11 = true; };
    gate = {
      hostname = "gate.example.org";
      proxyCommand = "corkscrew proxy.internal 3128 %h %p";
      remoteForwards = [
        { bind = { port = 1080; }; }
        { bind = { address = "0.0.0.0"; port = 2222; }; host = { address = "::1"; port = 22; }; }
      ];
      options = { Hostname = "old.example.org"; RemoteForward = "9000 localhost:9000"; };
    };
    pair = {
      host = "pair.example.org";
      forwardX11 = false;
      checkHostIP = true;
      options = { forwardx11 = "yes"; };
    };
    partner = {
      options = {
        Compression = "yes";
        IdentityFile = "~/.ssh/id_issued";
        Include = "vendor.conf";
        ProxyCommand = "partner-connect %h";
      };
    };
    kiosk = {
      options = { ProxyJump = "gate"; User = "kiosk"; include = "vendor.conf"; proxycommand = "none"; };
    };
    renamed = {
      match = "host renamed";
      hostname = "renamed.example.org";
      options = { User = "moved"; IdentityFile = "~/.ssh/id_a"; identityfile = "~/.ssh/id_b"; };
    };
  };
  git = { config = { credential = { helper = [ "store" ]; }; alias = { br = "branch"; }; }; };
}
