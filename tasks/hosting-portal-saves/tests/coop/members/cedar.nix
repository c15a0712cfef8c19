{ number = 3; plan = "careful"; contacts = [ "cedar@example.org" ]; sites.main = { }; }
