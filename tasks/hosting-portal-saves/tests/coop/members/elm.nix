{ number = 4; status = "suspended"; contacts = [ "elm@example.org" ]; sites.main.names = [ "elm.alder.example" ]; }
