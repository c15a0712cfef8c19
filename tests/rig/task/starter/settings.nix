{ port = 8080; greeting = "hello"; }
