{
  number = 12;
  title = "Millbrook Local History Society";
  extras = [
    "archive"
    "managed"
  ];
  contacts = [ "archivist@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICWaqO+YqLkd5XTNkEE472QyQMIwgM8k2keTpvEKQ/qd reading room" ];

  domains."history.millbrook.example".sharedWith = [ "ferry" ];

  sites.main = {
    names = [ "history.millbrook.example" ];
    redirects = [
      {
        from = "/Mills.HTM";
        to = "/mills.html";
      }
      {
        from = "/mills.html";
        to = "/places/mills/";
      }
      {
        from = "/ferry.html";
        to = "https://ferry.history.millbrook.example/story";
      }
      {
        from = "/photos/*";
        to = "/collection/*";
      }
      {
        from = "/photos/glass-plates/*";
        to = "/plates/*";
      }
    ];
  };
}
