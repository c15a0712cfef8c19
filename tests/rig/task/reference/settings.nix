{ port = 80; greeting = "hello"; }
