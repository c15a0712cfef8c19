{ networking.search = [ "dairy.example.org" ]; services.timesyncd.servers = [ "fd00:4::2" "fd00:4::1" ]; }
