# Its domain has lapsed.
{
  number = 3;
  contacts = [ "office@cedar.example" ];
  domains."cedar.example".dns = false;
  sites.main.names = [ "cedar.example" ];
}
