# Our name servers answer for all of it. One name is being prepared, and still points elsewhere.
{
  number = 1;
  contacts = [ "office@alder.example" ];
  domains."alder.example".records = [
    {
      name = "moving";
      type = "A";
      value = "192.0.2.99";
    }
  ];
  sites.main = {
    names = [
      "alder.example"
      "moving.alder.example"
    ];
    www = false;
    https = "force";
  };
  sites.rooms.names = [ "*.rooms.alder.example" ];
}
