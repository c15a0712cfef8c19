{
  number = 5;
  title = "Cinder Lane Allotments";
  contacts = [ "plots@example.org" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGj8cZi7F7paklX3iTr20vxz/z0IQnTPPYQpBQR6xsm3" ];

  sites.main = {
    names = [ "allotments.millbrook.example" ];
    publishers = [ "@growers" ];
    redirects = [
      {
        from = "/seeds";
        to = "https://seedswap.example/catalogue";
      }
    ];
  };
}
