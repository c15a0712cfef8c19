# A domain whose mail is with the mail co-op that we recommend: domains."x.example" = import ../shared/mailbox.nix;
{
  mail = [
    "mx1.postbag.example"
    "mx2.postbag.example"
  ];
  records = [
    {
      type = "TXT";
      value = "v=spf1 include:postbag.example -all";
    }
    {
      name = "_dmarc";
      type = "TXT";
      value = "v=DMARC1; p=quarantine";
    }
    {
      name = "autoconfig";
      type = "CNAME";
      value = "config.postbag.example.";
    }
  ];
}
