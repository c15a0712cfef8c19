{
  number = 15;
  title = "Seed Swap";
  contacts = [ "packets@seedswap.example" ];
  keys = [ "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIESSIFI67NN08wedzxUbp4S18p1DXSWA19jir54xUN+h" ];

  domains."seedswap.example".mail = [ "mx1.postbag.example" ];

  sites.main = {
    names = [ "seedswap.example" ];
    redirects = [
      {
        from = "/catalogue";
        to = "/this-season/";
        status = 302;
      }
    ];
  };

  repositories.varieties = {
    description = ''
      What has been grown from our seed,
      and how it did.
    '';
    writers = [ "@growers" ];
    readers = [ "@food" ];
  };
}
