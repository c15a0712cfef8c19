{ number = 8; contacts = [ "arts@example.org" ]; }
