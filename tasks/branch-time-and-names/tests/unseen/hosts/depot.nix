{ services.timesyncd.servers = [ "10.7.9.2" ]; }
