{ lib, ... }:
{
  imports = [ ../shared/keeps-accounts.nix ];

  number = 7;
  title = "Vale Credit Union";
  plan = "trading";
  extras = [ "archive" ];
  contacts = [
    "it@valecu.example"
    "compliance@valecu.example"
  ];
  keys = [
    {
      key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOZ755VQZhYE2bnGRpEcgNdPbGkWEyJMIH+nCIwgaYrN back office";
      from = [ "203.0.113.40/30" ];
    }
  ];

  # Their auditor wants nothing left out.
  backup.exclude = lib.mkForce [ ];
  repositories.ledger.readers = lib.mkForce [ ];

  # Their DNS is with their banking provider.
  domains."valecu.example".dns = false;

  sites.main = {
    names = [ "valecu.example" ];
    canonical = "valecu.example";
    headers = {
      Content-Security-Policy = "default-src 'self'; form-action https://bank.valecu.example";
      Strict-Transport-Security = "max-age=63072000; includeSubDomains";
    };
    redirects = [
      {
        from = "/login";
        to = "https://bank.valecu.example/";
        status = 307;
      }
    ];
  };
  sites.staff = {
    names = [ "staff.valecu.example" ];
    private = true;
    allow = [ "203.0.113.40/30" ];
  };
}
